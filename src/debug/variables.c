/* Reads where the variables of a function are, in all its scopes. */
#include "debug/expression.h"
#include "debug/reader.h"

enum {
	/* What libdw keeps of a decoded expression, roughly. */
	EXPRESSION_CACHE_BYTES = 112,
	OP_CACHE_BYTES = sizeof(Dwarf_Op),
};

struct walk {
	struct debug_reader *reader;
	const struct location_request *request;
	const struct term *frame_base;
	bool damaged;
};

/* Most blocks have no variable with a location, so a scope is made only when one needs it. */
struct open_scope {
	struct open_scope *parent;
	Dwarf_Die *die;
	uint16_t depth, inline_depth;
	const struct scope *scope;
	struct range hull;
	bool has_interest;
	enum interest interest;
};

/* Likewise, a variable is made at its first location. */
struct open_variable {
	struct open_scope *scope;
	Dwarf_Die *die;
	struct attributes attributes;
	bool is_parameter;
	const struct entity *entity;
	const struct variable *variable;
};

const struct range *ranges_read(struct debug_reader *reader, Dwarf_Die *die, uint32_t *count)
{
	struct current_function *current = &reader->current;

	current->ranges.count = 0;
	FOR_STRETCHES (code, reader, die) {
		if (code.range.low <= code.range.high)
			*LIST_PUSH(&current->ranges) = code.range;
	}
	*count = (uint32_t)current->ranges.count;
	return arena_copy(&current->arena, current->ranges.items, *count * sizeof(struct range));
}

static const struct scope *scope_of(struct walk *walk, struct open_scope *open)
{
	if (!open || open->scope)
		return open ? open->scope : NULL;
	struct scope *scope = ARENA_NEW(&walk->reader->current.arena, struct scope, 1);

	scope->parent = scope_of(walk, open->parent);
	scope->depth = open->depth;
	scope->inline_depth = open->inline_depth;
	scope->ranges = ranges_read(walk->reader, open->die, &scope->range_count);
	open->hull = (struct range){ UINT64_MAX, 0 };
	for (uint32_t i = 0; i < scope->range_count; i++) {
		if (scope->ranges[i].low < open->hull.low)
			open->hull.low = scope->ranges[i].low;
		if (scope->ranges[i].high > open->hull.high)
			open->hull.high = scope->ranges[i].high;
	}
	open->scope = scope;
	return scope;
}

static const struct entity *entity_behind(struct debug_reader *reader, struct open_variable *open)
{
	Dwarf_Die origin, *source = open->die;

	/* An instance has a type of its own only where it has a variable length. */
	if (attribute(&open->attributes, AT_ORIGIN) && !attribute(&open->attributes, AT_TYPE) &&
	    die_referred(attribute(&open->attributes, AT_ORIGIN), &origin))
		source = &origin;
	return entity_of(reader, source, reader->current.language);
}

static const struct variable *variable_of(struct walk *walk, struct open_variable *open)
{
	if (open->variable)
		return open->variable;
	struct variable *variable = arena_take(&walk->reader->current.arena, sizeof(*variable));

	*variable = (struct variable){ open->entity->name, open->entity->type,
				       scope_of(walk, open->scope), open->is_parameter };
	open->variable = variable;
	return variable;
}

static bool is_number(const struct type *type)
{
	enum type_kind kind = type->plain->kind;

	return kind == TYPE_POINTER ? type->plain->target->plain->kind == TYPE_VOID
				    : kind <= TYPE_ENUM;
}

/* What is of no interest in a scope is of none in those inside it. */
static enum interest interest_in(struct walk *walk, struct open_scope *open)
{
	if (open->has_interest)
		return open->interest;
	open->has_interest = true;
	open->interest = open->parent ? interest_in(walk, open->parent) : INTEREST_ALL;
	if (open->interest && (!open->parent || open->inline_depth)) {
		enum interest own =
			walk->request->interest_in(scope_of(walk, open), walk->request->context);

		open->interest = own < open->interest ? own : open->interest;
	}
	return open->interest;
}

static bool meets(struct range range, struct range wanted)
{
	return range.low <= range.high && range.low < wanted.high &&
	       (range.high > wanted.low || range.low == wanted.low);
}

static void add_location(struct walk *walk, struct open_variable *open, const struct piece *piece,
			 struct range range, bool whole_scope)
{
	struct current_function *current = &walk->reader->current;
	const struct variable *variable = variable_of(walk, open);
	enum type_kind kind = variable->type->plain->kind;
	size_t bytes = piece->term_count * sizeof(*piece->terms);

	if (kind == TYPE_VOID ||
	    (piece->term_count > 1 && !piece->in_memory && kind != TYPE_POINTER))
		return;
	*LIST_PUSH(&current->locations) = (struct location){
		.variable = variable,
		.range = range,
		.terms = arena_copy(&current->arena, piece->terms, bytes),
		.term_count = (uint8_t)piece->term_count,
		.in_memory = piece->in_memory,
		.whole_scope = whole_scope,
		.piece_offset = piece->offset,
		.piece_size = piece->size,
	};
}

static void read_expression(struct walk *walk, struct open_variable *open,
			    struct expression *expression, struct range range)
{
	struct current_function *current = &walk->reader->current;
	bool single = location_is_single(expression->attribute);
	struct piece piece;

