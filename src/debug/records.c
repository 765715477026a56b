/* Names types in full, and finds structs by their names. */
#include <stdlib.h>

#include "base/printable.h"
#include "debug/type_reader.h"

enum {
	NAME_DEPTH_LIMIT = 64
};

static int compare_nestings(const void *left, const void *right)
{
	const struct nesting *a = left, *b = right;

	return (a->entry > b->entry) - (a->entry < b->entry);
}

static bool find_parent(struct debug_reader *reader, Dwarf_Die *die, Dwarf_Die *parent)
{
	Dwarf_Die root;
	struct unit *unit = unit_of_die(reader, die, &root);

	if (!unit)
		return false;
	const struct unit_index *index = unit_index(reader, unit, SCAN_OUTER, &root);
	struct nesting key = { entry_of(&root, die), 0 };
	const struct nesting *found = NULL;

	if (index->nestings.count)
		found = bsearch(&key, index->nestings.items, index->nestings.count, sizeof(key),
				compare_nestings);
	if (found)
		*parent = die_in_unit(&root, found->parent);
	return found;
}

/* Unnamed scopes are left out, as they are in the source. */
static void append_full_name(struct debug_reader *reader, Dwarf_Die *die, struct buffer *out,
			     unsigned depth)
{
	struct attributes attributes;
	Dwarf_Die outer;

	if (depth == NAME_DEPTH_LIMIT)
		return;
	attributes_read(reader, die, &attributes);
	if (die_referred(attribute(&attributes, AT_SPECIFICATION), &outer)) {
		append_full_name(reader, &outer, out, depth + 1);
		return;
	}
	if (find_parent(reader, die, &outer))
		append_full_name(reader, &outer, out, depth + 1);
	const char *name = attribute_text(&attributes, AT_NAME);

	if (name) {
		buffer_text(out, out->length ? "::" : "");
		buffer_text(out, name);
	}
}

const char *full_name_load(struct type_node *node)
{
	struct arena *arena = &node->store->arena;
	Dwarf_Die die = die_at(node->origin);
	struct buffer text = { 0 };

	append_full_name(reader_of(node), &die, &text, 0);
	const char *name = text.length
				   ? printable(arena, arena_string(arena, buffer_contents(&text)))
				   : node->type.name;

	buffer_free(&text);
	return name;
}

/* The record of that full name, if all the units that define one agree on it. Else NULL. */
static const struct type *only_definition(struct debug_reader *reader, const char *name,
					  enum language language)
{
	struct catalog_search search = { name_key(NAME_RECORD, span_of(name)), 0 };
	uint64_t key = hash_mix(search.key, language);
	const struct type *found = map_get(&reader->definitions, key).pointer;
	Dwarf_Die die;

	if (found)
		return type_is_record(found) ? found : NULL;
	/* Void stands for none, also while damaged types lead back here. */
	map_put(&reader->definitions, key)->pointer = type_node(reader->types.void_type);
	while (catalog_next(reader, &search, &die)) {
		const struct type *other = type_read(reader, &die, language);

		if (!type_is_record(other) || other->incomplete)
			continue;
		if (found && !type_same(found, other))
			return NULL;
		if (!found)
			found = other;
	}
	if (found)
		map_put(&reader->definitions, key)->pointer = type_node(found);
	return found;
}

const struct type *definition_load(struct type_node *record)
{
	const struct type *found =
		only_definition(reader_of(record), type_full_name(&record->type), record->language);

	return found && found->kind == record->type.kind ? found : NULL;
}

static const struct type *defined_here(struct debug_reader *reader, uint64_t key)
{
	struct current_function *current = &reader->current;

	if (!current->unit)
		return NULL;
	const struct unit_index *index =
		unit_index(reader, current->unit, SCAN_OUTER, &current->root);

	for (size_t i = 0; i < index->records.count; i++) {
		Dwarf_Die die = die_in_unit(&current->root, index->records.items[i].entry);

		if (index->records.items[i].key == key)
			return type_read(reader, &die, current->language);
	}
	return NULL;
}

