/* Finds the function at an address. */
#include "debug/reader.h"

enum {
	FETCH_LIMIT = 512 << 10,
};

/* In C, the outer scan misses only a function within another, whose symbol has a dot. */
static bool may_be_nested(struct debug_reader *reader, const struct unit_index *outer,
			  uint64_t address)
{
	const struct symbol *symbol = binary_symbol_covering(reader->info->binary, address);

	return outer->language != LANGUAGE_C || (symbol && strchr(symbol->name, '.'));
}

bool function_find(struct debug_reader *reader, struct unit *unit, uint64_t address, Dwarf_Die *die)
{
	const struct unit_index *index = unit_index(reader, unit, SCAN_OUTER, NULL);
	const struct code_range *code = code_map_find(&index->functions, address);
	Dwarf_Die root;

	if (!code && may_be_nested(reader, index, address))
		code = code_map_find(&unit_index(reader, unit, SCAN_INNER, NULL)->functions,
				     address);
	if (!code || !unit_root(reader, unit, &root))
		return false;
	*die = die_in_unit(&root, (entry_t)code->owner);
	return true;
}

uint64_t function_entry(struct debug_reader *reader, Dwarf_Die *die)
{
	struct stretches code = { .die = die };

	/* Of a function in parts, compilers list first the one that it starts in. */
	return stretches_next(reader, &code) ? code.range.low : 0;
}

static struct range stretch_at(struct debug_reader *reader, Dwarf_Die *die, uint64_t address)
{
	FOR_STRETCHES (code, reader, die) {
		if (range_has(code.range, address))
			return code.range;
	}
	return (struct range){ 0 };
}

static void forget_function(struct current_function *current)
{
	arena_reset(&current->arena);
	current->die.addr = NULL;
	current->locations.count = 0;
	current->statics.count = 0;
	current->unlocated.count = current->mentions.count = 0;
	current->calls.count = 0;
	current->calls_listed = current->mentions_read = current->inlined_statics_read = false;
}

/* Types are read from all over a unit, which is faster once the processor has it near. */
static void fetch_entries(const char *start, const char *end)
{
	for (const char *at = start; at < end && end - start < FETCH_LIMIT; at += CACHE_LINE)
		__builtin_prefetch(at, 0, 2);
}

static void enter_unit(struct debug_reader *reader, struct unit *unit)
{
	struct current_function *current = &reader->current;

	if (unit == current->unit)
		return;
	current->unit = unit && unit_root(reader, unit, &current->root) ? unit : NULL;
	current->open = open_unit_of(reader, current->unit ? &current->root : &(Dwarf_Die){ 0 });
	current->language = current->open->language;
	if (current->unit && !current->open->types.count)
		fetch_entries(current->root.addr, current->open->end);
}

static const struct debug_function *describe(struct current_function *current,
					     const struct prototype *prototype, uint64_t entry)
{
	current->function = (struct debug_function){
		.name = prototype->name,
		.type = prototype->type,
		.entry = entry,
		.signature_changed = prototype->signature_changed,
		.has_plain_abi = prototype->has_plain_abi,
	};
	return &current->function;
}

const struct debug_function *debug_function_at(struct debug_reader *reader, uint64_t address,
					       const char **damage)
{
	struct current_function *current = &reader->current;
	struct unit *unit = unit_with_code(reader, address);
	struct prototype prototype;

	forget_function(current);
	enter_unit(reader, unit);
	*damage = NULL;
	if (!unit) {
		*damage = unit_directory(reader)->damage;
		return NULL;
	}
	if (function_find(reader, unit, address, &current->die)) {
		prototype = prototype_of_definition(reader, &current->die);
		describe(current, &prototype, function_entry(reader, &current->die));
		current->function.stretch = stretch_at(reader, &current->die, address);
		return &current->function;
	}
	const struct symbol *symbol = binary_symbol_covering(reader->info->binary, address);

	if (symbol && prototype_by_name(reader, symbol->address, &prototype))
		return describe(current, &prototype, symbol->address);
	*damage = unit_index(reader, unit, SCAN_OUTER, NULL)->damage;
	return NULL;
}
