/* The pointers to structs that a function has, and that no location follows. */
#include "debug/reader.h"

void mention_note(struct debug_reader *reader, const Dwarf_Die *die, const Dwarf_Die *scope)
{
	*LIST_PUSH(&reader->current.unlocated) = (struct unlocated){ *die, *scope };
}

static void read_mention(struct debug_reader *reader, struct unlocated *unlocated)
{
	struct current_function *current = &reader->current;
	bool is_call = unlocated->die.addr == unlocated->scope.addr;
	Dwarf_Die source = unlocated->die;
	Dwarf_Attribute origin;

	if (!dwarf_formref_die(dwarf_attr(&unlocated->die, DW_AT_abstract_origin, &origin),
			       &source) &&
	    is_call)
		return;
	const struct entity *entity = entity_of(reader, &source, current->language);
	const struct type *type = entity->type->plain->kind == TYPE_FUNCTION
					  ? entity->type->plain->target
					  : entity->type;

	if (type->plain->kind != TYPE_POINTER || !type_is_record(type->plain->target))
		return;
	struct mention *mention = LIST_PUSH(&current->mentions);

	*mention = (struct mention){ .name = entity->name, .type = type, .is_call = is_call };
	mention->scope.ranges = ranges_read(reader, &unlocated->scope, &mention->scope.range_count);
}

const struct mention *debug_mentions(struct debug_reader *reader, size_t *count)
{
	struct current_function *current = &reader->current;

	for (size_t i = 0; i < current->unlocated.count; i++)
		read_mention(reader, &current->unlocated.items[i]);
	current->unlocated.count = 0;
	*count = current->mentions.count;
	return current->mentions.items;
}
