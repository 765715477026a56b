/* aarch64 operands. A shift or an extension becomes part of the operand before it. */
#include "base/memory.h"
#include "parsers/risc.h"

static unsigned size_of_letter(char letter)
{
	static const uint8_t sizes[UINT8_MAX + 1] = {
		['b'] = 1, ['h'] = 2, ['s'] = 4, ['w'] = 4, ['d'] = 8, ['x'] = 8, ['q'] = 16,
	};

	return sizes[(uint8_t)letter];
}

/* v0.16b, v0.d and z0.s, after the first letter. */
static int classify_vector(struct scan name, bool scalable, struct risc_operand *operand)
{
	uint64_t number, count;

	if (!scan_digits(&name, 10, &number) || number >= RISC_BANK_SIZE)
		return -1;
	if (scan_char(&name, '.')) {
		if (!scan_digits(&name, 10, &count))
			count = 1;
		operand->element = (uint8_t)size_of_letter(scan_peek(&name));
		operand->size = scalable ? 0 : (uint8_t)(count * operand->element);
	}
	return RISC_FLOAT + (int)number;
}

static int classify_scalar(struct span name, struct risc_operand *operand)
{
	char letter = name.start[0];
	bool is_integer = letter == 'x' || letter == 'w';
	struct span rest = span_between(name.start + 1, span_end(name));
	int number = risc_register_number(rest, RISC_BANK_SIZE - is_integer);

	operand->size = (uint8_t)size_of_letter(letter);
	if (number >= 0 && operand->size)
		return (is_integer ? RISC_INTEGER : RISC_FLOAT) + number;
	if (is_integer && span_is(rest, "zr"))
		return RISC_ZERO;
	if (span_is(name, "sp"))
		operand->size = 8;
	else if (!span_is(name, "wsp"))
		return -1;
	return RISC_INTEGER + 31;
}

/* Reads a word, and says whether it names a register. */
static bool parse_register(struct scan *scan, struct risc_operand *operand)
{
	struct span name = scan_word(scan);

	operand->text = name;
	operand->kind = RISC_WORD;
	if (name.length < 2 || name.length > strlen("v31.16b"))
		return false;

	char letter = name.start[0];
	struct scan rest = { name.start + 1, span_end(name) };
	int reg = letter == 'v' || letter == 'z' ? classify_vector(rest, letter == 'z', operand)
						 : classify_scalar(name, operand);

	if (reg < 0)
		return false;
	operand->kind = RISC_REGISTER;
	operand->reg = (uint8_t)reg;
	return true;
}

/* Applies `word`, and the amount that may follow it, if it is a shift or an extension. */
static bool parse_modifier(struct scan *scan, struct span word, struct risc_operand *operand)
{
	static const struct {
		char name[5];
		uint8_t modifier;
	} modifiers[] = {
		{ "lsl", RISC_PLAIN },
		{ "lsr", RISC_SHIFT_RIGHT },
		{ "asr", RISC_SHIFT_RIGHT_SIGNED },
		{ "ror", RISC_ROTATE },
		{ "uxtb", RISC_EXTEND_8 },
		{ "sxtb", RISC_EXTEND_8_SIGNED },
		{ "uxth", RISC_EXTEND_16 },
		{ "sxth", RISC_EXTEND_16_SIGNED },
		{ "uxtw", RISC_EXTEND_32 },
		{ "sxtw", RISC_EXTEND_32_SIGNED },
		{ "uxtx", RISC_PLAIN },
		{ "sxtx", RISC_PLAIN },
	};
	int64_t amount = 0;

	if (word.length != 3 && word.length != 4)
		return false;
	for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
		if (word.start[0] != modifiers[i].name[0] || !span_is(word, modifiers[i].name))
			continue;
		if (scan_text(scan, " #"))
			scan_number(scan, &amount);
		operand->modifier = modifiers[i].modifier;
		operand->amount = amount & 63;
		return true;
	}
	return false;
}

