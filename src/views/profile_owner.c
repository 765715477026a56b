#include "views/profile_owner.h"

#include <sys/stat.h>

#include "parsers/scan.h"

/* `[nf_nat]`, `nf-nat.ko` and `nf-nat.ko.xz` are one module. */
static bool same_module(const char *one, const char *other)
{
	one += *one == '[';
	size_t length = strcspn(one, ".]");

	for (size_t i = 0; i < length; i++)
		if (one[i] != other[i] && !(is_one_of(one[i], "-_") && is_one_of(other[i], "-_")))
			return false;
	return other[length] == '.';
}

static void find_same_files(struct ownership *ownership, const struct profile *profile)
{
	struct stat own, other;

	if (stat(ownership->traits->path, &own))
		return;
	for (size_t i = 0; i < profile->spots.count; i++) {
		struct span path = profile->spots.items[i]->place.file;
		struct map_entry *entry = map_put(&ownership->same_file, hash_text(path));

		if (entry->number)
			continue;
		bool same = !stat(path.start, &other) && own.st_dev == other.st_dev &&
			    own.st_ino == other.st_ino;

		entry->number = same ? OWNER_THIS : OWNER_OTHER;
		ownership->has_same_file |= same;
	}
}

struct ownership ownership_new(const struct profile *profile, const char *listed_name,
			       const struct binary *binary)
{
	struct ownership ownership = { binary_traits(binary), .listed_name = listed_name };

	find_same_files(&ownership, profile);
	return ownership;
}

void ownership_free(struct ownership *ownership)
{
	map_free(&ownership->same_file);
}

enum owner owner_of(const struct ownership *ownership, const struct sample_place *place)
{
	const struct binary_traits *traits = ownership->traits;
	bool kernel = traits->world == WORLD_KERNEL;

	if (!place->file.length || span_is(place->file, "[unknown]"))
		return is_kernel_address(place->address) && !kernel ? OWNER_OTHER : OWNER_UNKNOWN;
	if (ownership->has_same_file)
		return (enum owner)map_get(&ownership->same_file, hash_text(place->file)).number;
	/* The profile was made elsewhere, or of a copy. */
	const char *name = basename(place->file.start);
	bool same = !strcmp(name, basename(traits->path)) ||
		    !strcmp(name, basename(ownership->listed_name));

	if (kernel && traits->relocatable)
		same |= same_module(name, basename(traits->path));
	else if (kernel)
		same |= text_starts_with(name, "[kernel.") || text_starts_with(name, "vmlinux");
	return same ? OWNER_THIS : OWNER_OTHER;
}
