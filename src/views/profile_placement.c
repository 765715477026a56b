/*
 * From where a sample was taken to an address in the binary. Code is loaded a whole number of
 * pages from where it was linked, so an address's offset in its page confirms a symbol, chooses
 * between symbols of one name, and gives away a profile of another build.
 */
#include <stdlib.h>

#include "base/sorted.h"
#include "parsers/mangling.h"
#include "stream/names.h"
#include "views/code.h"
#include "views/profile_owner.h"

struct placed {
	uint64_t address;
	struct spot *spot;
};

struct placement {
	struct binary *binary;
	const struct binary_traits *traits;
	struct ownership ownership;
	LIST(uint64_t) biases; /* what loaders were seen to add to addresses */
	struct map known_biases;
	LIST(const struct symbol *) mangled;
	bool mangled_read;
	LIST(uint64_t) candidates;
	LIST(struct placed) placed;
};

static void add_candidate(struct placement *placement, uint64_t address)
{
	for (size_t i = 0; i < placement->candidates.count; i++)
		if (placement->candidates.items[i] == address)
			return;
	if (is_code_address(placement->binary, address))
		*LIST_PUSH(&placement->candidates) = address;
}

static void add_in_symbol(struct placement *placement, const struct sample_place *place,
			  const struct symbol *symbol)
{
	uint64_t offset = (place->address - symbol->address) % LOAD_ALIGNMENT;

	if (!place->has_symbol_offset) {
		for (unsigned i = 0; offset < symbol->size && i < 2 * LOAD_ALIGNMENT;
		     offset += LOAD_ALIGNMENT, i++)
			add_candidate(placement, symbol->address + offset);
	} else if (placement->traits->relocatable ||
		   place->symbol_offset % LOAD_ALIGNMENT == offset) {
		/* A module's sections are loaded one by one, at any offset. */
		add_candidate(placement, symbol->address + place->symbol_offset);
	}
}

static void read_mangled(struct placement *placement)
{
	placement->mangled_read = true;
	for (const struct symbol *symbol = binary_symbol_after(placement->binary, 0); symbol;
	     symbol = binary_symbol_after(placement->binary, symbol->address))
		if (is_mangled(span_of(symbol->name)))
			*LIST_PUSH(&placement->mangled) = symbol;
}

/* perf demangles names. The mangled one still holds the last identifier, after its length. */
static void add_demangled(struct placement *placement, const struct sample_place *place)
{
	struct span name = demangled_identifier(place->symbol);
	uint64_t start = (place->address - place->symbol_offset) % LOAD_ALIGNMENT;
	char *wanted = xasprintf("%zu%.*s", name.length, (int)name.length, name.start);

	if (!placement->mangled_read)
		read_mangled(placement);
	for (size_t i = 0; i < placement->mangled.count; i++) {
		const struct symbol *symbol = placement->mangled.items[i];

		if (place->has_symbol_offset && (symbol->address % LOAD_ALIGNMENT != start ||
						 place->symbol_offset >= symbol->size))
			continue;
		if (name.length && strstr(symbol->name, wanted))
			add_in_symbol(placement, place, symbol);
	}
	free(wanted);
}

/* Returns whether the binary has a symbol of that very name. */
static bool add_by_symbol(struct placement *placement, const struct sample_place *place)
{
	const char *version = strstr(place->symbol.start, "@@");
	struct span name = version ? span_between(place->symbol.start, version) : place->symbol;
	bool named = false;

	for (const struct symbol *symbol = NULL;
	     (symbol = binary_symbol_named(placement->binary, name, symbol));) {
		named |= is_code_address(placement->binary, symbol->address);
		add_in_symbol(placement, place, symbol);
	}
	if (!placement->candidates.count)
		add_demangled(placement, place);
	return named;
}

static void add_by_offset(struct placement *placement, uint64_t position, bool in_file)
{
	size_t count;
	const struct section *sections = binary_sections(placement->binary, &count);

	for (size_t i = 0; i < count; i++) {
		uint64_t offset =
			position - (in_file ? sections[i].file_offset : sections[i].listed_address);

		if (offset < sections[i].size)
			add_candidate(placement, sections[i].address + offset);
	}
}

static void add_by_address(struct placement *placement, const struct sample_place *place,
			   enum owner owner)
{
	const struct binary_traits *traits = placement->traits;
	bool is_offset = place->is_frame && !is_kernel_address(place->address);

	for (size_t i = 0; i < placement->biases.count && (owner == OWNER_THIS || !is_offset); i++)
		add_candidate(placement, place->address - placement->biases.items[i]);
	if (placement->candidates.count)
		return;
	/* A kernel that perf names may have moved; any library's frame may be a small offset. */
	if (traits->world == WORLD_KERNEL ? !place->file.length && !placement->biases.count
					  : traits->fixed_addresses || !is_offset)
		add_by_offset(placement, place->address, false);
	if (!placement->candidates.count && is_offset && owner == OWNER_THIS)
		add_by_offset(placement, place->address, true);
}