	while (expression_next(expression, &piece)) {
		if (piece_is_static(&piece)) {
			/* In a list, it is a local that has the same value as a global for now. */
			if (single)
				placements_add(&current->statics, &piece,
					       entry_of(&current->root, open->die));
			continue;
		}
		if (single) {
			scope_of(walk, open->scope);
			range = open->scope->hull;
		}
		if (meets(range, walk->request->range))
			add_location(walk, open, &piece, range, single);
	}
}

static void read_variable(struct walk *walk, struct open_scope *scope, Dwarf_Die *die,
			  bool is_parameter)
{
	struct open_variable open;
	struct range range;
	Dwarf_Addr base;
	Dwarf_Op *ops;
	size_t count;

	attributes_read_some(walk->reader, die, &open.attributes,
			     AT_BIT(AT_LOCATION) | AT_BIT(AT_ORIGIN) | AT_BIT(AT_TYPE));
	Dwarf_Attribute *location = attribute(&open.attributes, AT_LOCATION);

	if (!location) {
		mention_note(walk->reader, die, scope->die, scope->inline_depth);
		return;
	}
	open.scope = scope;
	open.die = die;
	open.is_parameter = is_parameter;
	open.variable = NULL;
	enum interest interest =
		location_is_single(location) ? INTEREST_ALL : interest_in(walk, scope);

	if (!interest)
		return;
	open.entity = entity_behind(walk->reader, &open);
	if (interest == INTEREST_POINTERS && is_number(open.entity->type))
		return;
	/* An error here is most often an operation that libdw does not know, so it is no damage. */
	for (ptrdiff_t at = 0; (at = dwarf_getlocations(location, at, &base, &range.low,
							&range.high, &ops, &count)) > 0;) {
		struct expression expression = {
			walk->reader->info, location, walk->frame_base, ops, count,
		};

		walk->reader->cached_bytes += EXPRESSION_CACHE_BYTES + count * OP_CACHE_BYTES;
		read_expression(walk, &open, &expression, range);
	}
}

static void read_children(struct walk *walk, struct open_scope *scope, struct children *parent,
			  unsigned depth)
{
	struct children child = children_of(walk->reader, &parent->die);

	for (; child.status == 0 && depth < DIE_DEPTH_LIMIT; children_next(&child)) {
		int tag = child.tag;

		if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
			read_variable(walk, scope, &child.die, tag == DW_TAG_formal_parameter);
		} else if (tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine) {
			struct open_scope inner = {
				.parent = scope,
				.die = &child.die,
				.depth = scope->depth + 1,
				.inline_depth = scope->inline_depth + (tag != DW_TAG_lexical_block),
			};

			if (tag == DW_TAG_inlined_subroutine)
				mention_note(walk->reader, &child.die, &child.die,
					     inner.inline_depth);
			read_children(walk, &inner, &child, depth + 1);
		} else if (tag == DW_TAG_GNU_formal_parameter_pack) {
			read_children(walk, scope, &child, depth + 1);
		}
	}
	walk->damaged |= child.status < 0;
	children_passed(parent, &child);
}

static void read_statics(struct debug_reader *reader, Dwarf_Die *scope, unsigned depth)
{
	struct current_function *current = &reader->current;
	struct attributes attributes;

	FOR_CHILDREN (child, reader, scope) {
		if (child.tag == DW_TAG_lexical_block && depth < DIE_DEPTH_LIMIT)
			read_statics(reader, &child.die, depth + 1);
		if (child.tag != DW_TAG_variable || !child_may_have(&child, AT_BIT(AT_LOCATION)))
			continue;
		attributes_read_some(reader, &child.die, &attributes, AT_BIT(AT_LOCATION));
		expression_placements(reader->info, attribute(&attributes, AT_LOCATION),
				      entry_of(&current->root, &child.die), &current->statics);
	}
}

void inlined_statics_read(struct debug_reader *reader)
{
	struct current_function *current = &reader->current;
	Dwarf_Die source;

	if (current->inlined_statics_read)
		return;
	current->inlined_statics_read = true;
	for (size_t i = 0; i < current->unlocated.count; i++) {
		struct unlocated *call = &current->unlocated.items[i];

		if (unlocated_is_call(call) && die_follow(reader, &call->die, AT_ORIGIN, &source) &&
		    source.cu == current->root.cu)
			read_statics(reader, &source, 0);
	}
	SORT_BY_KEY(&current->statics);
}

static bool read_frame_base(struct debug_reader *reader, struct piece *piece)
{
	Dwarf_Attribute value;
	struct expression expression = { .info = reader->info, .attribute = &value };

	return dwarf_attr(&reader->current.die, DW_AT_frame_base, &value) &&
	       expression_start(&expression) && expression_next(&expression, piece) &&
	       piece->term_count == 1 && piece->terms[0].kind == TERM_REGISTER;
}

struct locations debug_locations(struct debug_reader *reader,
				 const struct location_request *request)
{
	struct current_function *current = &reader->current;
	struct open_scope body = { .die = &current->die };
	struct walk walk = { .reader = reader, .request = request };
	struct piece frame_base;

	if (!current->die.addr)
		return (struct locations){ 0 };
	if (read_frame_base(reader, &frame_base))
		walk.frame_base = frame_base.terms;
	read_children(&walk, &body, &(struct children){ .die = *body.die }, 0);
	SORT_BY_KEY(&current->statics);
	return (struct locations){ current->locations.items, current->locations.count,
				   walk.damaged };
}
