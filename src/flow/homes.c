/* Where variables live on the stack. */
#include <stdlib.h>

#include "flow/passes.h"

static bool is_fixed_home(const struct location *location)
{
	return location->in_memory && location->term_count == 1 &&
	       location->terms[0].kind == TERM_REGISTER &&
	       (location->whole_scope || location->terms[0].reg == REG_FRAME);
}

void homes_add(struct function *function, const struct location *location, struct value address)
{
	uint64_t size =
		location->piece_size ? location->piece_size : location->variable->type->plain->size;

	if (size && value_is(address, NODE_FRAME))
		*LIST_PUSH(&function->homes) =
			(struct home){ .address = address, .size = size, .location = location };
}

void homes_start(struct function *function)
{
	for (size_t i = 0; i < function->locations.count; i++) {
		const struct location *location = &function->locations.items[i];

		if (is_fixed_home(location) && location->terms[0].reg == REG_FRAME)
			homes_add(function, location,
				  (struct value){ function->frame, location->terms[0].number });
	}
}

static bool follows_body_register(const struct location *location)
{
	return is_fixed_home(location) && location->terms[0].reg != REG_FRAME;
}

void homes_reach_body(struct machine *machine)
{
	struct function *function = machine->function;
	size_t kept = 0;

	if (machine->in_body)
		return;
	machine->in_body = true;
	machine->body_stack = machine->registers[machine->convention->stack_pointer];
	for (size_t i = 0; i < function->homes.count; i++)
		if (!follows_body_register(function->homes.items[i].location))
			function->homes.items[kept++] = function->homes.items[i];
	function->homes.count = kept;
	for (size_t i = 0; i < function->locations.count; i++) {
		const struct location *location = &function->locations.items[i];

		if (follows_body_register(location))
			homes_add(function, location,
				  value_plus(machine->registers[location->terms[0].reg],
					     location->terms[0].number));
	}
}

static int by_offset(const void *left, const void *right)
{
	const struct home *one = left, *other = right;

	if (one->address.offset != other->address.offset)
		return one->address.offset < other->address.offset ? -1 : 1;
	return (one->location > other->location) - (one->location < other->location);
}

void homes_finish(struct function *function)
{
	uint64_t reach = 0;

	if (function->homes.count > 1)
		qsort(function->homes.items, function->homes.count, sizeof(struct home), by_offset);
	for (size_t i = 0; i < function->homes.count; i++) {
		struct home *home = &function->homes.items[i];
		uint64_t step =
			i ? (uint64_t)home->address.offset - (uint64_t)home[-1].address.offset : 0;

		reach = reach > step ? reach - step : 0;
		home->reach = reach = home->size > reach ? home->size : reach;
	}
}
