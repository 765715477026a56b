/* Places an access in a target: in which element, and with which index. */
#include "infer/answer.h"

enum {
	SIZE_LIMIT = 1 << 30,
	INDEX_CONSTANT_LIMIT = 8
};

/* The last element of one array is where the next one's is, less one: b[i - 1], not a[i + 7]. */
static void prefer_next_array(struct inference *inference, struct answer *answer,
			      struct extent next)
{
	struct answer trial = *answer;

	trial.extent = next;
	lay_over(inference, &trial);
	if (trial.fit >= answer->fit && trial.extent.offset == next.offset)
		*answer = trial;
}

/*
 * The constant of an indexed access need not lie in the array: compilers move part of it into the
 * index, as in (i + 2) * 8 + 4, and a - 1 from the index into it.
 */
static void lay_over_indexed(struct inference *inference, struct answer *answer)
{
	struct extent extent = answer->extent;
	int64_t bias = magnitude(answer->target.bias) < SIZE_LIMIT ? answer->target.bias : 0;
	int64_t first = bias > 0 ? bias : 0;
	/* A copy's last word lies a word back, which a variable's displacement can hide. */
	bool by_bytes = extent.stride == 1 && extent.size > 1;
	const struct {
		int64_t shift;
		bool is_loose, is_new;
	} attempts[] = {
		{ first, false, true },
		{ bias - first, false, bias },
		{ first, true, extent.stride > 1 },
		{ first + (int64_t)(by_bytes ? extent.size : extent.stride), false,
		  !(by_bytes && answer->target.claim) },
	};

	for (unsigned i = 0; i < COUNT_OF(attempts) && answer->fit < FIT_PART; i++) {
		answer->extent = extent;
		answer->extent.offset += attempts[i].shift;
		answer->is_loose = attempts[i].is_loose;
		if (answer->extent.offset >= 0 && attempts[i].is_new)
			lay_over(inference, answer);
	}
	answer->is_loose &= answer->fit != FIT_NONE;
	if (answer->fit && extent.offset + first > answer->extent.offset + (int64_t)extent.stride)
		prefer_next_array(inference, answer,
				  (struct extent){ extent.offset + first + (int64_t)extent.stride,
						   extent.size, extent.stride });
}

/* Whether an index can be the pointer's or the array's own, although its steps are not known. */
static bool may_step_by_elements(const struct answer *answer, uint64_t size)
{
	const struct target *target = &answer->target;

	if (size % target->stride ||
	    (uint64_t)target->offset >= size + (answer->dimensions ? target->type->plain->size : 0))
		return false;
	return answer->dimensions || !type_is_record(answer->type);
}

/* A constant far from a pointer belongs to the struct around what it points at. */
static bool is_too_far(const struct answer *answer, int64_t element)
{
	const struct target *target = &answer->target;
	uint64_t whole = answer->dimensions ? target->type->plain->size : answer->type->plain->size;

	if (!target->stride)
		return answer->dimensions && whole && target->claim &&
		       (uint64_t)target->offset >= whole;
	if (answer->dimensions || !type_is_record(answer->type))
		return false;
	if (target->stride % whole)
		return element;
	return magnitude(element) > (whole > 8 ? INDEX_CONSTANT_LIMIT : 1);
}

static void lay_over_element(struct inference *inference, struct answer *answer, int64_t size)
{
	const struct target *target = &answer->target;
	int64_t within = (target->offset % size + size) % size,
		element = (target->offset - within) / size;

	if (is_too_far(answer, element))
		return;
	answer->element = target->stride && (target->claim || answer->dimensions) ? ELEMENT_VARIABLE
										  : element;
	answer->extent.offset = within;
	answer->extent.stride = target->stride % (uint64_t)size ? target->stride : 0;
	lay_over(inference, answer);
	if (answer->fit || !answer->extent.stride)
		return;
	answer->is_loose = true;
	answer->extent.offset = within;
	if (may_step_by_elements(answer, (uint64_t)size))
		answer->extent.stride = 0;
	if (answer->dimensions || !answer->extent.stride)
		lay_over(inference, answer);
}

