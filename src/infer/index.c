/* What is known of a number that is added to a pointer. */
#include "infer/target.h"

enum {
	VISIT_BUDGET = 48,
	JOIN_DEPTH = 6
};

struct search {
	const struct inference *inference;
	const struct node *joins[JOIN_DEPTH]; /* those being worked out */
	unsigned join_count, budget;
};

static struct index measure(struct search *search, const struct node *node);

static bool is_pointer(const struct node *node)
{
	for (const struct claim *claim = claims_of(node); claim; claim = claim->next)
		if (claim->pointee)
			return true;
	return node && (node->kind == NODE_FRAME || node->kind == NODE_IMAGE);
}

static struct index measure_scaled(struct search *search, const struct node *node)
{
	struct value unit = value_resolve(node->a);
	struct index index = measure(search, unit.node);

	index.stride *= magnitude(node->number);
	index.bias = wrapping_product(value_plus(unit, index.bias).offset, node->number);
	index.subtracts_pointer |= node->number == -1 && is_pointer(unit.node);
	return index;
}

static struct index measure_sum(struct search *search, const struct node *node)
{
	struct index one = measure(search, value_resolve(node->a).node),
		     other = measure(search, value_resolve(node->b).node);

	return (struct index){ common_divisor(one.stride, other.stride),
			       value_plus(value_number(one.bias), other.bias).offset,
			       one.subtracts_pointer || other.subtracts_pointer };
}

/* An offset that starts at 0 and grows by 24 is a multiple of 24. */
static struct index measure_choice(struct search *search, const struct node *node)
{
	struct index index = { 0 };
	struct value input;

	for (unsigned i = 0; i < search->join_count; i++)
		if (search->joins[i] == node)
			return index;
	if (search->join_count == JOIN_DEPTH)
		return (struct index){ .stride = 1 };
	search->joins[search->join_count++] = node;
	bool has_start = false;

	for (unsigned i = 0; i < choice_count(node) && index.stride != 1; i++) {
		if (!choice_input(search->inference->function, node, i, &input)) {
			index.stride = 1;
			break;
		}
		input = value_resolve(input);
		input.offset = (int32_t)input.offset;
		if (!input.node && !has_start) {
			index.bias = input.offset;
			has_start = true;
		}
		struct index part = measure(search, input.node);
		int64_t step = input.node ? value_plus(input, part.bias).offset
					  : wrapping_difference(input.offset, index.bias);

		index.stride =
			common_divisor(common_divisor(index.stride, magnitude(step)), part.stride);
	}
	search->join_count--;
	/* A start between two multiples is an offset within the element, which a stride cannot
	 * tell. */
	index.stride = common_divisor(index.stride, magnitude(index.bias));
	index.bias = 0;
	return index;
}

static struct index measure(struct search *search, const struct node *node)
{
	if (!node)
		return (struct index){ 0 };
	if (!search->budget)
		return (struct index){ .stride = 1 };
	search->budget--;
	switch (node->kind) {
	case NODE_SCALED:
		return measure_scaled(search, node);
	case NODE_SUM:
		return measure_sum(search, node);
	case NODE_BITS:
		return (struct index){ .stride = (uint64_t)node->number & -(uint64_t)node->number };
	case NODE_JOIN:
	case NODE_SELECT:
		return measure_choice(search, node);
	default:
		return (struct index){ .stride = 1 };
	}
}

struct index index_of(const struct inference *inference, const struct node *node)
{
	struct search search = { .inference = inference, .budget = VISIT_BUDGET };
	struct index index = measure(&search, node);

	index.stride = index.stride ? index.stride : 1;
	return index;
}

static enum meaning base_within(const struct inference *inference, const struct node *node,
				unsigned depth)
{
	enum meaning meaning = meaning_of(node);
	struct value input;

	if (meaning == MEANING_THIS_CPU || meaning == MEANING_SOME_CPU)
		return meaning;
	meaning = MEANING_NONE;
	if (!node || node->kind != NODE_JOIN || !depth)
		return meaning;
	for (unsigned i = 0; i < choice_count(node) && i < JOIN_DEPTH; i++) {
		if (!choice_input(inference->function, node, i, &input))
			continue;
		input = value_resolve(input);
		if (input.offset)
			return MEANING_NONE;
		enum meaning base = base_within(inference, input.node, depth - 1);

		meaning = base > meaning ? base : meaning;
	}
	return meaning;
}

enum meaning per_cpu_base(const struct inference *inference, const struct node *node)
{
	return inference->function->traits->world == WORLD_KERNEL ? base_within(inference, node, 2)
								  : MEANING_NONE;
}