static void keep_known_biases(struct placement *placement, const struct sample_place *place)
{
	size_t kept = 0;

	for (size_t i = 0; i < placement->candidates.count; i++) {
		uint64_t address = placement->candidates.items[i];

		if (map_get(&placement->known_biases, place->address - address).number)
			placement->candidates.items[kept++] = address;
	}
	placement->candidates.count = kept;
}

static void place_spot(struct placement *placement, struct spot *spot, uint64_t address)
{
	*LIST_PUSH(&placement->placed) = (struct placed){ address, spot };
	spot->outcome = OUTCOME_NOT_LISTED;
}

static void give_up(struct spot *spot, enum outcome outcome)
{
	if (outcome > spot->outcome)
		spot->outcome = outcome;
}

/* The first pass takes the spots that name one place by themselves, and learns the biases. */
static void place_by_name(struct placement *placement, struct spot *spot, enum owner owner)
{
	const struct sample_place *place = &spot->place;

	if (place->symbol.length) {
		bool named = add_by_symbol(placement, place);

		if (named && !placement->candidates.count && owner == OWNER_THIS)
			give_up(spot, OUTCOME_MISFIT);
	} else if (place->has_file_offset && owner == OWNER_THIS) {
		add_by_offset(placement, place->file_offset, true);
	}
	if (placement->candidates.count != 1)
		return;
	uint64_t address = placement->candidates.items[0];
	struct map_entry *bias = map_put(&placement->known_biases, place->address - address);

	if (!bias->number && !placement->traits->relocatable)
		*LIST_PUSH(&placement->biases) = bias->key;
	bias->number = true;
	place_spot(placement, spot, address);
}

static void place_by_bias(struct placement *placement, struct spot *spot, enum owner owner)
{
	const struct sample_place *place = &spot->place;
	const struct binary_traits *traits = placement->traits;
	bool elsewhere = owner == OWNER_UNKNOWN;

	if (spot->outcome == OUTCOME_MISFIT)
		return;
	if (place->symbol.length)
		add_by_symbol(placement, place);
	if (placement->candidates.count) {
		keep_known_biases(placement, place);
		elsewhere = false;
	} else if (!place->symbol.length || (owner == OWNER_THIS && placement->biases.count)) {
		add_by_address(placement, place, owner);
		/* Only a program that cannot move is known not to have been at the address. */
		elsewhere &= traits->world == WORLD_KERNEL
				     ? !is_kernel_address(place->address)
				     : traits->fixed_addresses && !place->is_frame;
	}
	if (placement->candidates.count == 1)
		place_spot(placement, spot, placement->candidates.items[0]);
	else if (!elsewhere)
		give_up(spot, OUTCOME_UNPLACED);
}

static void run_pass(struct placement *placement, struct profile *profile,
		     void (*place)(struct placement *, struct spot *, enum owner))
{
	for (size_t i = 0; i < profile->spots.count; i++) {
		struct spot *spot = profile->spots.items[i];

		if (!spot->place.known || spot->outcome == OUTCOME_NOT_LISTED)
			continue;
		enum owner owner = owner_of(&placement->ownership, &spot->place);

		placement->candidates.count = 0;
		if (owner != OWNER_OTHER)
			place(placement, spot, owner);
	}
}

static struct sites *merge_into_sites(struct profile *profile, struct placed *placed, size_t count)
{
	struct sites *sites = ARENA_NEW(&profile->arena, struct sites, 1);

	sites->items = ARENA_NEW(&profile->arena, struct site, count);
	for (size_t i = 0; i < count; i++) {
		sites->count += i == 0 || placed[i].address != placed[i - 1].address;
		struct site *site = &sites->items[sites->count - 1];

		site->address = placed[i].address;
		site->outcome = OUTCOME_NOT_LISTED;
		weight_add(&site->weight, &placed[i].spot->weight);
		placed[i].spot->site = site;
	}
	return sites;
}

void profile_add_binary(struct profile *profile, const char *file, struct binary *binary)
{
	struct placement placement = { binary, binary_traits(binary),
				       .ownership = ownership_new(profile, file, binary) };

	run_pass(&placement, profile, place_by_name);
	run_pass(&placement, profile, place_by_bias);
	SORT_BY_KEY(&placement.placed);
	per_file_set(&profile->sites, binary,
		     merge_into_sites(profile, placement.placed.items, placement.placed.count));
	profile->binary_count++;
	ownership_free(&placement.ownership);
	map_free(&placement.known_biases);
	free(placement.biases.items);
	free(placement.mangled.items);
	free(placement.candidates.items);
	free(placement.placed.items);
}
