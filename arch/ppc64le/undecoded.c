/* LLVM 14 prints a prefix as <unknown>, and the word after it as an instruction of its own. */
#include <inttypes.h>
#include <stdio.h>

#include "arch/ppc64le/ppc64le.h"

enum {
	OPCODE_PREFIX = 1,
	PREFIX_EIGHT_BYTE = 0x04, /* the top byte */
	PREFIX_MODIFIED = 0x06,
	PREFIX_RELATIVE = 1 << 20,
};

static const struct encoding {
	uint8_t prefix;
	uint8_t primary; /* the opcode of the second word */
	const char *mnemonic;
} encodings[] = {
	{ PREFIX_MODIFIED, 14, "paddi" },  { PREFIX_MODIFIED, 32, "plwz" },
	{ PREFIX_MODIFIED, 34, "plbz" },   { PREFIX_MODIFIED, 36, "pstw" },
	{ PREFIX_MODIFIED, 38, "pstb" },   { PREFIX_MODIFIED, 40, "plhz" },
	{ PREFIX_MODIFIED, 42, "plha" },   { PREFIX_MODIFIED, 44, "psth" },
	{ PREFIX_MODIFIED, 48, "plfs" },   { PREFIX_MODIFIED, 50, "plfd" },
	{ PREFIX_MODIFIED, 52, "pstfs" },  { PREFIX_MODIFIED, 54, "pstfd" },
	{ PREFIX_EIGHT_BYTE, 41, "plwa" }, { PREFIX_EIGHT_BYTE, 57, "pld" },
	{ PREFIX_EIGHT_BYTE, 61, "pstd" },
};

unsigned ppc64le_length_of(const uint8_t *bytes, size_t size)
{
	return risc_word(bytes, size, 0) >> 26 == OPCODE_PREFIX ? 8 : 4;
}

bool ppc_follows_prefix(const struct decode_input *input)
{
	return input->bytes_before >= 4 && risc_word(input->bytes - 4, 4, 0) >> 26 == OPCODE_PREFIX;
}

/* Decodes the text that a newer LLVM prints. */
static void decode_as(struct risc_decoder *decoder, const char *mnemonic, uint32_t prefix,
		      uint32_t word)
{
	struct decode_input input = *decoder->input;
	struct instruction instruction = *input.instruction;
	int64_t offset = sign_extend(risc_field(prefix, 0, 18) << 16 | risc_field(word, 0, 16), 34);
	unsigned reg = word >> 21 & 31, base = word >> 16 & 31;
	bool relative = prefix & PREFIX_RELATIVE;
	char text[64];

	if (strcmp(mnemonic, "paddi") == 0)
		snprintf(text, sizeof(text), "paddi %u,%u,%" PRId64 ",%d", reg, base, offset,
			 relative);
	else
		snprintf(text, sizeof(text), "%s %u,%" PRId64 "(%u),%d", mnemonic, reg, offset,
			 base, relative);
	instruction.text = span_of(text);
	input.instruction = &instruction;
	risc_decode(decoder->port, &input, decoder->out);
}

void ppc_undecoded(struct risc_decoder *decoder)
{
	const struct decode_input *input = decoder->input;
	size_t size = input->bytes ? input->byte_count : 0;
	uint32_t prefix = risc_word(input->bytes, size, 0), word = risc_word(input->bytes, size, 1);

	for (size_t i = 0; i < COUNT_OF(encodings); i++) {
		if (prefix >> 24 == encodings[i].prefix && word >> 26 == encodings[i].primary) {
			decode_as(decoder, encodings[i].mnemonic, prefix, word);
			return;
		}
	}
	risc_unknown(decoder);
}
