/* Lists the units, and goes between their offsets and a reader's entries. */
#include <stdlib.h>

#include "debug/reader.h"

static uint64_t key_of(struct unit_address address)
{
	return address.offset << 2 | address.home;
}

static struct unit *intern(struct unit_directory *directory, struct unit_address address)
{
	struct map_entry *slot = map_put(&directory->by_address, key_of(address));

	if (!slot->pointer) {
		struct unit *unit = xcalloc(1, sizeof(*unit));

		unit->address = address;
		pthread_mutex_init(&unit->scan_lock, NULL);
		slot->pointer = unit;
	}
	return slot->pointer;
}

struct unit *unit_at(struct debug_reader *reader, struct unit_address address)
{
	struct unit_directory *directory = &reader->info->directory;

	pthread_mutex_lock(&directory->lock);
	struct unit *unit = intern(directory, address);

	pthread_mutex_unlock(&directory->lock);
	return unit;
}

struct unit_address unit_address_of(struct debug_reader *reader, Dwarf_Die *root)
{
	Dwarf *dwarf = dwarf_cu_getdwarf(root->cu);
	uint64_t offset = dwarf_dieoffset(root), signature = 0;
	Dwarf_Half version = 0;
	uint8_t type = 0;

	if (dwarf == reader->source.supplement)
		return (struct unit_address){ HOME_SUPPLEMENT, offset };
	dwarf_cu_info(root->cu, &version, &type, NULL, NULL, &signature, NULL, NULL);
	if (dwarf == reader->source.dwarf) {
		bool apart = type == DW_UT_type && version < 5;

		return (struct unit_address){ apart ? HOME_TYPES : HOME_INFO, offset };
	}
	return (struct unit_address){ HOME_SPLIT_TYPE, hash_mix(signature, offset) };
}

/* Takes the code of the units in .debug_aranges, and notes their offsets in `covered`. */
static void read_aranges(struct debug_reader *reader, code_map *code, struct map *covered)
{
	Dwarf_Aranges *aranges;
	size_t count;

	if (dwarf_getaranges(reader->source.dwarf, &aranges, &count) != 0)
		return;
	for (size_t i = 0; i < count; i++) {
		Dwarf_Addr start;
		Dwarf_Word length;
		Dwarf_Off unit;

		if (dwarf_getarangeinfo(dwarf_onearange(aranges, i), &start, &length, &unit) != 0)
			continue;
		code_map_add(code, reader->info->binary, (struct range){ start, start + length },
			     unit);
		map_put(covered, unit)->number = true;
	}
}

static void list_units(struct debug_reader *reader, struct unit_directory *directory)
{
	struct map covered = { 0 };
	Dwarf_CU *handle = NULL;
	Dwarf_Die root;
	uint8_t type;
	int status;

	read_aranges(reader, &directory->code, &covered);
	while ((status = dwarf_get_units(reader->source.dwarf, handle, &handle, NULL, &type, &root,
					 NULL)) == 0) {
		if (!root.addr) {
			directory->damage = "a unit has an unknown version or type";
			continue;
		}
		struct unit_address address = unit_address_of(reader, &root);

		*LIST_PUSH(&directory->units) = intern(directory, address);
		if ((type == DW_UT_compile || type == DW_UT_skeleton) &&
		    !map_get(&covered, address.offset).number)
			code_map_add_die(&directory->code, reader, &root, address.offset);
	}
	if (status < 0)
		directory->damage = "the list of units is damaged";
	code_map_sort(&directory->code);
	map_free(&covered);
	directory->owners = xcalloc(directory->code.count, sizeof(struct unit *));
	for (size_t i = 0; i < directory->code.count; i++)
		directory->owners[i] =
			intern(directory,
			       (struct unit_address){ HOME_INFO, directory->code.items[i].owner });
}

const struct unit_directory *unit_directory(struct debug_reader *reader)
{
	struct unit_directory *directory = &reader->info->directory;

	if (directory->listed)
		return directory;
	pthread_mutex_lock(&directory->lock);
	if (!directory->listed)
		list_units(reader, directory);
	directory->listed = true;
	pthread_mutex_unlock(&directory->lock);
	return directory;
}

void unit_directory_free(struct unit_directory *directory)
{
	for (size_t i = 0; i < directory->by_address.capacity; i++) {
		struct unit *unit = directory->by_address.entries[i].pointer;

		if (!unit)
			continue;
		for (unsigned depth = 0; depth < SCAN_DEPTHS; depth++)
			unit_index_free(unit->indexes[depth]);
		pthread_mutex_destroy(&unit->scan_lock);
		free(unit);
	}
	map_free(&directory->by_address);
	free(directory->units.items);
	free(directory->code.items);
	free(directory->owners);
	pthread_mutex_destroy(&directory->lock);
}

struct unit *unit_with_code(struct debug_reader *reader, uint64_t address)
{
	const struct unit_directory *directory = unit_directory(reader);
	const struct code_range *code = code_map_find(&directory->code, address);

	return code ? directory->owners[code - directory->code.items] : NULL;
}

struct unit *unit_of_die(struct debug_reader *reader, Dwarf_Die *die, Dwarf_Die *root)
{
	if (!dwarf_diecu(die, root, NULL, NULL))
		return NULL;
	struct open_unit *open = open_unit_of(reader, die);

	if (!open->shared)
		open->shared = unit_at(reader, unit_address_of(reader, root));
	return open->shared;
}

/* Moves from a skeleton to the unit in its .dwo file. libdw knows no way back, so that is noted. */
static bool enter_split_unit(struct debug_reader *reader, struct unit *unit, Dwarf_Die *root)
{
	if (dwarf_cu_info(root->cu, NULL, NULL, NULL, root, NULL, NULL, NULL) != 0 || !root->addr)
		return false;
	open_unit_of(reader, root)->shared = unit;
	return true;
}

bool unit_root(struct debug_reader *reader, struct unit *unit, Dwarf_Die *root)
{
	struct unit_address address = unit->address;
	uint8_t type;

	if (unit == reader->current.unit) {
		*root = reader->current.root;
		return true;
	}
	switch (address.home) {
	case HOME_INFO:
		if (!dwarf_offdie(reader->source.dwarf, address.offset, root) ||
		    dwarf_cu_info(root->cu, NULL, &type, NULL, NULL, NULL, NULL, NULL) != 0)
			return false;
		return type != DW_UT_skeleton || enter_split_unit(reader, unit, root);
	case HOME_TYPES:
		return dwarf_offdie_types(reader->source.dwarf, address.offset, root);
	case HOME_SUPPLEMENT:
		return dwarf_offdie(reader->source.supplement, address.offset, root);
	default:
		return false;
	}
}
