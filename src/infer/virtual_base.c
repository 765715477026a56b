/* A virtual base has no fixed offset: code adds a distance that it reads from the vtable. */
#include "infer/target.h"

/* Whether `distance` is read from the vtable of `object`. If so, says what their sum points at. */
static bool leads_to_base(struct value object, struct value distance, struct claim *sum)
{
	if (!value_is(distance, NODE_LOAD))
		return false;
	struct value slot = value_resolve(distance.node->a);

	if (meaning_of(slot.node) != MEANING_VTABLE)
		return false;
	struct value owner = value_resolve(slot.node->a);

	if (owner.node != object.node)
		return false;
	sum->pointee = type_virtual_base(slot.node->belief->vtable_class, slot.offset);
	sum->offset = wrapping_difference(value_plus(object, distance.offset).offset, owner.offset);
	return sum->pointee;
}

void believe_virtual_base(struct inference *inference, struct node *sum)
{
	struct value a = value_resolve(sum->a), b = value_resolve(sum->b);
	struct claim like = { 0 };

	if (!leads_to_base(a, b, &like) && !leads_to_base(b, a, &like))
		return;
	for (const struct claim *claim = claims_of(sum); claim; claim = claim->next)
		if (claim->pointee == like.pointee)
			return;
	believe(inference, sum, &like,
		(struct clue){ .evidence = EVIDENCE_ABI, .at = sum->at, .is_origin = true });
}
