/* Walks a unit once and notes where its functions, variables and records are. */
#include <stdlib.h>

#include "debug/expression.h"
#include "debug/reader.h"

struct scan {
	const struct debug_info *info;
	struct unit_index *index;
	Dwarf_Die root;
	enum scan_depth depth;
	bool has_classes;
	struct buffer prefix;     /* `ns::Outer::` */
	struct map declared_keys; /* of records, by their entry's address */
	struct debug_reader *reader;
};

enum place {
	IN_NAMESPACE, /* the file's scope too */
	IN_CLASS,
	IN_FUNCTION,
};

struct context {
	enum place place;
	entry_t parent; /* 0 in the file's scope */
	unsigned depth;
};

static void scan_children(struct scan *scan, struct children *parent, enum place place,
			  unsigned depth);

static void add_name(struct scan *scan, Dwarf_Die *die, enum name_kind kind,
		     struct attributes *attributes, bool is_local)
{
	const char *name = attribute_text(attributes, AT_LINKAGE_NAME);

	if (!name)
		name = attribute_text(attributes, AT_NAME);
	if (name)
		*LIST_PUSH(&scan->index->names) = (struct named_entry){
			.key = name_key(kind, span_of(name)),
			.entry = entry_of(&scan->root, die),
			.is_local = is_local,
		};
}

/* GCC gives no address to a function that it found to be the same as another. */
static void add_unplaced_function(struct scan *scan, Dwarf_Die *die, struct attributes *attributes)
{
	Dwarf_Die source = *die;

	attributes_inherit(scan->reader, &source, attributes);
	add_name(scan, die, NAME_LOCAL_FUNCTION, attributes, true);
}

/* GCC declares the library functions that it calls by itself without a prototype. */
static void add_external_function(struct scan *scan, Dwarf_Die *die, struct attributes *attributes)
{
	bool is_bare = !scan->has_classes && !attribute_flag(attributes, AT_PROTOTYPED);

	add_name(scan, die, NAME_FUNCTION, attributes, is_bare);
}

/* Which scan notes a function. */
static enum scan_depth depth_of_function(Dwarf_Die *die, enum place place)
{
	if (place == IN_NAMESPACE)
		return SCAN_OUTER;
	return place == IN_CLASS && dwarf_hasattr(die, DW_AT_declaration) ? SCAN_METHODS
									  : SCAN_INNER;
}

static void scan_function(struct scan *scan, struct children *at, struct context context)
{
	Dwarf_Die *die = &at->die;
	struct attributes attributes;

	if (scan->depth == SCAN_OUTER && context.place != IN_NAMESPACE)
		return;
	enum scan_depth depth = depth_of_function(die, context.place);
	/* Many are only the source of inlined calls. */
	bool is_abstract = at->shape && at->shape->present & AT_BIT(AT_INLINE) &&
			   !child_may_have(at, AT_BIT(AT_CODE) | AT_BIT(AT_EXTERNAL));

	if (depth == scan->depth && !is_abstract) {
		attributes_read(scan->reader, die, &attributes);
		if (attribute(&attributes, AT_CODE))
			code_map_add_die(&scan->index->functions, scan->reader, die,
					 entry_of(&scan->root, die));
		else if (attribute_flag(&attributes, AT_EXTERNAL))
			add_external_function(scan, die, &attributes);
		else if (depth == SCAN_OUTER && !attribute(&attributes, AT_INLINE) &&
			 !attribute(&attributes, AT_DECLARATION))
			add_unplaced_function(scan, die, &attributes);
	}
	if (scan->depth == SCAN_INNER && depth != SCAN_METHODS &&
	    !dwarf_hasattr(die, DW_AT_declaration))
		scan_children(scan, at, IN_FUNCTION, context.depth);
}