/* A struct that ends in a flexible array, or is nothing but an array, takes any index itself. */
static bool is_open_ended(const struct type *type)
{
	uint64_t size = type->plain->size;

	for (unsigned depth = 0; type->plain->kind == TYPE_STRUCT && depth < PATH_DEPTH_LIMIT;
	     depth++) {
		size_t count = type_member_count(type->plain);

		if (!count)
			return false;
		type = member_type(type_member(type->plain, count - 1));
	}
	return type->plain->kind == TYPE_ARRAY &&
	       (type->plain->size <= 1 ||
		(type->plain->size == size && type->plain->target->plain->size == size));
}

static const struct type *complete(const struct type *type)
{
	return type->plain->incomplete ? type_definition(type->plain) : type;
}

/* A repeated access of unknown length is known to touch its first element. */
static uint64_t bytes_touched(const struct site *site)
{
	return site->repeats ? site->size * site->repeats : site->size;
}

/* A single word that bit operations index like an array of them. */
static bool is_bitmap(const struct site *site, const struct type *type, uint64_t stride)
{
	return type->plain->kind == TYPE_INTEGER && type->plain->size == stride &&
	       site->size == stride;
}

/* A member array takes an index before the pointer does, unless the stride is the struct's. */
static bool may_be_within(const struct answer *answer, uint64_t size)
{
	const struct target *target = &answer->target;

	if (!type_is_record(answer->type) || answer->dimensions)
		return false;
	return !target->claim || !size || !target->stride || target->stride % size ||
	       is_open_ended(answer->type);
}

static bool may_be_element(const struct site *site, const struct answer *answer, uint64_t size)
{
	const struct target *target = &answer->target;

	if (!size || answer->dimensions)
		return size;
	if (target->stride && is_open_ended(answer->type))
		return false;
	/* A variable that is no array is the only element. */
	return target->claim ||
	       ((uint64_t)target->offset < size &&
		(!target->stride || is_bitmap(site, answer->type, target->stride)));
}

static void start_fit(const struct site *site, struct answer *answer)
{
	const struct target *target = &answer->target;
	/* Finding a definition is slow, and a pointer that is only moved needs none. */
	const struct type *type =
		site->size || site->is_formed ? complete(target->type) : target->type;

	answer->fit = FIT_NONE;
	answer->element = 0;
	answer->runs_on = !site->repeats;
	answer->overwrites = site->writes && !site->reads && site->repeats == 1;
	answer->extent = (struct extent){ target->offset, bytes_touched(site), target->stride };
	for (answer->dimensions = 0; type->plain->kind == TYPE_ARRAY; answer->dimensions++)
		type = complete(type->plain->target);
	answer->type = type;
}

/*
 * An index that seems to step word by word may hide an odd factor, as in (i * 2 + i) * 8, or be the
 * sum of two arrays' indexes. Otherwise it is that of a table of words, not of these structs.
 */
static bool steps_through_words(const struct answer *answer)
{
	uint64_t word = answer->extent.size, element = answer->type->plain->size;
	unsigned arrays = answer->dimensions;

	if (word < 2 || answer->target.stride != word)
		return false;
	for (unsigned i = 0; i < answer->members->depth; i++) {
		const struct path_step *step = &answer->members->steps[i];

		if (step->index == INDEX_VARIABLE) {
			element = step->owner->plain->target->plain->size;
			arrays++;
		}
	}
	return arrays == 1 && element % (2 * word) == 0;
}

void fit_target(struct inference *inference, const struct site *site, struct answer *answer)
{
	const struct target *target = &answer->target;

	start_fit(site, answer);

	uint64_t size = answer->type->plain->size;

	if (magnitude(target->offset) > SIZE_LIMIT || target->stride > SIZE_LIMIT ||
	    answer->extent.size > SIZE_LIMIT || answer->type->plain->kind == TYPE_FUNCTION)
		return;
	if (may_be_within(answer, size)) {
		if (target->stride)
			lay_over_indexed(inference, answer);
		else if (target->offset >= 0)
			lay_over(inference, answer);
	}
	if (!answer->fit && may_be_element(site, answer, size))
		lay_over_element(inference, answer, (int64_t)size);
	if (answer->fit && answer->is_loose && steps_through_words(answer))
		answer->fit = FIT_NONE;
}