static bool scan_comma(struct scan *scan)
{
	if (!scan_char(scan, ','))
		return false;
	scan_blanks(scan);
	return true;
}

static bool parse_offset(struct scan *scan, struct risc_operand *memory)
{
	struct risc_operand index = { 0 };

	if (scan_char(scan, '#'))
		return scan_number(scan, &memory->number);
	if (!parse_register(scan, &index))
		return false;
	memory->index = index.reg;
	memory->scalable |= index.reg >= RISC_FLOAT;
	return true;
}

/* After the bracket: `x0]`, `x0, #8]!`, `x0, w1, uxtw #2]` or `x0, #1, mul vl]`. */
static bool parse_memory(struct scan *scan, struct risc_operand *memory)
{
	if (!parse_register(scan, memory))
		return false;
	memory->kind = RISC_MEMORY;
	memory->scalable = memory->reg >= RISC_FLOAT;
	if (scan_comma(scan) && !parse_offset(scan, memory))
		return false;
	if (scan_comma(scan)) {
		if (scan_text(scan, "mul vl"))
			memory->scalable |= memory->number != 0;
		else if (!parse_modifier(scan, scan_word(scan), memory))
			return false;
	}
	if (!scan_char(scan, ']'))
		return false;
	memory->writeback = scan_char(scan, '!');
	return true;
}

static bool parse_lane(struct scan *scan, struct risc_operand *operand)
{
	operand->lane = scan_char(scan, '[');
	return !operand->lane || scan_past(scan, ']');
}

/* After the brace: `v0.16b, v1.16b}`, `v30.4s-v1.4s}` or ` v0.s }[1]`. */
static bool parse_list(struct scan *scan, struct risc_operand *list)
{
	struct risc_operand item = { 0 };
	bool range = false;
	unsigned at = 0;

	do {
		scan_blanks(scan);
		if (!parse_register(scan, list->number ? &item : list) || list->reg < RISC_FLOAT) {
			list->kind = RISC_WORD;
			return scan_past(scan, '}');
		}

		unsigned last = (unsigned)((list->number ? item.reg : list->reg) - RISC_FLOAT) %
				RISC_BANK_SIZE;

		for (at = range ? at : last; at != last; at = (at + 1) % RISC_BANK_SIZE)
			list->number |= INT64_C(1) << at;
		list->number |= INT64_C(1) << last;
		scan_blanks(scan);
		range = scan_char(scan, '-');
	} while (range || scan_char(scan, ','));
	list->kind = RISC_LIST;
	return scan_char(scan, '}') && parse_lane(scan, list);
}

/* Passes the rest of an operand that means nothing here, such as p0/z, #1.5 or za[w12, 0]. */
static bool skip_rest(struct scan *scan, struct risc_operand *operand)
{
	for (char c; (c = scan_peek(scan)) > ' ' && c != ',' && c != '<';) {
		scan->at++;
		if (c != '!')
			operand->kind = RISC_WORD;
		if (c == '[' && !scan_past(scan, ']'))
			return false;
	}
	return true;
}

static bool parse_operand(struct scan *scan, struct risc_instruction *instruction)
{
	struct risc_operand *operand = risc_next_operand(instruction);

	if (!operand)
		return false;
	if (scan_char(scan, '['))
		return parse_memory(scan, operand);
	if (scan_char(scan, '{'))
		return parse_list(scan, operand);
	if (scan_char(scan, '#')) {
		operand->kind = scan_number(scan, &operand->number) ? RISC_NUMBER : RISC_WORD;
	} else if (parse_register(scan, operand)) {
		if (!parse_lane(scan, operand))
			return false;
	} else if (instruction->count > 1 && parse_modifier(scan, operand->text, operand - 1)) {
		*operand = (struct risc_operand){ 0 };
		instruction->count--;
		return true;
	}
	return skip_rest(scan, operand);
}

const struct risc_syntax aarch64_syntax = { parse_operand, .bare_registers = false };
