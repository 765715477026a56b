/* The parts of the x86 parser. Each reads one thing at the cursor and moves past it. */
#pragma once

#include "parsers/scan.h"
#include "parsers/x86.h"

/* A register's name, without the % of AT&T syntax. */
bool x86_scan_register(struct scan *scan, struct x86_register *reg);

/* These fill a zeroed operand. After a failure the cursor may be anywhere. */
bool x86_scan_att_operand(struct scan *scan, struct x86_operand *operand);
bool x86_scan_intel_operand(struct scan *scan, struct x86_operand *operand, uint8_t *modifiers);

static inline bool x86_scan_scale(struct scan *scan, struct x86_operand *operand)
{
	unsigned scale = digit_value(scan_peek(scan));

	if (scale != 1 && scale != 2 && scale != 4 && scale != 8)
		return false;
	operand->scale = (uint8_t)scale;
	scan->at++;
	return true;
}