static void scan_variable(struct scan *scan, Dwarf_Die *die)
{
	struct attributes attributes;
	Dwarf_Die source = *die;

	attributes_read(scan->reader, die, &attributes);
	Dwarf_Attribute *location = attribute(&attributes, AT_LOCATION);
	bool is_instance = attribute(&attributes, AT_ORIGIN);

	if (location) {
		if (expression_placements(scan->info, location, entry_of(&scan->root, die),
					  &scan->index->variables) != PLACED_AT_ZERO)
			return;
		attributes_inherit(scan->reader, &source, &attributes);
	} else if (attribute(&attributes, AT_CONSTANT)) {
		return;
	} else if (attribute(&attributes, AT_SPECIFICATION)) {
		attributes_inherit(scan->reader, &source, &attributes);
	}
	if (attribute_flag(&attributes, AT_EXTERNAL))
		add_name(scan, die, NAME_VARIABLE, &attributes, false);
	else if (!location && !is_instance && scan->info->has_thread_locals)
		add_name(scan, die, NAME_LOCAL_VARIABLE, &attributes, true);
}

static void note_nesting(struct scan *scan, Dwarf_Die *die, struct context context)
{
	if (context.parent && scan->depth == SCAN_OUTER)
		*LIST_PUSH(&scan->index->nestings) =
			(struct nesting){ entry_of(&scan->root, die), context.parent };
}

static void add_record(struct scan *scan, Dwarf_Die *die, struct attributes *attributes,
		       struct span full_name)
{
	uint64_t key = name_key(NAME_RECORD, full_name);
	Dwarf_Die declaration;

	if (!attribute(attributes, AT_BYTE_SIZE) || attribute(attributes, AT_DECLARATION)) {
		if (scan->has_classes)
			map_put(&scan->declared_keys, (uintptr_t)die->addr)->number = key | !key;
		return;
	}
	if (attribute(attributes, AT_SPECIFICATION) &&
	    die_referred(attribute(attributes, AT_SPECIFICATION), &declaration))
		key = map_get(&scan->declared_keys, (uintptr_t)declaration.addr).number;
	*LIST_PUSH(&scan->index->records) = (struct named_entry){
		.key = key,
		.entry = entry_of(&scan->root, die),
		.shape = (uint32_t)hash_mix(attribute_number(attributes, AT_BYTE_SIZE) << 32,
					    attribute_number(attributes, AT_LINE)),
	};
}

/* Notes a namespace or a record, and extends the prefix for what is inside it. */
static void name_scope(struct scan *scan, Dwarf_Die *die, enum place inside)
{
	struct attributes attributes;

	attributes_read(scan->reader, die, &attributes);
	const char *name = scope_name(&attributes);

	if (!name)
		return;
	if (scan->has_classes)
		buffer_text(&scan->prefix, name);
	if (inside == IN_CLASS)
		add_record(scan, die, &attributes,
			   scan->has_classes ? buffer_contents(&scan->prefix) : span_of(name));
	if (scan->has_classes)
		buffer_text(&scan->prefix, "::");
}

static void scan_scope(struct scan *scan, struct children *at, enum place inside,
		       struct context context)
{
	size_t prefix_length = scan->prefix.length;

	note_nesting(scan, &at->die, context);
	if (scan->depth == SCAN_OUTER &&
	    child_may_have(at, AT_BIT(AT_NAME) | AT_BIT(AT_SPECIFICATION)) &&
	    (scan->has_classes || child_may_have(at, AT_BIT(AT_BYTE_SIZE))))
		name_scope(scan, &at->die, inside);
	if (scan->has_classes)
		scan_children(scan, at, context.place == IN_FUNCTION ? IN_FUNCTION : inside,
			      context.depth);
	scan->prefix.length = prefix_length;
}

static void scan_import(struct scan *scan, Dwarf_Die *die)
{
	Dwarf_Attribute value;
	Dwarf_Die imported, root;

	if (die_referred(dwarf_attr(die, DW_AT_import, &value), &imported) &&
	    dwarf_diecu(&imported, &root, NULL, NULL))
		*LIST_PUSH(&scan->index->imports) = unit_address_of(scan->reader, &root);
}

