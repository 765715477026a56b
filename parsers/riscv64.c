/* riscv64 operands, with registers by their ABI names or by number. */
#include "parsers/risc.h"

/* The register of a name such as t3, or -1. */
static int integer_register(char letter, int number)
{
	switch (letter) {
	case 'x':
		return number;
	case 'a':
		return number < 8 ? 10 + number : -1;
	case 's':
		return number < 2 ? 8 + number : number < 12 ? 16 + number : -1;
	case 't':
		return number < 3 ? 5 + number : number < 7 ? 25 + number : -1;
	default:
		return -1;
	}
}

/* Likewise for what follows the f of fa0, fs0 and ft0. */
static int float_register(char letter, int number)
{
	if (letter == 't')
		return number < 8 ? number : number < 12 ? 20 + number : -1;
	return letter == 'x' ? -1 : integer_register(letter, number);
}

static int special_register(struct span name)
{
	static const char *const names[] = { "zero", "ra", "sp", "gp", "tp" };

	for (int number = 0; number < 5; number++)
		if (span_is(name, names[number]))
			return number;
	/* gdb's name for s0. */
	return span_is(name, "fp") ? 8 : -1;
}

static void classify(struct risc_operand *operand)
{
	struct scan scan = scan_of(operand->text);
	bool is_float = scan_char(&scan, 'f');
	char letter = is_letter(scan_peek(&scan)) ? *scan.at++ : '\0';
	int number = risc_register_number(span_between(scan.at, scan.end), RISC_BANK_SIZE);

	if (number < 0) {
		number = special_register(operand->text);
		is_float = false;
	} else if (!is_float) {
		number = integer_register(letter, number);
	} else if (letter) {
		number = float_register(letter, number);
	}
	if (number < 0)
		return;
	operand->kind = RISC_REGISTER;
	operand->size = 8;
	if (is_float || number)
		operand->reg = (uint8_t)((is_float ? RISC_FLOAT : RISC_INTEGER) + number);
}

static bool parse_operand(struct scan *scan, struct risc_instruction *instruction)
{
	return risc_parse_plain_operand(scan, instruction, classify);
}

const struct risc_syntax riscv64_syntax = { parse_operand, .bare_registers = false };
