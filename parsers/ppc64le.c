/* ppc64le operands. LLVM prints r9 as 9, so GNU's registers are read as numbers too. */
#include "parsers/risc.h"

static void classify(struct risc_operand *operand)
{
	struct scan scan = scan_of(operand->text);

	while (is_letter(scan_peek(&scan)))
		scan.at++;

	int number = risc_register_number(span_between(scan.at, scan.end), 2 * RISC_BANK_SIZE);

	if (number >= 0) {
		operand->kind = RISC_NUMBER;
		operand->number = number;
	}
}

static bool parse_operand(struct scan *scan, struct risc_instruction *instruction)
{
	return risc_parse_plain_operand(scan, instruction, classify);
}

const struct risc_syntax ppc64le_syntax = { parse_operand, .bare_registers = true };
