/* Removes the joins whose inputs are all one value, and refolds what was computed from them. */
#include "flow/passes.h"

enum {
	SETTLE_PASSES = 64,
	GUESS_LIMIT = 6
};

static void use(struct function *function, struct value value)
{
	struct node *node = value_resolve(value).node;

	if (node && node->kind == NODE_JOIN && !node->is_used) {
		node->is_used = true;
		*LIST_PUSH(&function->pending) = node;
	}
}

static void use_call(struct function *function, const struct call *call)
{
	use(function, call->target);
	use(function, call->result_pointer);
	for (unsigned i = 0; i < call->argument_count; i++)
		use(function, call->arguments[i]);
	for (unsigned i = 0; call->stack_arguments && i < STACK_ARGUMENTS; i++)
		use(function, (struct value){ call->stack_arguments[i], 0 });
}

static void use_operands(struct function *function)
{
	for (const struct node *node = function->values.first_derived; node; node = node->next) {
		use(function, node->a);
		use(function, node->b);
	}
	for (const struct site *site = function->sites; site; site = site->next) {
		use(function, site->address);
		use(function, site->loaded);
		use(function, site->stored);
	}
	for (const struct call *call = function->calls; call; call = call->next)
		use_call(function, call);
	for (size_t i = 0; i < function->bindings.count; i++)
		use(function, function->bindings.items[i].value);
	for (size_t i = 0; i < function->returns.count; i++)
		use(function, function->returns.items[i].value);
}

/* Most joins are of registers and slots that are never read again. */
static void drop_unused_joins(struct function *function)
{
	size_t count = function->joins.count;
	struct value input;

	if (!count || function->inspected)
		return;
	use_operands(function);
	while (function->pending.count) {
		const struct node *join = function->pending.items[--function->pending.count];

		for (unsigned i = 0, inputs = choice_count(join); i < inputs; i++)
			if (choice_input(function, join, i, &input))
				use(function, input);
	}
	function->joins.count = 0;
	for (size_t i = 0; i < count; i++)
		if (function->joins.items[i]->is_used)
			function->joins.items[function->joins.count++] = function->joins.items[i];
}

/* What a value stands for if the guesses hold. False while that is a join with no guess yet. */
static bool guess_at(struct value *value)
{
	*value = value_resolve(*value);
	if (!value_is(*value, NODE_JOIN))
		return true;
	bool is_guessed = value->node->is_guessed;

	*value = value_plus(value->node->a, value->offset);
	return is_guessed;
}

/* Hopes that inputs which are not worked out yet will agree. Returns whether the guess changed. */
static bool guess_join(const struct function *function, struct node *join)
{
	const struct value itself = { join, 0 };
	struct value only = itself, input;

	if (join->guesses == GUESS_LIMIT)
		return false;

	/* Without a loop, registers were joined only where they differ. */
	for (unsigned i = 0, count = join->reg && !function->has_loops ? 0 : choice_count(join);
	     i < count; i++) {
		bool is_known = choice_input(function, join, i, &input);

		if (is_known && (!guess_at(&input) || value_equal(input, itself)))
			continue;
		if (!is_known || input.node == join ||
		    (only.node != join && !value_equal(only, input))) {
			only = itself;
			break;
		}
		only = input;
	}
	bool changed = !join->is_guessed || !value_equal(join->a, only);

	/* Guesses can chase one another round a loop. A join that stays itself is always right. */
	join->a = changed && ++join->guesses == GUESS_LIMIT ? itself : only;
	join->is_guessed = true;
	return changed;
}

/* Returns whether the guesses bear one another out. */
static bool guess_joins(const struct function *function)
{
	bool changed = true;

	for (unsigned pass = 0; changed && pass < SETTLE_PASSES; pass++) {
		changed = false;
		for (size_t i = 0; i < function->joins.count; i++)
			changed |= guess_join(function, function->joins.items[i]);
		changed &= function->has_loops;
	}
	return !changed;
}

/* Returns whether any join is gone. */
static bool replace_joins(struct function *function)
{
	size_t count = function->joins.count;

	function->joins.count = 0;
	for (size_t i = 0; i < count; i++) {
		struct node *join = function->joins.items[i];

		node_replace(join, join->a);
		if (!join->replaced)
			function->joins.items[function->joins.count++] = join;
	}
	return function->joins.count < count;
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
	drop_unused_joins(function);
	if (guess_joins(function) && replace_joins(function))
		for (struct node *node = function->values.first_derived; node; node = node->next)
			if (!node->replaced)
				refold(function, node);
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
