/* Reads variables and functions as the source declares them, and finds them by their symbols. */
#include "debug/reader.h"
#include "debug/type_reader.h"

/* GCC declares the library functions that it knows with neither parameters nor a result. */
static bool is_builtin(const char *name)
{
	return name && text_starts_with(name, "__builtin_");
}

static void read_function(struct debug_reader *reader, Dwarf_Die *source,
			  struct attributes *attributes, struct entity *entity)
{
	uint64_t convention = attribute_number(attributes, AT_CALLING_CONVENTION);

	entity->type = function_type_read(reader, source, attributes, entity->language);
	entity->no_return = attribute_flag(attributes, AT_NO_RETURN);
	entity->convention_changed = convention && convention != DW_CC_normal;
	entity->has_prototype = entity->language == LANGUAGE_C
					? attribute_flag(attributes, AT_PROTOTYPED)
					: !is_builtin(entity->name);
}

const struct entity *entity_of(struct debug_reader *reader, Dwarf_Die *die, enum language language)
{
	uint64_t key = die_key(die, language);
	struct open_unit *unit = open_unit_of(reader, die);
	struct entity *entity = map_get(&unit->entities, key).pointer;
	struct attributes attributes;

	if (entity)
		return entity;
	attributes_read(reader, die, &attributes);
	Dwarf_Die source = *die;

	attributes_inherit(reader, &source, &attributes);
	entity = ARENA_NEW(&reader->types.arena, struct entity, 1);
	entity->name = reader_name(reader, attribute_text(&attributes, AT_NAME));
	entity->language = language_in(reader, &source, language);
	if (dwarf_tag(die) == DW_TAG_subprogram)
		read_function(reader, &source, &attributes, entity);
	else
		entity->type = type_definition(
			type_referred(reader, attribute(&attributes, AT_TYPE), entity->language));
	map_put(&unit->entities, key)->pointer = entity;
	return entity;
}

bool declared_in(struct debug_reader *reader, struct unit *unit, struct span name,
		 const struct declaration_search *search)
{
	Dwarf_Die root;
	size_t count;

	if (!unit || !unit_root(reader, unit, &root))
		return false;
	const struct unit_index *index = unit_index(reader, unit, search->depth, &root);
	uint64_t key = name_key(search->kind, name);
	const struct named_entry *found = ITEMS_BETWEEN(&index->names, key, key + 1, &count);

	for (size_t i = 0; i < count; i++) {
		Dwarf_Die die = die_in_unit(&root, found[i].entry);

		if (search->take(entity_of(reader, &die, reader->current.language),
				 search->context))
			return true;
	}
	return false;
}

bool declared_here(struct debug_reader *reader, struct span name,
		   const struct declaration_search *search)
{
	const unit_list *family = current_family(reader);

	if (declared_in(reader, reader->current.unit, name, search))
		return true;
	size_t i = family->count > 1
			   ? first_import_with(reader, name_key(search->kind, name), search->depth)
			   : 0;

	for (; i && i < family->count; i++)
		if (declared_in(reader, family->items[i], name, search))
			return true;
	return false;
}

/* The linker makes hidden symbols local, so a local one counts unless it shares its name. */
static bool is_shared(struct binary *binary, const struct symbol *symbol)
{
	struct span name = span_of(symbol->name);

	if (!symbol->local)
		return true;
	return !strchr(symbol->name, '.') && !binary_traits(binary)->relocatable &&
	       !binary_symbol_named(binary, name, binary_symbol_named(binary, name, NULL));
}

bool declared_anywhere(struct debug_reader *reader, const struct symbol *symbols, size_t count,
		       const struct declaration_search *search)
{
	uint64_t keys[ALIAS_LIMIT] = { 0 };
	size_t key_count = 0, next;
	Dwarf_Die die;

	for (size_t i = 0; i < count && key_count < ALIAS_LIMIT; i++)
		if (is_shared(reader->info->binary, &symbols[i]))
			keys[key_count++] = name_key(search->kind, span_of(symbols[i].name));
	/* To look for an alias that nothing declares would mean to read every unit. */
	while ((next = catalog_earliest(reader, keys, key_count)) < key_count) {
		struct catalog_search position = { keys[next], 0 };

		while (catalog_next(reader, &position, &die))
			if (search->take(entity_of(reader, &die, reader->current.language),
					 search->context))
				return true;
		keys[next] = keys[--key_count];
	}
	return false;
}
