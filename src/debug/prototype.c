/* Finds what a callee takes and returns. */
#include "debug/reader.h"
#include "debug/type_reader.h"

/* Whether the symbols at a function's entry show it to be a copy with other parameters. */
static bool is_clone(struct debug_reader *reader, uint64_t entry)
{
	static const char *const suffixes[] = {
		".isra",    ".constprop", ".part",      ".specialized",
		".argprom", ".argelim",   ".simdclone",
	};
	size_t count;
	const struct symbol *symbols = binary_symbols_at(reader->info->binary, entry, &count);

	for (size_t i = 0; i < count; i++) {
		const char *dot = strchr(symbols[i].name, '.');

		for (size_t k = 0; dot && k < COUNT_OF(suffixes); k++)
			if (strstr(dot, suffixes[k]))
				return true;
	}
	return false;
}

static struct prototype prototype_of(const struct entity *function)
{
	return (struct prototype){
		.name = function->name,
		.type = function->type,
		.no_return = function->no_return,
		.signature_changed = function->convention_changed,
		.has_plain_abi =
			function->language == LANGUAGE_C || function->language == LANGUAGE_CXX,
	};
}

struct prototype prototype_of_definition(struct debug_reader *reader, Dwarf_Die *die)
{
	struct prototype prototype =
		prototype_of(entity_of(reader, die, language_in(reader, die, LANGUAGE_C)));

	prototype.signature_changed |= is_clone(reader, function_entry(reader, die));
	return prototype;
}

static bool defined_in(struct debug_reader *reader, struct unit *unit, uint64_t address,
		       struct prototype *prototype)
{
	Dwarf_Die die;

	if (!unit || !function_find(reader, unit, address, &die) ||
	    function_entry(reader, &die) != address)
		return false;
	*prototype = prototype_of_definition(reader, &die);
	return true;
}

/* Of a declaration with no prototype, only the name is kept. */
static bool take_declaration(const struct entity *function, void *context)
{
	struct prototype *prototype = context;

	prototype->name = function->name;
	if (function->has_prototype)
		*prototype = prototype_of(function);
	return function->has_prototype;
}

/* GCC declares a constructor or destructor once, as C4 or D4, for C1, C2 and D0 to D2. */
static bool declared_unified(struct debug_reader *reader, const char *symbol,
			     const struct declaration_search *search)
{
	char *name = arena_string(&reader->types.arena, span_of(symbol));

	for (char *at = name; (at = strpbrk(at, "CD")); at++) {
		char variant = at[1];

		if (variant < '0' || variant > '2' || !at[2] || !strchr("EIB", at[2]))
			continue;
		at[1] = '4';
		if (declared_here(reader, span_of(name), search))
			return true;
		at[1] = variant;
	}
	return false;
}

static bool declared_under(struct debug_reader *reader, const struct symbol *aliases, size_t count,
			   bool is_home, struct prototype *prototype)
{
	struct declaration_search external = { NAME_FUNCTION, SCAN_OUTER, take_declaration,
					       prototype };
	struct declaration_search local = { NAME_LOCAL_FUNCTION, SCAN_OUTER, take_declaration,
					    prototype };

	for (size_t i = 0; i < count && i < ALIAS_LIMIT; i++) {
		struct span name = span_of(aliases[i].name);

		if (declared_here(reader, name, &external) ||
		    (is_home && declared_here(reader, name, &local)))
			return true;
	}
	return false;
}

bool prototype_by_name(struct debug_reader *reader, uint64_t address, struct prototype *prototype)
{
	size_t count;
	const struct symbol *aliases = binary_symbols_at(reader->info->binary, address, &count);

	return declared_under(reader, aliases, count,
			      unit_with_code(reader, address) == reader->current.unit, prototype);
}

/* A function that was merged with its twin is defined with no address. */
static bool merged_in(struct debug_reader *reader, struct unit *home, const char *name,
		      struct prototype *prototype)
{
	struct declaration_search search = { NAME_LOCAL_FUNCTION, SCAN_OUTER, take_declaration,
					     prototype };

	return declared_in(reader, home, span_of(name), &search);
}

static bool find(struct debug_reader *reader, const struct callee *callee,
		 struct prototype *prototype)
{
	struct declaration_search search = { NAME_FUNCTION, SCAN_METHODS, take_declaration,
					     prototype };
	struct unit *home = unit_with_code(reader, callee->address);
	bool is_home = home == reader->current.unit;
	const struct symbol *aliases = callee->aliases;
	size_t count = callee->alias_count;

	if (is_home && defined_in(reader, home, callee->address, prototype))
		return true;
	/* The caller's own declaration spares reading another unit, and has the caller's types. */
	if (declared_under(reader, aliases, count, is_home, prototype) ||
	    defined_in(reader, home, callee->address, prototype))
		return true;
	/* What the caller knows by name alone is a builtin such as memcpy, with no types. */
	if (callee->routine || prototype->name)
		return false;
	for (size_t i = 0; i < count && i < ALIAS_LIMIT; i++) {
		const char *name = aliases[i].name;

		if (text_starts_with(name, "_ZN") &&
		    (merged_in(reader, home, name, prototype) ||
		     declared_here(reader, span_of(name), &search) ||
		     declared_unified(reader, name, &search)))
			return true;
	}
	/* Code that is here and has no definition is assembly, not worth a search of every unit. */
	bool is_imported = !callee->symbol || callee->symbol->kind == SYMBOL_UNDEFINED;

	return (is_imported || reader->current.language != LANGUAGE_C) &&
	       reader->current.language != LANGUAGE_ASSEMBLY && reader->current.unit &&
	       declared_anywhere(reader, aliases, count, &search);
}

const struct call_target *debug_call_target(struct debug_reader *reader, uint64_t address)
{
	struct map *targets = &reader->current.open->call_targets;
	struct call_target *known = map_get(targets, address).pointer;

	if (!known) {
		known = ARENA_NEW(&reader->types.arena, struct call_target, 1);
		known->callee = binary_callee(reader->info->binary, address);
		find(reader, &known->callee, &known->prototype);
		map_put(targets, address)->pointer = known;
	}
	return known;
}
