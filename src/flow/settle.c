/* Removes the joins whose inputs are all one value, and refolds what was computed from them. */
#include "flow/passes.h"

enum {
	SETTLE_PASSES = 12
};

static bool settle_join(const struct function *function, struct node *join)
{
	struct value only = { join, 0 }, input;
	unsigned count = choice_count(join);

	for (unsigned i = 0; i < count; i++) {
		if (!choice_input(function, join, i, &input))
			return false;
		input = value_resolve(input);
		if (input.node == join && !input.offset)
			continue;
		if (input.node == join || (only.node != join && !value_equal(only, input)))
			return false;
		only = input;
	}
	node_replace(join, only);
	return join->replaced;
}

static bool is_replaced(struct value value)
{
	return value.node && value.node->replaced;
}

static void refold(struct function *function, struct node *node)
{
	struct values *values = &function->values;

	if (!is_replaced(node->a) && !is_replaced(node->b))
		return;
	node->a = value_resolve(node->a);
	node->b = value_resolve(node->b);
	values->now = node->at;
	if (node->kind == NODE_SUM)
		node_replace(node, value_sum(values, node->a, node->b));
	else if (node->kind == NODE_SCALED && !(node->number == 1 && node->a.node))
		node_replace(node, value_scaled(values, node->a, node->number));
	else if (node->kind == NODE_LOAD)
		fold_got_load(function, node);
}

void settle_values(struct function *function)
{
	bool changed = true;

	for (unsigned pass = 0; changed && pass < SETTLE_PASSES; pass++) {
		changed = false;
		for (struct node *node = function->values.first_derived; node; node = node->next) {
			if (node->replaced)
				continue;
			if (node->kind == NODE_JOIN)
				changed |= settle_join(function, node);
			else
				refold(function, node);
		}
	}
	function->has_spills = function->inspected;
	for (struct site *site = function->sites; site; site = site->next) {
		site->address = value_resolve(site->address);
		function->has_spills |= value_is(site->address, NODE_FRAME) &&
					!site->saves_register &&
					(site->writes || !value_is(site->loaded, NODE_ENTRY));
		site->loaded = value_resolve(site->loaded);
		site->stored = value_resolve(site->stored);
	}
}