/* The ABI's structs have one definition, which spares a search of every unit for a rival. */
static const struct type *first_definition(struct debug_reader *reader, uint64_t key)
{
	Dwarf_Die die;

	return catalog_next(reader, &(struct catalog_search){ key, 0 }, &die)
		       ? type_read(reader, &die, LANGUAGE_C)
		       : NULL;
}

const struct type *debug_struct_named(struct debug_reader *reader, const char *name)
{
	uint64_t key = name_key(NAME_RECORD, span_of(name));
	const struct type *type = map_get(&reader->current.open->structs, key).pointer;

	if (!type) {
		type = defined_here(reader, key);
		if (!type)
			type = first_definition(reader, key);
		if (!type)
			type = reader->types.void_type;
		map_put(&reader->current.open->structs, key)->pointer = type_node(type);
	}
	return type->kind == TYPE_STRUCT ? type : NULL;
}

struct record_walk {
	struct debug_reader *reader;
	bool (*wanted)(const char *name, void *context);
	void (*visit)(const struct type *type, void *context);
	void *context;
	enum language language; /* for units that state none */
	struct map visited, typedefs_seen;
};

static bool first_time(struct map *seen, uint64_t key)
{
	return map_put(seen, key)->number++ == 0;
}

static void offer(struct record_walk *walk, Dwarf_Die *die)
{
	const struct type *type = type_read(walk->reader, die, walk->language);

	if (!type->name || !type_is_record(type) || type->incomplete)
		return;
	const char *full_name = type_full_name(type);

	if (!walk->wanted(full_name, walk->context) &&
	    (strcmp(full_name, type->name) == 0 || !walk->wanted(type->name, walk->context)))
		return;
	if (first_time(&walk->visited,
		       hash_mix(type_identity(type), hash_text(span_of(full_name)))))
		walk->visit(type, walk->context);
}

static void offer_typedefs(struct record_walk *walk, struct unit *unit)
{
	const struct unit_index *index = unit_index(walk->reader, unit, SCAN_OUTER, NULL);
	Dwarf_Die root;

	if (!index->typedefs.count || !unit_root(walk->reader, unit, &root))
		return;
	for (size_t i = 0; i < index->typedefs.count; i++) {
		Dwarf_Die die = die_in_unit(&root, index->typedefs.items[i]);
		struct attributes attributes;

		attributes_read_some(walk->reader, &die, &attributes,
				     AT_BIT(AT_NAME) | AT_BIT(AT_LINE));
		const char *name = attribute_text(&attributes, AT_NAME);

		if (!name)
			continue;
		uint64_t key =
			hash_mix(hash_text(span_of(name)), attribute_number(&attributes, AT_LINE));

		if (map_put(&walk->typedefs_seen, key)->number++ < CATALOG_COPY_LIMIT)
			offer(walk, &die);
	}
}

void debug_index_records(struct debug_reader *reader)
{
	while (catalog_grow(reader))
		debug_reader_rest(reader);
}

void debug_each_record(struct debug_reader *reader, bool (*wanted)(const char *name, void *context),
		       void (*visit)(const struct type *type, void *context), void *context)
{
	struct record_walk walk = { reader, wanted, visit, context, LANGUAGE_C, { 0 }, { 0 } };
	const struct catalog *catalog = catalog_complete(reader);
	Dwarf_Die root;

	for (size_t i = 0; i < catalog->queue.count; i++)
		if (unit_index(reader, catalog->queue.items[i], SCAN_OUTER, NULL)->language ==
		    LANGUAGE_CXX)
			walk.language = LANGUAGE_CXX;
	for (size_t i = 0; i < catalog->records.count; i++) {
		if (!unit_root(reader, catalog->records.items[i].unit, &root))
			continue;
		Dwarf_Die die = die_in_unit(&root, catalog->records.items[i].entry);

		offer(&walk, &die);
		debug_reader_rest(reader);
	}
	for (size_t i = 0; i < catalog->queue.count; i++) {
		offer_typedefs(&walk, catalog->queue.items[i]);
		debug_reader_rest(reader);
	}
	map_free(&walk.visited);
	map_free(&walk.typedefs_seen);
}
