/* Finds the variable at a static address: nearby if it can, since other units are slow to read. */
#include "debug/reader.h"

struct query {
	struct debug_reader *reader;
	uint64_t address;
	const struct symbol *symbol; /* the one that covers it, or NULL */
	uint64_t start;              /* of that symbol; without one, the address itself */
	struct global found;         /* has no type until it is */
	bool ambiguous, searched;
};

/* An array of unstated length, or a struct that may end in one, reaches as far as its symbol. */
static bool covers(const struct query *query, const struct type *type, uint64_t start)
{
	const struct symbol *symbol = query->symbol;
	bool is_open_array = type->plain->kind == TYPE_ARRAY && !type->size;

	if (query->address - start < type->size)
		return true;
	if (start != query->start)
		return false;
	if (!symbol || symbol->kind == SYMBOL_UNDEFINED)
		return is_open_array;
	return is_open_array || (type->size && type_is_record(type)) || type->incomplete;
}

static bool take_at(struct query *query, const struct entity *variable, uint64_t start)
{
	if (variable->type->plain->kind == TYPE_VOID || !covers(query, variable->type, start))
		return false;
	query->found = (struct global){ variable->name, variable->type, start };
	return true;
}

static bool take(const struct entity *variable, void *context)
{
	struct query *query = context;

	return take_at(query, variable, query->start);
}

/* Goes through all candidates, which must agree. */
static bool take_if_alone(const struct entity *variable, void *context)
{
	struct query *query = context;
	struct global earlier = query->found;

	if (query->symbol && variable->type->size != query->symbol->size)
		return false;
	if (take(variable, query) && earlier.type) {
		query->ambiguous |= !type_same(earlier.type, variable->type);
		query->found = earlier;
	}
	return false;
}

static bool settle(struct query *query)
{
	if (query->ambiguous)
		query->found.type = NULL;
	return query->found.type;
}

/* Variables share an address when all but one are empty, or when constants were merged. */
static bool placed_in(struct query *query, const Dwarf_Die *root, const placement_list *placements)
{
	size_t end = COUNT_UP_TO(placements, query->address);
	uint64_t start = end ? placements->items[end - 1].address : 0;

	if (!end || (query->symbol && start < query->start))
		return false;
	for (size_t i = COUNT_BELOW(placements, start); i < end; i++) {
		const struct placement *place = &placements->items[i];
		Dwarf_Die die = die_in_unit(root, place->entry);

		if (place->piece_size && query->address - start >= place->piece_size)
			continue;
		if (take_at(query, entity_of(query->reader, &die, query->reader->current.language),
			    start - place->piece_offset))
			return true;
	}
	return false;
}

/* Some compilers give thread-locals no location. A local one's symbol is `n.0` or `f.n`. */
static bool find_unplaced(struct query *query, enum scan_depth depth)
{
	struct declaration_search search = { NAME_LOCAL_VARIABLE, depth, take_if_alone, query };
	const struct section *section =
		binary_section_at(query->reader->info->binary, query->address);
	const char *name = query->symbol->name, *dot = strchrnul(name, '.');

	if (!section || section->kind != SECTION_THREAD)
		return false;
	if (*dot && (dot[1] < '0' || dot[1] > '9') && depth == SCAN_INNER) {
		name = dot + 1;
		dot = strchrnul(name, '.');
	}
	declared_here(query->reader, span_between(name, dot), &search);
	return settle(query);
}

static bool find_in_unit(struct query *query, enum scan_depth depth)
{
	struct debug_reader *reader = query->reader;
	struct current_function *current = &reader->current;
	struct declaration_search search = { NAME_VARIABLE, depth, take, query };
	size_t count;

	if (!current->unit)
		return false;
	if (placed_in(query, &current->root,
		      &unit_index(reader, current->unit, depth, &current->root)->variables))
		return true;
	if (query->symbol && declared_here(reader, span_of(query->symbol->name), &search))
		return true;
	const struct symbol *aliases =
		binary_symbols_at(reader->info->binary, query->start, &count);

	/* Where one table ends the next may start, so labels are trusted only if they agree. */
	if (!query->symbol)
		search.take = take_if_alone;
	for (size_t i = 0; i < count; i++)
		if ((!query->symbol || aliases[i].kind == SYMBOL_OBJECT) &&
		    declared_here(reader, span_of(aliases[i].name), &search))
			return true;
	return query->symbol ? find_unplaced(query, depth) : settle(query);
}

