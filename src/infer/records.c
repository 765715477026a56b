#include "infer/records.h"

#include "infer/expression.h"

struct writer {
	struct inference *inference;
	const struct analysis_request *request;
	struct records *records;
};

static struct access *add_record(struct writer *writer, uint32_t at, enum access_role role,
				 struct answer *answer)
{
	struct access *access = LIST_PUSH(&writer->records->accesses);

	*access = (struct access){
		.instruction = at,
		.role = role,
		.silence = answer->silence,
		.evidence = answer->evidence,
		.memory_class = answer->memory_class,
		.storage = answer->target.storage,
		.size = answer->extent.size,
	};
	if (!answer->type)
		return access;
	access->type = answer->type;
	access->extent = answer->extent;
	access->members = answer->members;
	access->member_count = answer->member_count;
	access->more_members = answer->more_members;
	access->global = answer->target.global ? answer->target.global->name : NULL;
	access->path = spell_members(writer->inference, answer);
	access->expression = spell_access(writer->inference, answer, at);
	return access;
}

static unsigned modes_of(const struct site *site, const struct call *call)
{
	bool is_called = call && site->reads && !site->writes && !site->is_jump_table &&
			 value_equal(value_resolve(call->target), site->loaded);

	return (site->reads ? ACCESS_READ : 0) | (site->writes ? ACCESS_WRITE : 0) |
	       (site->flags & EFFECT_ATOMIC ? ACCESS_ATOMIC : 0) | (is_called ? ACCESS_CALL : 0);
}

static struct access *add_operand(struct writer *writer, const struct site *site,
				  struct answer *answer)
{
	struct access *access = add_record(writer, site->instruction, ACCESS_OPERAND, answer);

	access->modes = modes_of(site, writer->inference->function->steps[site->instruction].call);
	access->size = site->size * site->repeats;
	access->displacement = site->displacement;
	if (value_is(site->address, NODE_FRAME))
		access->storage = STORAGE_STACK;
	else if (!answer->type && value_is(site->address, NODE_IMAGE))
		access->storage = STORAGE_GLOBAL;
	if (answer->type && answer == site->answer)
		access->expression = with_enumerator(writer->inference, site, access->expression);
	if (writer->request->explanations)
		explain(writer->inference, site, answer, access);
	return access;
}

static bool are_one_object(const struct answer *low, const struct answer *high, uint64_t distance)
{
	if (!low->type || !high->type || low->content_site || high->content_site ||
	    !type_same(low->type, high->type))
		return false;
	if (!type_is_record(low->type))
		return low->target.claim == high->target.claim &&
		       low->target.home == high->target.home &&
		       !low->target.global == !high->target.global &&
		       (low->dimensions || low->target.claim);
	return low->member_count + high->member_count <= MEMBER_LIMIT &&
	       low->element == high->element &&
	       (high->extent.offset == low->extent.offset + (int64_t)distance ||
		low->extent.stride);
}

static struct answer joined(struct inference *inference, const struct answer *low,
			    const struct answer *high)
{
	struct answer pair = *low;
	unsigned more = high->member_count;

	/* Two elements of an array of scalars are one member to the reader. */
	if (!type_is_record(low->type) ||
	    (more == 1 && low->member_count == 1 &&
	     path_last_member(low->members) == path_last_member(high->members) &&
	     !low->members->steps[low->members->depth - 1].member))
		more = 0;
	pair.members =
		arena_take(inference->arena, (low->member_count + more) * sizeof(struct path));
	memcpy(pair.members, low->members, low->member_count * sizeof(struct path));
	for (unsigned i = 0; i < more; i++) {
		pair.members[pair.member_count] = high->members[i];
		pair.members[pair.member_count++].skew -= (int64_t)low->extent.size;
	}
	pair.extent.size += high->extent.size;
	pair.has_expression = false;
	return pair;
}

