/* The little that is read from machine code: PLT stubs, and what a listing leaves out. */
#include "arch/x86_64/decoder.h"

enum {
	LONGEST_INSTRUCTION = 15,
	CALL_NEAR = 0xe8,
	JUMP_NEAR = 0xe9,
	JUMP_SHORT = 0xeb,
};

static int64_t signed_field(const uint8_t *bytes, unsigned size)
{
	return sign_extend(read_number(bytes, size), size * 8);
}

static size_t count_prefixes(const uint8_t *bytes, size_t size)
{
	static const uint8_t legacy[] = {
		0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65, 0x66, 0x67, 0xf2, 0xf3
	};
	size_t count = 0;

	while (count < size && count < LONGEST_INSTRUCTION &&
	       ((bytes[count] & 0xf0) == 0x40 || memchr(legacy, bytes[count], sizeof(legacy))))
		count++;
	return count;
}

/* For an instruction that is known to be a direct branch. */
static bool branch_target(const uint8_t *bytes, size_t size, uint64_t address, uint64_t *target)
{
	size_t at = count_prefixes(bytes, size);

	if (at == size)
		return false;

	/* Near conditional jumps and xbegin have two opcode bytes. */
	bool two_bytes = bytes[at] == 0x0f || bytes[at] == 0xc7;
	bool near = two_bytes || bytes[at] == CALL_NEAR || bytes[at] == JUMP_NEAR;
	unsigned field = near ? FIELD_SIZE : 1;
	size_t end = at + 1 + two_bytes + field;

	if (end > size)
		return false;
	*target = address + end + (uint64_t)signed_field(bytes + end - field, field);
	return true;
}

bool x86_encoded_target(const struct decode_input *input, uint64_t *target)
{
	return input->bytes &&
	       branch_target(input->bytes, input->byte_count, input->instruction->address, target);
}

uint64_t x86_jump_target(const uint8_t *bytes, size_t size, uint64_t address)
{
	size_t at = count_prefixes(bytes, size);
	uint64_t target;

	if (at == size || (bytes[at] != JUMP_NEAR && bytes[at] != JUMP_SHORT))
		return 0;
	return branch_target(bytes, size, address, &target) ? target : 0;
}

/* The size of the immediate after a displacement, by the opcode byte before the ModRM byte. */
static unsigned trailing_immediate_size(const struct decoder *decoder, uint8_t opcode)
{
	/* Dialects hide a shift count of 1 and a vector comparison's predicate. */
	if (opcode == 0xd0 || opcode == 0xd1)
		return 0;
	if (!decoder->immediate)
		return opcode == 0xc2;
	if (opcode == 0x69 || opcode == 0x81 || opcode == 0xc7 || opcode == 0xf7)
		return decoder->size == 2 ? 2 : 4;
	return 1;
}

/* Finds the printed displacement in the bytes, after a ModRM byte that means rip. 0 if it fails. */
unsigned x86_rip_relative_length(const struct decoder *decoder, int64_t displacement)
{
	const uint8_t *bytes = decoder->input->bytes;
	size_t size = bytes ? decoder->input->byte_count : 0;

	for (unsigned at = 2; at + FIELD_SIZE <= size && at < LONGEST_INSTRUCTION; at++)
		if ((bytes[at - 1] & 0xc7) == 0x05 &&
		    signed_field(bytes + at, FIELD_SIZE) == displacement)
			return at + FIELD_SIZE + trailing_immediate_size(decoder, bytes[at - 2]);
	return 0;
}

/* An instruction, known by its first bytes. */
struct pattern {
	const char *start;
	size_t length;
};

static const struct pattern endbr64 = { "\xf3\x0f\x1e\xfa", 4 };
static const struct pattern index_to_r11 = { "\x41\xbb", 6 };
static const struct pattern bnd_prefix = { "\xf2", 1 };
static const struct pattern jump_through_rip = { "\xff\x25", 6 };

/* The length of the instruction at `at` if it is that one, else 0. */
static size_t match(const uint8_t *bytes, size_t size, size_t at, struct pattern pattern)
{
	if (size - at < pattern.length ||
	    memcmp(bytes + at, pattern.start, strlen(pattern.start)) != 0)
		return 0;
	return pattern.length;
}

uint64_t x86_plt_got_entry(const uint8_t *bytes, size_t size, uint64_t address,
			   uint64_t symbol_register __attribute__((unused)))
{
	size_t at = match(bytes, size, 0, endbr64);

	at += match(bytes, size, at, index_to_r11);
	at += match(bytes, size, at, bnd_prefix);
	if (!match(bytes, size, at, jump_through_rip))
		return 0;
	at += jump_through_rip.length;
	return address + at + (uint64_t)signed_field(bytes + at - FIELD_SIZE, FIELD_SIZE);
}
