#include "debug/open_unit.h"

#include <stdlib.h>

#include "debug/reader.h"

enum {
	/* What libdw keeps of a unit's abbreviations, roughly. dwz's small units state no language.
	 */
	UNIT_CACHE_BYTES = 12 * 1024,
	/* Languages that are newer than the oldest <dwarf.h> that is supported. */
	LANG_CXX_17 = 0x2a,
	LANG_CXX_20 = 0x2b,
	LANG_C_17 = 0x2c,
	LANG_ASSEMBLY = 0x31,
	LANG_CXX_23 = 0x3a,
	LANG_C_23 = 0x3e,
};

static enum language stated_language(Dwarf_Die *root)
{
	uint64_t language;

	if (!die_number(root, DW_AT_language, &language))
		return LANGUAGE_UNSTATED;
	switch (language) {
	case DW_LANG_C89:
	case DW_LANG_C:
	case DW_LANG_C99:
	case DW_LANG_C11:
	case LANG_C_17:
	case LANG_C_23:
		return LANGUAGE_C;
	case DW_LANG_C_plus_plus:
	case DW_LANG_C_plus_plus_03:
	case DW_LANG_C_plus_plus_11:
	case DW_LANG_C_plus_plus_14:
	case LANG_CXX_17:
	case LANG_CXX_20:
	case LANG_CXX_23:
		return LANGUAGE_CXX;
	case DW_LANG_Rust:
		return LANGUAGE_RUST;
	case DW_LANG_Mips_Assembler:
	case LANG_ASSEMBLY:
		return LANGUAGE_ASSEMBLY;
	default:
		return LANGUAGE_OTHER;
	}
}

static const char *unit_end(Dwarf_Die *root)
{
	Dwarf *dwarf = dwarf_cu_getdwarf(root->cu);
	Dwarf_Off offset = dwarf_dieoffset(root), header = offset - dwarf_cuoffset(root), next;
	Dwarf_Die last;

	if (dwarf_nextcu(dwarf, header, &next, NULL, NULL, NULL, NULL) != 0 || next <= offset ||
	    next - offset > UINT32_MAX)
		return root->addr;
	char *end = (char *)root->addr + (next - offset);

	/* The length in a damaged header may reach past the section. */
	return dwarf_die_addr_die(dwarf, end - 1, &last) && last.cu == root->cu ? end : root->addr;
}

static struct open_unit *open_unit(struct debug_reader *reader, Dwarf_CU *handle)
{
	struct open_unit *unit = ARENA_NEW(&reader->types.arena, struct open_unit, 1);
	Dwarf_Die root;

	unit->handle = handle;
	unit->arena = &reader->types.arena;
	unit->language = LANGUAGE_UNSTATED;
	if (dwarf_cu_die(handle, &root, &unit->version, NULL, &unit->address_size,
			 &unit->offset_size, NULL, NULL)) {
		unit->end = unit_end(&root);
		unit->language = stated_language(&root);
	}
	if (unit->language != LANGUAGE_UNSTATED)
		reader->cached_bytes += UNIT_CACHE_BYTES;
	return unit;
}

__attribute__((noinline)) static struct open_unit *switch_unit(struct debug_reader *reader,
							       Dwarf_CU *handle)
{
	struct map_entry *slot = map_put(&reader->open_units, (uintptr_t)handle);

	if (!slot->pointer)
		slot->pointer = open_unit(reader, handle);
	return reader->last_unit = slot->pointer;
}

struct open_unit *open_unit_of(struct debug_reader *reader, const Dwarf_Die *die)
{
	struct open_unit *last = reader->last_unit;

	return last && last->handle == die->cu ? last : switch_unit(reader, die->cu);
}

void open_units_close(struct debug_reader *reader)
{
	for (size_t i = 0; i < reader->open_units.capacity; i++) {
		struct open_unit *unit = reader->open_units.entries[i].pointer;

		if (!unit)
			continue;
		map_free(&unit->types);
		map_free(&unit->entities);
		map_free(&unit->globals);
		map_free(&unit->call_targets);
		map_free(&unit->structs);
		map_free(&unit->derived);
		map_free(&unit->imported_names);
		free(unit->family.items);
	}
	map_free(&reader->open_units);
	reader->last_unit = NULL;
}