/* The halves of a pair are one access if they are in one object, and else one each. */
static void add_pair(struct writer *writer, const struct site *low, const struct site *high)
{
	struct answer *lower = low->answer, *upper = high->answer;

	if (are_one_object(lower, upper, low->size)) {
		struct answer pair = joined(writer->inference, lower, upper);

		add_operand(writer, low, &pair)->size += high->size;
		return;
	}
	bool is_frame_record = lower->memory_class == CLASS_SAVED_REGISTER &&
			       upper->memory_class == CLASS_RETURN_ADDRESS;
	bool repeats = !lower->type && !upper->type &&
		       (lower->memory_class == upper->memory_class || is_frame_record);
	struct access *access = add_operand(writer, low, lower);

	/* An offset is read as the lower half's, so the upper half alone cannot name a member. */
	if (repeats || (lower->silence && upper->type && type_is_record(upper->type)))
		access->size += high->size;
	else
		add_operand(writer, high, upper);
}

static void add_call_target(struct writer *writer, const struct step *step)
{
	const struct call *call = step->call;
	struct answer answer;
	uint64_t address;

	if (call->is_direct || step->jumps_within ||
	    value_address(writer->inference->function, call->target, &address))
		return;
	const struct site *source = trace_call_target(writer->inference, call, &answer);

	/* A memory operand has its own record, and a descriptor's function has no source. */
	if (!answer.method && (step->site_count || call->is_tls_lookup))
		return;
	struct access *access = add_record(writer, call->instruction, ACCESS_CALL_TARGET, &answer);

	access->modes = ACCESS_CALL;
	access->size = 8;
	access->displacement = source ? source->displacement : 0;
	if (answer.method) {
		access->method = answer.method->name;
		access->memory_class = CLASS_NONE;
	}
	if (writer->request->explanations)
		explain(writer->inference, source, &answer, access);
}

static void add_address(struct writer *writer, uint32_t at, struct value address,
			const struct type *pointee)
{
	struct answer answer;

	if (!answer_address(writer->inference, address, at, pointee, &answer))
		return;
	/* Only at offset 0 does no instruction form the address that a call is given. */
	if (pointee && (value_resolve(address).offset || !answer.members->depth))
		return;
	struct access *access = add_record(writer, at, ACCESS_FORMED, &answer);

	access->modes = ACCESS_ADDRESS;
	if (writer->request->explanations)
		explain(writer->inference, NULL, &answer, access);
}

static void add_passed_addresses(struct writer *writer, const struct call *call)
{
	for (unsigned i = 0; i < ARGUMENT_REGISTERS; i++) {
		const struct type *type = call->argument_types[i];

		if (type && type->plain->kind == TYPE_POINTER &&
		    type->plain->target->plain->size > 1 &&
		    !value_resolve(call->arguments[i]).offset)
			add_address(writer, call->instruction, call->arguments[i],
				    type->plain->target);
	}
}

static void record_step(struct writer *writer, const struct step *step)
{
	const struct site *site = step->sites;

	for (unsigned left = step->site_count; left; left--, site = site->next) {
		if (site->is_formed) {
			add_address(writer, site->instruction, site->address, NULL);
		} else if (left > 1 && !site->next->is_formed &&
			   site->next->operand == site->operand) {
			add_pair(writer, site, site->next);
			site = site->next;
			left--;
		} else if (!site->is_hidden) {
			add_operand(writer, site, site->answer);
		}
	}
	if (step->call && step->block->order)
		add_call_target(writer, step);
	if (step->call && writer->request->addresses)
		add_passed_addresses(writer, step->call);
}

void record_accesses(struct inference *inference, const struct analysis_request *request,
		     struct records *records)
{
	const struct function *function = inference->function;
	struct writer writer = { inference, request, records };

	for (const struct step *step = function->steps; step < function->steps + function->count;
	     step++)
		if (step->site_count || step->call)
			record_step(&writer, step);
}
