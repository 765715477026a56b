/* What each register and stack slot holds before one instruction. */
#include <stdlib.h>

#include "infer/expression.h"
#include "infer/records.h"

static const char *spell_type(struct inference *inference, const struct type *type)
{
	type_spell(type, &inference->text);
	return take_text(inference);
}

static const char *describe_special(struct inference *inference, struct value value)
{
	const struct arch *arch = inference->function->arch;

	if (!value.node) {
		buffer_hex(&inference->text, (uint64_t)value.offset);
		return take_text(inference);
	}
	if (value.offset)
		return NULL;
	if (meaning_of(value.node) == MEANING_CANARY)
		return "(stack canary)";
	if (per_cpu_base(inference, value.node))
		return "(per-cpu base)";
	if (value.node->kind != NODE_ENTRY)
		return NULL;
	if (value.node->reg == arch->convention.link_register)
		return "(return address)";
	if (!(arch->convention.callee_saved & REG_BIT(value.node->reg)))
		return NULL;
	buffer_printf(&inference->text, "(caller's %s)", arch->register_names[value.node->reg]);
	return take_text(inference);
}

static bool find_addressed(struct inference *inference, struct value value, uint32_t at,
			   struct answer *answer)
{
	if (answer_address(inference, value, at, NULL, answer))
		return true;
	/* The address of a whole local variable is no member's, and has a name all the same. */
	answer->member_count = 0;
	return answer->type && answer->target.home && !answer->extent.offset;
}

static const char *describe_address(struct inference *inference, struct value value, uint32_t at)
{
	struct answer answer;
	const char *name = find_addressed(inference, value, at, &answer)
				   ? spell_access(inference, &answer, at)
				   : NULL;

	if (name)
		buffer_printf(&inference->text, "&%s", name);
	return take_text(inference);
}

static void add_holding(struct inference *inference, struct records *records, const char *place,
			struct value value, uint64_t size)
{
	uint32_t at = inference->function->inspect_at;
	struct site site = { .instruction = at, .size = size };
	struct holding holding = { .place = place };
	struct answer answer;

	value = value_resolve(value);
	if (type_of_value(inference, value, &site, &answer)) {
		holding.type = spell_type(inference, answer.type);
		holding.description =
			answer.content ? spell_claim(inference, answer.content, at) : NULL;
	}
	if (!holding.description && holding.type)
		holding.description = describe_address(inference, value, at);
	if (!holding.description || meaning_of(value.node))
		holding.description = describe_special(inference, value);
	if (holding.type || holding.description)
		*LIST_PUSH(&records->holdings) = holding;
}

/* A slot is named from the register that points into the same part of the stack. */
static const char *name_slot(struct inference *inference, struct value address)
{
	const struct function *function = inference->function;
	const struct calling_convention *convention = &function->arch->convention;
	reg_t bases[] = { convention->stack_pointer, convention->frame_pointer };

	for (size_t i = 0; i < COUNT_OF(bases); i++) {
		struct value base = value_resolve(function->inspected->registers[bases[i]]);
		int64_t offset = wrapping_difference(address.offset, base.offset);

		if (base.node != address.node || (offset < 0 && !i && function->calls))
			continue;
		buffer_printf(&inference->text, "%s%c", function->arch->register_names[bases[i]],
			      offset < 0 ? '-' : '+');
		buffer_hex(&inference->text, magnitude(offset));
		break;
	}
	return take_text(inference);
}

static bool is_in_home(const struct inference *inference, struct value address)
{
	struct question question = { .at = inference->function->inspect_at };
	struct target target;

	return find_home(inference, address, &question, &target) &&
	       location_holds(target.home->location, address_of(inference->function, question.at));
}

static void add_variables(struct inference *inference, struct records *records)
{
	const struct function *function = inference->function;
	struct question question = { .at = function->inspect_at };
	struct target target;

	for (size_t i = 0; i < function->homes.count; i++) {
		const struct home *home = &function->homes.items[i];
		const struct variable *variable = home->location->variable;

		if (!is_in_home(inference, home->address) ||
		    !find_home(inference, home->address, &question, &target) || target.home != home)
			continue;
		const char *place = name_slot(inference, home->address);

		if (place)
			*LIST_PUSH(&records->holdings) =
				(struct holding){ place, spell_type(inference, variable->type),
						  variable->name };
	}
}

static int by_place(const void *left, const void *right)
{
	const struct holding *one = left, *other = right;
	size_t lengths[] = { strlen(one->place), strlen(other->place) };

	return lengths[0] != lengths[1] ? (lengths[0] < lengths[1] ? -1 : 1)
					: strcmp(one->place, other->place);
}

void record_holdings(struct inference *inference, struct records *records)
{
	const struct function *function = inference->function;
	const struct snapshot *snapshot = function->inspected;

	for (unsigned reg = REG_FIRST; reg < function->arch->register_count; reg++) {
		if (!(snapshot->stale & REG_BIT(reg)) &&
		    reg != function->arch->convention.stack_pointer)
			add_holding(inference, records, function->arch->register_names[reg],
				    snapshot->registers[reg], 8);
	}
	size_t registers = records->holdings.count;

	add_variables(inference, records);
	for (uint32_t i = 0; i < snapshot->cell_count; i++) {
		const struct slot *slot = &function->slots.items[i];
		const char *place = snapshot->cells[i] && !is_in_home(inference, slot->address)
					    ? name_slot(inference, slot->address)
					    : NULL;

		if (place)
			add_holding(inference, records, place,
				    (struct value){ snapshot->cells[i], 0 }, slot->size);
	}
	if (records->holdings.count > registers)
		qsort(records->holdings.items + registers, records->holdings.count - registers,
		      sizeof(struct holding), by_place);
}
