/* Finds the function at an address. */
#include "debug/reader.h"

bool function_find(struct debug_reader *reader, struct unit *unit, uint64_t address, Dwarf_Die *die)
{
	for (unsigned depth = SCAN_OUTER; depth < SCAN_DEPTHS; depth++) {
		const struct unit_index *index = unit_index(reader, unit, depth, NULL);
		const struct code_range *code = code_map_find(&index->functions, address);
		Dwarf_Die root;

		if (code && unit_root(reader, unit, &root)) {
			*die = die_in_unit(&root, (entry_t)code->owner);
			return true;
		}
		/* Only a real function is worth the inner scan: the kernel's padding has symbols
		 * too. */
		const struct symbol *symbol = binary_symbol_covering(reader->info->binary, address);

		if (symbol && span_starts_with(span_of(symbol->name), "__pfx_"))
			break;
	}
	return false;
}

uint64_t function_entry(Dwarf_Die *die)
{
	Dwarf_Addr base, entry, end;

	/* Of a function in parts, compilers list first the one that it starts in. */
	return dwarf_ranges(die, 0, &base, &entry, &end) > 0 ? entry : 0;
}

static void forget_function(struct current_function *current)
{
	arena_reset(&current->arena);
	current->die.addr = NULL;
	current->locations.count = 0;
	current->statics.count = 0;
	current->calls.count = 0;
	current->calls_listed = false;
}

static void enter_unit(struct debug_reader *reader, struct unit *unit)
{
	struct current_function *current = &reader->current;

	if (unit == current->unit)
		return;
	current->unit = unit && unit_root(reader, unit, &current->root) ? unit : NULL;
	current->language = current->unit ? die_language(&current->root) : LANGUAGE_UNSTATED;
	current->unit_lines_read = false;
}

const struct debug_function *debug_function_at(struct debug_reader *reader, struct range range,
					       const char **damage)
{
	struct current_function *current = &reader->current;
	struct unit *unit = unit_with_code(reader, range.low);

	forget_function(current);
	enter_unit(reader, unit);
	if (!unit) {
		*damage = unit_directory(reader)->damage;
		return NULL;
	}
	if (!function_find(reader, unit, range.low, &current->die)) {
		*damage = unit_index(reader, unit, SCAN_OUTER, NULL)->damage;
		return NULL;
	}
	*damage = variables_read(reader, range) ? NULL : "its variables are damaged";
	if (*damage)
		return NULL;
	struct prototype prototype = prototype_of_definition(reader, &current->die);

	current->function = (struct debug_function){
		.name = prototype.name,
		.type = prototype.type,
		.entry = function_entry(&current->die),
		.signature_changed = prototype.signature_changed,
		.has_plain_abi = prototype.has_plain_abi,
		.locations = current->locations.items,
		.location_count = current->locations.count,
	};
	return &current->function;
}