static bool placed_in_functions_of(struct query *query, struct unit *const *units, size_t count)
{
	Dwarf_Die root;

	for (size_t i = 0; i < count; i++) {
		const placement_list *variables =
			&unit_index(query->reader, units[i], SCAN_INNER, NULL)->variables;

		if (variables->count && unit_root(query->reader, units[i], &root) &&
		    placed_in(query, &root, variables))
			return true;
	}
	return false;
}

/* Link-time optimisation renames a function's static variable to use it from another unit. */
static bool find_promoted(struct query *query)
{
	const struct unit_directory *directory = unit_directory(query->reader);
	const char *name = query->symbol->name;

	return (strstr(name, ".lto_priv.") || strstr(name, ".llvm.")) &&
	       placed_in_functions_of(query, directory->units.items, directory->units.count);
}

static bool find_in_functions(struct query *query)
{
	const unit_list *family = current_family(query->reader);

	return find_in_unit(query, SCAN_INNER) ||
	       (family->count > 1 &&
		placed_in_functions_of(query, family->items + 1, family->count - 1));
}

/* A kernel has no hidden symbols that the linker makes local, so a local one is its own unit's. */
static bool is_private(const struct query *query)
{
	return query->symbol->local && query->reader->current.language == LANGUAGE_C &&
	       binary_traits(query->reader->info->binary)->world == WORLD_KERNEL;
}

static bool find_anywhere(struct query *query)
{
	struct debug_reader *reader = query->reader;
	struct declaration_search search = { NAME_VARIABLE, SCAN_OUTER, take, query };
	struct catalog_search position = { address_key(query->start), 0 };
	Dwarf_Die die;

	if (is_private(query))
		return find_promoted(query);
	if (query->symbol->kind != SYMBOL_UNDEFINED && query->start)
		while (catalog_next(reader, &position, &die))
			if (take(entity_of(reader, &die, die_language(reader, &die)), query))
				return true;
	return find_promoted(query) || declared_anywhere(reader, query->symbol, 1, &search);
}

/* Tables that the compiler makes are in no unit, and not worth a search of them all. */
static bool is_compiler_made(const struct symbol *symbol)
{
	static const char *const prefixes[] = {
		"CSWTCH.", "switch.table.", "__const.", "__compound_literal", "C.",
		".L",      "_ZT",           "_ZG",
	};

	for (size_t i = 0; i < COUNT_OF(prefixes); i++)
		if (text_starts_with(symbol->name, prefixes[i]))
			return true;
	return false;
}

/* A C++ symbol tells whether it is a function's own; in C an extern can be declared there too. */
static bool may_be_in_function(const struct query *query)
{
	struct span name = span_of(query->symbol->name);

	if (query->reader->current.language != LANGUAGE_CXX)
		return true;
	return span_starts_with(name, "_ZZ") || strchr(name.start, '.');
}

/* Most are in a function that is inlined here, which is much less to read than the unit. */
static bool find_in_inlined(struct query *query)
{
	struct current_function *current = &query->reader->current;

	inlined_statics_read(query->reader);
	return placed_in(query, &current->root, &current->statics);
}

static void find(struct query *query)
{
	const struct symbol *symbol = query->symbol;

	if (symbol && symbol->kind == SYMBOL_FUNCTION)
		return;
	if (find_in_unit(query, SCAN_OUTER) || !symbol || is_compiler_made(symbol))
		return;
	/* The insides of functions are slow to scan, and seldom declare a global symbol. */
	bool is_inside_first =
		may_be_in_function(query) && (symbol->local || symbol->kind == SYMBOL_UNDEFINED ||
					      query->reader->current.language != LANGUAGE_C);

	if (is_inside_first && (find_in_inlined(query) || find_in_functions(query)))
		return;
	if (!find_anywhere(query) && !is_inside_first && may_be_in_function(query))
		find_in_functions(query);
}

static struct query query_at(struct debug_reader *reader, uint64_t address)
{
	const struct symbol *symbol = binary_symbol_covering(reader->info->binary, address);

	return (struct query){
		.reader = reader,
		.address = address,
		.symbol = symbol,
		.start = symbol ? symbol->address : address,
	};
}

bool debug_global_at(struct debug_reader *reader, uint64_t address, struct global *global)
{
	struct map *globals = &reader->current.open->globals;
	struct query *known = map_get(globals, address).pointer;

	if (!known) {
		known = arena_take(&reader->types.arena, sizeof(*known));
		*known = query_at(reader, address);
		map_put(globals, address)->pointer = known;
	}
	/* The function's own statics come first, and are not kept: the next one has others. */
	struct query own = *known;

	if (placed_in(&own, &reader->current.root, &reader->current.statics)) {
		*global = own.found;
		return true;
	}
	if (!known->searched)
		find(known);
	known->searched = true;
	*global = known->found;
	return global->type;
}
