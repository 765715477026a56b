/* Loads and stores while tracing: the sites that they make and the values that they move. */
#include "flow/passes.h"

static struct site *new_site(struct machine *machine, struct value address)
{
	struct site *site = ARENA_NEW(machine->function->arena, struct site, 1);
	struct step *step = &machine->function->steps[machine->values->now];

	site->instruction = machine->values->now;
	site->address = address;
	site->repeats = 1;
	if (!step->site_count++)
		step->sites = site;
	*machine->sites_end = site;
	machine->sites_end = &site->next;
	return site;
}

/* Both sides of a read-modify-write share a site. */
static struct site *site_for(struct machine *machine, const struct effect *effect,
			     struct value address)
{
	const struct step *step = &machine->function->steps[machine->values->now];
	struct site *site = step->sites;

	for (unsigned i = 0; i < step->site_count; i++, site = site->next) {
		if (!site->is_formed && site->operand == effect->operand &&
		    value_equal(site->address, address)) {
			site->flags |= effect->flags;
			return site;
		}
	}
	site = new_site(machine, address);
	site->operand = effect->operand;
	site->flags = effect->flags;
	site->size = effect->size;
	site->repeats = repeats_of(machine, effect);
	site->displacement = effect->imm;
	return site;
}

static struct value effective_address(struct machine *machine, const struct effect *effect)
{
	struct value base = value_plus(machine->registers[effect->a], effect->imm);

	if (!effect->b)
		return effect->flags & EFFECT_REPEATED ? repeats_start(base) : base;
	struct value index =
		value_scaled(machine->values, machine->registers[effect->b], effect->scale);

	if (base.node && index.node) {
		frame_expose(machine, base);
		frame_expose(machine, index);
	}
	return value_sum(machine->values, base, index);
}

void fold_got_load(struct function *function, struct node *load)
{
	uint64_t address;

	if (!value_address(function, load->a, &address))
		return;
	struct got_entry entry = binary_got_entry(function->binary, address);

	if (load->site)
		load->site->is_got_entry = entry.kind != GOT_NONE;
	if (entry.kind == GOT_ADDRESS || entry.kind == GOT_THREAD_OFFSET)
		node_replace(load, (struct value){ function->values.image, (int64_t)entry.target });
}

static struct value load_value(struct machine *machine, struct value address, struct site *site)
{
	struct value value = value_derived(machine->values, NODE_LOAD, address, value_number(0));

	value.node->site = site;
	fold_got_load(machine->function, value.node);
	return value_resolve(value);
}

/* What a prologue stores: the caller's registers, the old stack pointer, a fixed register. */
static bool is_callers(const struct machine *machine, const struct effect *effect,
		       struct value value)
{
	if (value_is(value, NODE_ENTRY))
		return callers_registers(machine->convention) & REG_BIT(value.node->reg);
	return value_is(value, NODE_FRAME) ||
	       (effect->src && (machine->fixed & REG_BIT(effect->src)));
}

static struct value load_from_frame(struct machine *machine, const struct effect *effect,
				    struct value address, struct site *site)
{
	struct node *cell = frame_read(machine, address, effect->size);
	struct value value = cell ? value_resolve((struct value){ cell, 0 })
				  : load_value(machine, address, site);

	if (!cell)
		cell = frame_write(machine, address, effect->size, value);
	if (site)
		site->old_cell = cell;
	if (site && !machine->in_body) {
		homes_reach_body(machine);
		/* An argument may be fetched before the frame is made. */
		machine->in_body = address.offset < 0;
	}
	return value;
}

void trace_load(struct machine *machine, const struct effect *effect)
{
	struct value address = effective_address(machine, effect), value;
	struct site *site =
		effect->flags & EFFECT_IMPLICIT ? NULL : site_for(machine, effect, address);

	if (value_is(address, NODE_FRAME) && !(effect->flags & EFFECT_REPEATED))
		value = load_from_frame(machine, effect, address, site);
	else
		value = load_value(machine, address, site);
	if (site) {
		site->reads = true;
		site->loaded = value;
		/* The store that saved it may be in a linker's stub. */
		site->saves_register |= effect->dst && machine->fixed & REG_BIT(effect->dst) &&
					value_is(address, NODE_FRAME);
	}
	if (effect->dst == machine->convention->stack_pointer && !value_is(value, NODE_FRAME))
		value = value_fresh(machine->values, NODE_FRAME);
	set_register(machine, effect->dst, value);
}

void trace_store(struct machine *machine, const struct effect *effect)
{
	struct value address = effective_address(machine, effect),
		     value = machine->registers[effect->src];
	struct site *site =
		effect->flags & EFFECT_IMPLICIT ? NULL : site_for(machine, effect, address);
	struct node *cell = NULL;

	if (effect->src != machine->convention->stack_pointer)
		frame_expose(machine, value);
	if (value_is(address, NODE_FRAME)) {
		if (site && !is_callers(machine, effect, value))
			homes_reach_body(machine);
		if (effect->flags & EFFECT_REPEATED)
			frame_expose(machine, address);
		else
			cell = frame_write(machine, address, effect->size, value);
	}
	if (!site)
		return;
	site->writes = true;
	site->stored = value;
	site->new_cell = cell;
	site->saves_register =
		is_callers(machine, effect, value) &&
		(effect->src == machine->convention->stack_pointer || !value_is(value, NODE_FRAME));
	if (cell)
		cell->site = site;
}

void trace_formed(struct machine *machine, const struct effect *effect, struct value address)
{
	bool is_copy =
		!effect->imm && !effect->b && effect->a != machine->convention->stack_pointer;

	if (is_copy || effect->dst < REG_FIRST ||
	    effect->dst == machine->convention->stack_pointer ||
	    machine->function->steps[machine->values->now].site_count)
		return;
	struct site *site = new_site(machine, address);

	site->is_formed = true;
	site->displacement = effect->imm;
}

struct value trace_runtime_constant(struct machine *machine, const struct hint *hint)
{
	struct site *site =
		new_site(machine, (struct value){ machine->values->image, (int64_t)hint->target });

	site->is_hidden = site->reads = true;
	site->size = 8;
	site->loaded = load_value(machine, site->address, site);
	return site->loaded;
}
