/* The pointers to structs that a function has, and that no location follows. */
#include "debug/reader.h"

void mention_note(struct debug_reader *reader, const Dwarf_Die *die, const Dwarf_Die *scope,
		  unsigned inline_depth)
{
	*LIST_PUSH(&reader->current.unlocated) = (struct unlocated){ *die, *scope, inline_depth };
}

/* Returns NULL unless it is a pointer to a struct or union. */
static struct mention *read_mention(struct debug_reader *reader, struct unlocated *unlocated)
{
	struct current_function *current = &reader->current;
	Dwarf_Die source = unlocated->die;

	if (!die_follow(reader, &unlocated->die, AT_ORIGIN, &source) &&
	    unlocated_is_call(unlocated))
		return NULL;
	const struct entity *entity = entity_of(reader, &source, current->language);
	const struct type *type = entity->type->plain->kind == TYPE_FUNCTION
					  ? entity->type->plain->target
					  : entity->type;

	if (!type_points_at_record(type))
		return NULL;
	struct mention *mention = LIST_PUSH(&current->mentions);

	*mention = (struct mention){ .name = entity->name,
				     .type = type,
				     .is_call = unlocated_is_call(unlocated) };
	mention->scope.ranges = ranges_read(reader, &unlocated->scope, &mention->scope.range_count);
	return mention;
}

const struct mention *debug_mentions(struct debug_reader *reader, size_t *count)
{
	struct current_function *current = &reader->current;
	unsigned deepest = 0; /* of the last call that is a mention or holds one */

	/* Backwards, the calls inside a call come just before it. */
	for (size_t i = current->mentions_read ? 0 : current->unlocated.count; i--;) {
		struct unlocated *unlocated = &current->unlocated.items[i];
		struct mention *mention = read_mention(reader, unlocated);

		if (!unlocated_is_call(unlocated))
			continue;
		bool has_calls = deepest > unlocated->inline_depth;

		if (mention)
			mention->has_calls = has_calls;
		if (mention || has_calls)
			deepest = unlocated->inline_depth;
	}
	current->mentions_read = true;
	*count = current->mentions.count;
	return current->mentions.items;
}
