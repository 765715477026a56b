/* The records for part of a function. */
#include "flow/decode.h"
#include "infer/records.h"

/* A range may end within an instruction, and live code may be patched. */
static bool do_the_same(const struct binary *binary, const struct instruction *listed,
			const struct instruction *original)
{
	struct effect room[2][EFFECTS_LIMIT];
	struct instruction shown = *listed;

	shown.length = original->length; /* the line with its last bytes may be missing */

	struct effects one = decode_alone(binary, &shown, room[0]),
		       other = decode_alone(binary, original, room[1]);

	for (unsigned i = 0; i < one.count && one.count == other.count; i++) {
		const struct effect *mine = &one.items[i], *theirs = &other.items[i];

		if (mine->kind != theirs->kind || mine->a != theirs->a || mine->b != theirs->b ||
		    mine->size != theirs->size ||
		    (mine->imm != theirs->imm &&
		     instruction_locate(listed, (uint64_t)mine->imm) != (uint64_t)theirs->imm))
			return false;
	}
	return one.count == other.count;
}

void keep_records_of_part(const struct binary *binary, struct instructions part,
			  struct instructions whole, struct records *records)
{
	size_t kept = 0;
	uint32_t at = 0;

	for (size_t i = 0; i < records->accesses.count; i++) {
		struct access access = records->accesses.items[i];
		const struct instruction *original = &whole.items[access.instruction];

		while (at < part.count && part.items[at].address < original->address)
			at++;
		access.instruction = at;
		if (at < part.count && part.items[at].address == original->address &&
		    do_the_same(binary, &part.items[at], original))
			records->accesses.items[kept++] = access;
	}
	records->accesses.count = kept;
}

void withhold_answers(struct records *records)
{
	static const char *const explanation = "no answer: partial listing";
	size_t kept = 0;

	for (size_t i = 0; i < records->accesses.count; i++) {
		struct access access = records->accesses.items[i];

		if (access.role != ACCESS_FORMED)
			records->accesses.items[kept++] = (struct access){
				.instruction = access.instruction,
				.role = access.role,
				.modes = access.modes,
				.size = access.size,
				.displacement = access.displacement,
				.silence = SILENCE_PARTIAL_LISTING,
				.explanation = &explanation,
				.explanation_count = access.explanation_count > 0,
			};
	}
	records->accesses.count = kept;
}
