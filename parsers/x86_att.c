/* An operand in AT&T syntax. */
#include "parsers/x86_operand.h"

static bool scan_register(struct scan *scan, struct x86_register *reg)
{
	return scan_char(scan, '%') && x86_scan_register(scan, reg);
}

/* [base] [, index [, scale]] ) */
static bool scan_base_and_index(struct scan *scan, struct x86_operand *operand)
{
	if (scan_peek(scan) != ',' && !scan_register(scan, &operand->reg))
		return false;
	if (scan_char(scan, ',')) {
		operand->scale = 1;
		if (!scan_register(scan, &operand->index))
			return false;
		if (scan_char(scan, ',') && !x86_scan_scale(scan, operand))
			return false;
	}
	return scan_char(scan, ')');
}

/* displacement | [displacement] ( base and index ) */
static bool scan_memory(struct scan *scan, struct x86_operand *operand)
{
	bool displaced = scan_number(scan, &operand->value);

	operand->kind = X86_MEMORY;
	if (!scan_char(scan, '('))
		return displaced;
	if (!scan_base_and_index(scan, operand))
		return false;
	/* No address has a 16-bit base: this is how GNU writes the port in `in (%dx),%al`. */
	if (operand->reg.size == 2) {
		operand->kind = X86_REGISTER;
		operand->size = 2;
	}
	return true;
}

/* [*] ($immediate | register | [segment:] memory) */
bool x86_scan_att_operand(struct scan *scan, struct x86_operand *operand)
{
	struct x86_register reg;

	scan_char(scan, '*');
	if (scan_char(scan, '$')) {
		operand->kind = X86_IMMEDIATE;
		return scan_number(scan, &operand->value);
	}
	if (scan_peek(scan) != '%')
		return scan_memory(scan, operand);
	if (!scan_register(scan, &reg))
		return false;
	if (reg.kind == X86_SEGMENT && scan_char(scan, ':')) {
		operand->segment = reg;
		return scan_memory(scan, operand);
	}
	operand->reg = reg;
	operand->size = reg.size;
	return true;
}
