/* An operand in Intel syntax. */
#include "base/lookup.h"
#include "parsers/x86_operand.h"

static const struct size_name {
	const char *names;
	uint8_t size;
} size_names[] = {
	{ "BYTE byte", 1 },
	{ "WORD word", 2 },
	{ "DWORD dword", 4 },
	{ "FWORD fword", 6 },
	{ "QWORD qword", 8 },
	{ "TBYTE tbyte", 10 },
	{ "OWORD XMMWORD xmmword", 16 },
	{ "YMMWORD ymmword", 32 },
	{ "ZMMWORD zmmword", 64 },
};

/* size (PTR | BCST) */
static bool scan_size(struct scan *scan, struct x86_operand *operand, uint8_t *modifiers)
{
	static struct lookup lookup = LOOKUP_OF(size_names);
	const struct size_name *found = lookup_find(&lookup, scan_word(scan));

	if (!found)
		return false;
	operand->size = found->size;
	scan_blanks(scan);
	if (scan_text(scan, "BCST"))
		*modifiers |= X86_BROADCAST;
	else if (!scan_text(scan, "PTR") && !scan_text(scan, "ptr"))
		return false;
	scan_blanks(scan);
	return true;
}

/* base | index | index*scale | scale*index | displacement */
static bool scan_term(struct scan *scan, struct x86_operand *operand)
{
	struct x86_register reg;

	if (scan->end - scan->at > 1 && scan->at[1] == '*')
		return x86_scan_scale(scan, operand) && scan_char(scan, '*') &&
		       x86_scan_register(scan, &operand->index);
	if (scan_number(scan, &operand->value))
		return true;
	if (!x86_scan_register(scan, &reg))
		return false;
	if (scan_peek(scan) != '*' && !operand->reg.kind && reg.kind != X86_VECTOR) {
		operand->reg = reg;
		return true;
	}
	operand->index = reg;
	operand->scale = 1;
	return !scan_char(scan, '*') || x86_scan_scale(scan, operand);
}

/* displacement | '[' term {+ term} [- displacement] ']' */
static bool scan_memory(struct scan *scan, struct x86_operand *operand)
{
	operand->kind = X86_MEMORY;
	if (!scan_char(scan, '['))
		return scan_number(scan, &operand->value);
	do {
		scan_blanks(scan);
		if (!scan_term(scan, operand))
			return false;
		scan_blanks(scan);
	} while (scan_char(scan, '+'));
	if (scan_char(scan, '-')) {
		scan_blanks(scan);
		if (!scan_number(scan, &operand->value))
			return false;
		operand->value = (int64_t)(0 - (uint64_t)operand->value);
	}
	return scan_char(scan, ']');
}

/* immediate | register | [size] [segment:] memory */
bool x86_scan_intel_operand(struct scan *scan, struct x86_operand *operand, uint8_t *modifiers)
{
	struct x86_register reg = { 0 };

	if (scan_number(scan, &operand->value)) {
		operand->kind = X86_IMMEDIATE;
		return true;
	}
	if (x86_scan_register(scan, &reg)) {
		if (scan_peek(scan) != ':') {
			operand->reg = reg;
			operand->size = reg.size;
			return true;
		}
	} else if (scan_peek(scan) != '[') {
		if (!scan_size(scan, operand, modifiers))
			return false;
		x86_scan_register(scan, &reg);
	}
	if (reg.kind && (reg.kind != X86_SEGMENT || !scan_char(scan, ':')))
		return false;
	operand->segment = reg;
	return scan_memory(scan, operand);
}