static void scan_entry(struct scan *scan, struct children *at, struct context context)
{
	Dwarf_Die *die = &at->die;

	switch (at->tag) {
	case DW_TAG_subprogram:
		scan_function(scan, at, context);
		break;
	case DW_TAG_variable:
		if (scan->depth == (context.place == IN_FUNCTION ? SCAN_INNER : SCAN_OUTER))
			scan_variable(scan, die);
		break;
	case DW_TAG_lexical_block:
		if (scan->depth == SCAN_INNER)
			scan_children(scan, at, IN_FUNCTION, context.depth);
		break;
	case DW_TAG_namespace:
	case DW_TAG_module:
		scan_scope(scan, at, IN_NAMESPACE, context);
		break;
	case DW_TAG_structure_type:
	case DW_TAG_class_type:
	case DW_TAG_union_type:
		scan_scope(scan, at, IN_CLASS, context);
		break;
	case DW_TAG_typedef:
		if (scan->depth == SCAN_OUTER)
			*LIST_PUSH(&scan->index->typedefs) = entry_of(&scan->root, die);
		note_nesting(scan, die, context);
		break;
	case DW_TAG_enumeration_type:
		note_nesting(scan, die, context);
		/* Rust's enums have methods. */
		if (scan->depth == SCAN_INNER && scan->has_classes)
			scan_children(scan, at, IN_CLASS, context.depth);
		break;
	case DW_TAG_imported_unit:
		scan_import(scan, die);
		break;
	case DW_TAG_invalid:
		scan->index->damage = "its unit is damaged";
		break;
	default:
		break;
	}
}

static void scan_children(struct scan *scan, struct children *parent, enum place place,
			  unsigned depth)
{
	struct context context = { place, entry_of(&scan->root, &parent->die), depth + 1 };
	struct children child = children_of(scan->reader, &parent->die);

	for (; child.status == 0 && depth < DIE_DEPTH_LIMIT; children_next(&child))
		scan_entry(scan, &child, context);
	children_passed(parent, &child);
	if (child.status < 0)
		scan->index->damage = "its unit is damaged";
}

/* An index stays for good, so it gives back the room that it did not use. */
#define LIST_SHRINK(list)                                                                          \
	((list).items = (list).count                                                               \
				? xreallocarray((list).items, (list).count, sizeof(*(list).items)) \
				: (list).items,                                                    \
	 (list).capacity = (list).count)

static void finish(struct unit_index *index)
{
	code_map_sort(&index->functions);
	SORT_BY_KEY(&index->variables);
	SORT_BY_KEY(&index->names);
	LIST_SHRINK(index->names);
	LIST_SHRINK(index->records);
	LIST_SHRINK(index->typedefs);
	LIST_SHRINK(index->nestings);
}

static struct unit_index *scan_unit(struct debug_reader *reader, struct unit *unit,
				    enum scan_depth depth, Dwarf_Die *root)
{
	struct scan scan = { .reader = reader, .info = reader->info, .depth = depth };

	scan.index = xcalloc(1, sizeof(*scan.index));
	if (root) {
		scan.root = *root;
	} else if (!unit_root(reader, unit, &scan.root)) {
		scan.index->damage = "its unit is damaged, or its .dwo file is missing";
		return scan.index;
	}
	enum language language = die_language(reader, &scan.root);

	scan.index->language = language;
	scan.has_classes = language != LANGUAGE_C;
	if (language != LANGUAGE_ASSEMBLY)
		scan_children(&scan, &(struct children){ .die = scan.root }, IN_NAMESPACE, 0);
	finish(scan.index);
	buffer_free(&scan.prefix);
	map_free(&scan.declared_keys);
	return scan.index;
}

const struct unit_index *unit_index(struct debug_reader *reader, struct unit *unit,
				    enum scan_depth depth, Dwarf_Die *root)
{
	if (!unit->indexes[depth]) {
		pthread_mutex_lock(&unit->scan_lock);
		if (!unit->indexes[depth])
			unit->indexes[depth] = scan_unit(reader, unit, depth, root);
		pthread_mutex_unlock(&unit->scan_lock);
	}
	return unit->indexes[depth];
}

void unit_index_free(struct unit_index *index)
{
	if (!index)
		return;
	free(index->functions.items);
	free(index->variables.items);
	free(index->names.items);
	free(index->records.items);
	free(index->typedefs.items);
	free(index->nestings.items);
	free(index->imports.items);
	free(index);
}
