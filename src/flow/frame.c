/*
 * Stack slots while tracing. A slot is private until its address gets out, and only a private
 * slot gives back the value that was stored in it.
 */
#include "flow/passes.h"

/* The address of a temporary without a variable is taken to reach to the end of its word. */
enum {
	NAMELESS_REACH = 8,
	WIDEST_STORE = 64,
	NO_SLOT = SLOT_LIMIT
};

struct overlap {
	uint32_t slot;
	struct overlap *next;
};

static bool overlaps(struct value one, uint64_t one_size, struct value other, uint64_t other_size)
{
	uint64_t distance = (uint64_t)other.offset - (uint64_t)one.offset;

	return one.node == other.node && (distance < one_size || -distance < other_size);
}

static void note_overlap(struct function *function, uint32_t slot, uint32_t other)
{
	struct overlap *overlap = arena_take(function->arena, sizeof(*overlap));

	*overlap = (struct overlap){ other, function->slots.items[slot].overlaps };
	function->slots.items[slot].overlaps = overlap;
}

static uint32_t new_slot(struct machine *machine, struct value address, uint32_t size)
{
	struct function *function = machine->function;
	uint32_t number = (uint32_t)function->slots.count;
	struct slot *slot = LIST_PUSH(&function->slots);

	*slot = (struct slot){ .address = address, .size = size };
	machine->cells[number] = NULL;
	for (size_t i = 0; i < machine->exposures.count; i++)
		slot->exposed |= overlaps(address, size, machine->exposures.items[i].address,
					  machine->exposures.items[i].size);
	for (uint32_t i = 0; i < number; i++) {
		if (overlaps(address, size, function->slots.items[i].address,
			     function->slots.items[i].size)) {
			note_overlap(function, number, i);
			note_overlap(function, i, number);
		}
	}
	return number;
}

static uint64_t slot_key(struct value address, uint64_t size)
{
	return hash_mix(value_hash(address), size);
}

const struct slot *slot_at(const struct function *function, struct value address, uint64_t size)
{
	uint64_t number = map_get(&function->slot_numbers, slot_key(address, size)).number;

	return number ? &function->slots.items[number - 1] : NULL;
}

static uint32_t slot_for(struct machine *machine, struct value address, uint64_t size)
{
	struct function *function = machine->function;
	const struct slot *known = slot_at(function, address, size);

	if (known)
		return (uint32_t)(known - function->slots.items);
	if (function->slots.count >= machine->slot_limit)
		return NO_SLOT;
	map_put(&function->slot_numbers, slot_key(address, size))->number =
		function->slots.count + 1;
	return new_slot(machine, address, (uint32_t)size);
}

static struct node *private_cell(const struct machine *machine, uint32_t slot)
{
	struct node *cell = machine->cells[slot];

	return machine->function->slots.items[slot].exposed ? NULL : cell;
}

struct node *frame_read(struct machine *machine, struct value address, uint64_t size)
{
	const struct function *function = machine->function;
	uint32_t slot = slot_for(machine, address, size ? size : 8);

	if (slot == NO_SLOT)
		return NULL;
	struct node *cell = private_cell(machine, slot);

	/* The low part of a wider value is that value, as far as types go. */
	for (const struct overlap *other = function->slots.items[slot].overlaps; other && !cell;
	     other = other->next) {
		const struct slot *wider = &function->slots.items[other->slot];

		if (wider->address.offset == address.offset && wider->size > size &&
		    wider->size <= 8)
			cell = private_cell(machine, other->slot);
	}
	return cell;
}

static void forget_range(struct machine *machine, struct value address, uint64_t size,
			 bool for_good)
{
	for (size_t i = 0; i < machine->function->slots.count; i++) {
		struct slot *slot = &machine->function->slots.items[i];

		if (overlaps(address, size, slot->address, slot->size)) {
			slot->exposed |= for_good;
			machine->cells[i] = NULL;
			machine->cells_changed = true;
		}
	}
}

struct node *frame_write(struct machine *machine, struct value address, uint64_t size,
			 struct value value)
{
	uint32_t number = size ? slot_for(machine, address, size) : NO_SLOT;

	if (number == NO_SLOT) {
		forget_range(machine, address, size ? size : WIDEST_STORE, false);
		return NULL;
	}
	const struct slot *slot = &machine->function->slots.items[number];
	struct node *cell = slot->exposed ? NULL : value_fresh(machine->values, NODE_CELL).node;

	for (const struct overlap *other = slot->overlaps; other; other = other->next)
		machine->cells[other->slot] = NULL;
	if (cell)
		node_replace(cell, value);
	machine->cells[number] = cell;
	machine->cells_changed = true;
	return cell;
}

/* The variables at an address, as one stretch of the stack. */
static struct home reach_of(const struct function *function, struct value address)
{
	uint64_t before = 0, after = 0,
		 nameless = NAMELESS_REACH - (uint64_t)address.offset % NAMELESS_REACH;

	for (size_t i = 0; i < function->homes.count; i++) {
		const struct home *home = &function->homes.items[i];
		uint64_t within = (uint64_t)address.offset - (uint64_t)home->address.offset;

		/* The end of an array is an address too. */
		if (home->address.node == address.node && within == home->size && home->size > 8)
			nameless = 0;
		if (home->address.node != address.node || within >= home->size)
			continue;
		before = within > before ? within : before;
		after = home->size - within > after ? home->size - within : after;
	}
	return (struct home){ .address = value_plus(address, -(int64_t)before),
			      .size = after ? before + after : nameless };
}

/* A frame pointer points at the caller's registers, and nothing writes those through it. */
static bool is_frame_record(const struct machine *machine, struct value address)
{
	const struct function *function = machine->function;
	const struct slot *slot = slot_at(function, address, 8);
	const struct node *cell = slot ? machine->cells[slot - function->slots.items] : NULL;

	return cell && cell->kind == NODE_CELL && value_is(cell->a, NODE_ENTRY) &&
	       (machine->convention->callee_saved & REG_BIT(cell->a.node->reg));
}

void frame_expose(struct machine *machine, struct value value)
{
	if (!value_is(value, NODE_FRAME) || machine->exposures.count >= SLOT_LIMIT ||
	    is_frame_record(machine, value))
		return;
	for (size_t i = 0; i < machine->exposures.count; i++)
		if (overlaps(value, 1, machine->exposures.items[i].address,
			     machine->exposures.items[i].size))
			return;
	homes_reach_body(machine);
	struct home reach = reach_of(machine->function, value);

	if (!reach.size)
		return;
	*LIST_PUSH(&machine->exposures) = reach;
	forget_range(machine, reach.address, reach.size, true);
}
