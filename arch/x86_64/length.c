/* How long an instruction is, for listings that do not show its bytes. */
#include "arch/x86_64/x86_64.h"

/*
 * What follows each opcode:
 *   .  nothing          m  a ModRM operand        ?  not known
 *   b  one byte         B  ModRM and one byte     t  as B or Z for `test`, else as m
 *   z  two or four      Z  ModRM and two or four  p  it is a prefix
 *   w  two    e  three    j  four    v  two, four or eight    o  an address
 */
/* clang-format off */
static const char one_byte_opcodes[] =
	"mmmmbz??mmmmbz??" "mmmmbz??mmmmbz??" "mmmmbzp?mmmmbzp?" "mmmmbzp?mmmmbzp?"
	"pppppppppppppppp" "................" "???mppppzZbB...." "bbbbbbbbbbbbbbbb"
	"BZ?Bmmmmmmmmmmmm" "..........??...." "oooo....bz......" "bbbbbbbbvvvvvvvv"
	"BBw.??BZe.w..b?." "mmmm???.mmmmmmmm" "bbbbbbbbjj?b...." "p.pp..tt......mm";
static const char two_byte_opcodes[] =
	"mmmm?.....?.?m.B" "mmmmmmmmmmmmmmmm" "mmmm????mmmmmmmm" "......?.????????"
	"mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "BBBBmmm.?mmmmmmm"
	"jjjjjjjjjjjjjjjj" "mmmmmmmmmmmmmmmm" "...mBm??...mBmmm" "mmmmmmmmmmBmmmmm"
	"mmBmBBBm........" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm";
/* clang-format on */

struct reading {
	uint8_t bytes[32]; /* zeros past the instruction's limit, so that nothing needs a check */
	unsigned at;
	bool is_short, is_wide, has_short_address;
};

static void skip_prefixes(struct reading *reading)
{
	for (uint8_t byte; one_byte_opcodes[byte = reading->bytes[reading->at]] == 'p';
	     reading->at++) {
		reading->is_short |= byte == 0x66;
		reading->has_short_address |= byte == 0x67;
		reading->is_wide = (byte & 0xf8) == 0x48;
	}
}

/* Goes past the escape bytes or the VEX or EVEX prefix. Returns the opcode map, 0 for the first. */
static unsigned read_map(struct reading *reading)
{
	uint8_t next = reading->bytes[reading->at + 1];

	switch (reading->bytes[reading->at]) {
	case 0x0f:
		reading->at += next == 0x38 || next == 0x3a ? 2 : 1;
		return next == 0x38 ? 2 : next == 0x3a ? 3 : 1;
	case 0xc5:
		reading->at += 2;
		return 1;
	case 0xc4:
		reading->at += 3;
		return next & 0x1f;
	case 0x62:
		reading->at += 4;
		return next & 7;
	default:
		return 0;
	}
}

static char read_opcode(struct reading *reading)
{
	static const char later_maps[32] = { [2] = 'm', [3] = 'B', [5] = 'm', [6] = 'm' };
	unsigned map = read_map(reading);
	uint8_t opcode = reading->bytes[reading->at++];

	if (map > 1)
		return later_maps[map];
	if (map)
		return two_byte_opcodes[opcode];
	if (one_byte_opcodes[opcode] != 't')
		return one_byte_opcodes[opcode];
	if (reading->bytes[reading->at] & 0x30)
		return 'm';
	return opcode & 1 ? 'Z' : 'B';
}

static unsigned operand_length(const uint8_t *modrm)
{
	unsigned mode = modrm[0] >> 6, has_index = (modrm[0] & 7) == 4;
	bool lacks_base = !mode && (modrm[has_index] & 7) == 5;

	if (mode == 3)
		return 1;
	return 1 + has_index + (mode == 2 || lacks_base ? 4 : mode);
}

unsigned x86_length_of(const uint8_t *bytes, size_t size)
{
	static const uint8_t fixed[] = { ['b'] = 1, ['B'] = 1, ['w'] = 2, ['e'] = 3, ['j'] = 4 };
	struct reading reading = { 0 };

	memcpy(reading.bytes, bytes,
	       size < INSTRUCTION_LENGTH_LIMIT ? size : INSTRUCTION_LENGTH_LIMIT);
	skip_prefixes(&reading);

	char form = read_opcode(&reading);
	unsigned word = reading.is_short && !reading.is_wide ? 2 : 4;

	if (!form || form == '?' || form == 'p')
		return 0;
	if (form == 'm' || form == 'B' || form == 'Z')
		reading.at += operand_length(reading.bytes + reading.at);
	if (form == 'z' || form == 'Z' || form == 'v')
		return reading.at + (form == 'v' && reading.is_wide ? 8 : word);
	if (form == 'o')
		return reading.at + (reading.has_short_address ? 4 : 8);
	return reading.at + fixed[(unsigned char)form];
}
