/* What the three RISC syntaxes have in common. */
#include "parsers/risc.h"

bool risc_parse_mnemonic(struct scan *scan, struct risc_instruction *instruction)
{
	scan_blanks(scan);
	if (!is_letter(scan_peek(scan)))
		return false;
	instruction->compressed = scan_text(scan, "c.");
	instruction->mnemonic = scan_word(scan);
	if (scan->at[-1] == '.' && instruction->mnemonic.length)
		instruction->mnemonic.length--;
	while (scan_char(scan, '+') || scan_char(scan, '-'))
		continue;
	return instruction->mnemonic.length;
}

bool risc_parse_operands(struct scan *scan, const struct risc_syntax *syntax,
			 struct risc_instruction *instruction)
{
	instruction->count = 0;
	instruction->ends_in_symbol = false;
	for (unsigned i = 0; i < RISC_OPERAND_LIMIT; i++)
		instruction->operands[i] = (struct risc_operand){ 0 };
	scan_blanks(scan);
	if (scan_done(scan))
		return true;
	do {
		scan_blanks(scan);
		if (!syntax->parse_operand(scan, instruction))
			return false;
	} while (scan_char(scan, ','));
	scan_blanks(scan);
	instruction->ends_in_symbol = scan_peek(scan) == '<';
	return true;
}

static struct span scan_token(struct scan *scan)
{
	const char *start = scan->at;

	/* Blanks, parentheses and a comment's # all come before *, which is part of 4*cr7+eq. */
	while (!scan_done(scan) && *scan->at >= '*' && *scan->at != ',' && *scan->at != '<')
		scan->at++;
	return span_between(start, scan->at);
}

static void parse_token(struct scan *scan, struct risc_operand *operand,
			void (*classify)(struct risc_operand *operand))
{
	operand->kind = RISC_WORD;
	operand->text = scan_token(scan);

	struct scan digits = scan_of(operand->text);

	if (scan_number(&digits, &operand->number) && scan_done(&digits))
		operand->kind = RISC_NUMBER;
	else if (operand->text.length)
		classify(operand);
}

/* Makes a register of a bare number. */
static bool take_register(struct risc_operand *operand, unsigned bank, unsigned count)
{
	if (operand->kind != RISC_NUMBER || (uint64_t)operand->number >= count)
		return false;
	operand->kind = RISC_REGISTER;
	operand->reg = (uint8_t)(bank + (unsigned)operand->number);
	operand->number = 0;
	operand->size = 8;
	return true;
}

static bool take_base_register(struct risc_operand *operand)
{
	if (!take_register(operand, RISC_INTEGER, RISC_BANK_SIZE))
		return false;
	if (operand->reg == RISC_INTEGER)
		operand->reg = RISC_ZERO;
	return true;
}

bool risc_parse_plain_operand(struct scan *scan, struct risc_instruction *instruction,
			      void (*classify)(struct risc_operand *operand))
{
	struct risc_operand *operand = risc_next_operand(instruction), base = { 0 };

	if (!operand)
		return false;
	if (scan_peek(scan) == '#') {
		instruction->count--;
		return true;
	}
	parse_token(scan, operand, classify);
	if (!scan_char(scan, '('))
		return true;
	if (operand->kind != RISC_NUMBER && operand->text.length)
		return false;
	parse_token(scan, &base, classify);
	if (base.kind != RISC_REGISTER && !take_base_register(&base))
		return false;
	operand->kind = RISC_MEMORY;
	operand->reg = base.reg;
	return scan_char(scan, ')');
}

static bool insert_operand(struct risc_instruction *instruction, unsigned position,
			   struct risc_operand operand)
{
	if (!risc_next_operand(instruction))
		return false;
	for (unsigned i = instruction->count - 1; i > position; i--)
		instruction->operands[i] = instruction->operands[i - 1];
	instruction->operands[position] = operand;
	return true;
}

/* What follows the two registers is a hint, and is dropped. */
static bool join_indexed(struct risc_instruction *instruction, unsigned position)
{
	struct risc_operand *base = &instruction->operands[position], *index = base + 1;

	if (position + 2 > instruction->count || !take_base_register(base) ||
	    !take_register(index, RISC_INTEGER, RISC_BANK_SIZE))
		return false;
	base->kind = RISC_MEMORY;
	if (base->reg)
		base->index = index->reg;
	else
		base->reg = index->reg;
	while (instruction->count > position + 1)
		instruction->operands[--instruction->count] = (struct risc_operand){ 0 };
	return true;
}

static bool conform_bare(struct risc_operand *operand, char letter)
{
	switch (letter) {
	case 'z':
		return take_base_register(operand);
	case 'f':
		return take_register(operand, RISC_FLOAT, RISC_BANK_SIZE);
	case 'v':
		return take_register(operand, RISC_VECTOR, RISC_BANK_SIZE);
	case 'x':
		return take_register(operand, RISC_FLOAT, 2 * RISC_BANK_SIZE);
	default:
		return take_register(operand, RISC_INTEGER, RISC_BANK_SIZE);
	}
}

static bool conform_operand(struct risc_instruction *instruction, const struct risc_syntax *syntax,
			    const char *form, unsigned position)
{
	struct risc_operand *operand = &instruction->operands[position];
	struct risc_operand zero = { .kind = RISC_REGISTER, .size = instruction->operands[0].size };

	switch (form[position]) {
	case '.':
		return operand->kind != RISC_ABSENT;
	case 'n':
		return operand->kind == RISC_NUMBER;
	case 'm':
		return operand->kind == RISC_MEMORY;
	case 'i':
		return join_indexed(instruction, position);
	case '0':
		return insert_operand(instruction, position, zero);
	case '=':
		if (instruction->compressed && instruction->count < strlen(form))
			return insert_operand(instruction, position, operand[-1]);
		return operand->kind == RISC_REGISTER;
	default:
		if (syntax->bare_registers)
			return conform_bare(operand, form[position]);
		return operand->kind == RISC_REGISTER &&
		       (form[position] == 'a' ||
			(form[position] == 'r') == (operand->reg < RISC_FLOAT));
	}
}

bool risc_conform(struct risc_instruction *instruction, const struct risc_syntax *syntax,
		  const char *form)
{
	for (unsigned position = 0; form[position]; position++)
		if (!conform_operand(instruction, syntax, form, position))
			return false;
	return true;
}

bool risc_parse_target(const struct risc_operand *operand, uint64_t *target)
{
	if (!operand->text.length)
		return false;

	struct scan scan = scan_of(operand->text);

	return scan_hex(&scan, target) && scan_done(&scan);
}
