/* The variables that addresses name: globals, and locals on the stack. */
#include "infer/target.h"

enum {
	FIRST_ELEMENTS = 8
};

static enum storage storage_of(const struct section *section)
{
	if (section && section->kind == SECTION_PER_CPU)
		return STORAGE_PER_CPU;
	return section && section->kind == SECTION_THREAD ? STORAGE_THREAD : STORAGE_GLOBAL;
}

static bool is_indexed_array(const struct global *global, uint64_t stride)
{
	const struct type *type = global->type->plain;

	while (type->kind == TYPE_ARRAY && type->target->plain->size &&
	       stride % type->target->plain->size)
		type = type->target->plain;
	return type->kind == TYPE_ARRAY;
}

/* In table[i - 1], the constant is an address in whatever comes before the table. */
static bool find_table_after(struct inference *inference, uint64_t address, uint64_t stride,
			     struct global *global)
{
	const struct function *function = inference->function;
	const struct symbol *next = binary_symbol_after(function->binary, address);

	if (!next || next->address - address > stride)
		return false;
	return debug_global_at(function->reader, next->address, global) &&
	       is_indexed_array(global, stride);
}

/* Code seldom adds more than one element's worth to the address of an array that it indexes. */
static bool is_near_start(const struct global *global, uint64_t address, uint64_t stride)
{
	uint64_t offset = address - global->address;

	if (global->type->plain->kind != TYPE_ARRAY)
		return type_is_record(global->type);
	return offset < 2 * stride || offset < global->type->plain->target->plain->size;
}

/* Deeper in, the constant is as likely some other table's address less a bias, as in t[c - 'a']. */
static bool is_in_first_elements(const struct global *global, uint64_t address, uint64_t stride)
{
	uint64_t offset = address - global->address;

	const struct type *type = global->type->plain;

	if (type->kind == TYPE_ARRAY && type->target->plain->size > stride)
		return offset % type->target->plain->size < FIRST_ELEMENTS * stride &&
		       type_is_record(type->target);
	return offset / stride < FIRST_ELEMENTS && 2 * offset < global->type->plain->size;
}

static bool find_indexed(struct inference *inference, uint64_t address, uint64_t stride,
			 int64_t bias, struct global *global)
{
	struct debug_reader *reader = inference->function->reader;
	struct global other;
	bool found = debug_global_at(reader, address, global);

	if (found && is_near_start(global, address, stride) &&
	    global->type->plain->kind == TYPE_ARRAY)
		return true;
	if (find_table_after(inference, address, stride, &other)) {
		*global = other;
		return true;
	}
	if (found && (is_near_start(global, address, stride) ||
		      is_in_first_elements(global, address, stride)))
		return true;
	return bias && debug_global_at(reader, address + (uint64_t)bias, global) &&
	       is_near_start(global, address + (uint64_t)bias, stride);
}

bool find_global(struct inference *inference, uint64_t address, uint64_t stride, int64_t bias,
		 struct target *target)
{
	const struct function *function = inference->function;
	struct global global;

	if (!(stride ? find_indexed(inference, address, stride, bias, &global)
		     : debug_global_at(function->reader, address, &global)))
		return false;
	if (!target->storage)
		target->storage = storage_of(binary_section_at(function->binary, global.address));
	target->type = global.type;
	target->offset = (int64_t)(address - global.address);
	target->global =
		memcpy(arena_take(inference->arena, sizeof(global)), &global, sizeof(global));
	return true;
}

/* The last home that starts at or below an offset, or NULL. */
static const struct home *home_below(const struct function *function, int64_t offset)
{
	size_t low = 0, high = function->homes.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (function->homes.items[middle].address.offset <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? &function->homes.items[low - 1] : NULL;
}

/* A store may be what makes the location true, and then the old one is over. */
static bool is_occupied(const struct function *function, const struct home *home,
			const struct question *question)
{
	const struct location *location = home->location;

	return location_holds(location,
			      address_of(function, question->at + (question->is_write &&
								   !location->whole_scope)));
}

/* Variables that overlap are one object seen from two functions, or take turns in the slot. */
static bool says_more(const struct home *one, const struct home *other)
{
	const struct variable *mine = one->location->variable, *theirs = other->location->variable;

	if (one->location->whole_scope != other->location->whole_scope && one->size == other->size)
		return one->location->whole_scope;
	if (one->location->whole_scope && other->location->whole_scope && !mine->is_parameter &&
	    !theirs->is_parameter && mine->scope->depth != theirs->scope->depth &&
	    !type_same(mine->type, theirs->type))
		return mine->scope->depth > theirs->scope->depth;
	if (one->size != other->size)
		return one->size > other->size;
	return mine->scope->inline_depth <= theirs->scope->inline_depth;
}

static bool same_object(const struct home *one, const struct home *other)
{
	return one->address.offset == other->address.offset &&
	       type_same(one->location->variable->type, other->location->variable->type);
}

/* Whether its address is taken, so that it keeps its place while its location says nothing. */
static bool keeps_its_place(const struct function *function, const struct home *home)
{
	if (home->location->whole_scope || home->size > 8)
		return true;
	const struct slot *slot = slot_at(function, home->address, home->size);

	return slot && slot->exposed;
}

bool find_home(const struct inference *inference, struct value address,
	       const struct question *question, struct target *target)
{
	const struct function *function = inference->function;
	const struct home *occupant = NULL, *tenant = NULL,
			  *home = home_below(function, address.offset);
	bool is_shared = false;

	for (; home; home = home == function->homes.items ? NULL : home - 1) {
		uint64_t within = (uint64_t)address.offset - (uint64_t)home->address.offset;

		if (within >= home->reach)
			break;
		if (within >= home->size || home->address.node != address.node)
			continue;
		if (is_occupied(function, home, question)) {
			occupant = !occupant || says_more(home, occupant) ? home : occupant;
		} else if (!occupant && keeps_its_place(function, home)) {
			/* Scheduling moves instructions out of their scope. */
			is_shared |= tenant && !same_object(home, tenant);
			tenant = !tenant || says_more(home, tenant) ? home : tenant;
		}
	}
	home = occupant ? occupant : is_shared ? NULL : tenant;
	if (!home)
		return false;
	target->type = home->location->variable->type;
	target->offset = address.offset - home->address.offset + home->location->piece_offset;
	target->storage = STORAGE_STACK;
	target->home = home;
	target->is_out_of_scope = !occupant;
	return true;
}
