/* Effects as short text, for tests to compare. */
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "arch/arch.h"

static inline const char *register_text(const struct arch *arch, reg_t reg)
{
	static const char *const common[REG_FIRST] = { "_", "image", "frame", "t0", "t1", "t2" };

	return reg < REG_FIRST ? common[reg] : arch->register_names[reg];
}

static inline void print_sum(FILE *out, const struct arch *arch, const struct effect *effect)
{
	const char *plus = effect->a || effect->b ? "+" : "";

	if (effect->a)
		fputs(register_text(arch, effect->a), out);
	if (effect->b)
		fprintf(out, "%s%s*%d", effect->a ? "+" : "", register_text(arch, effect->b),
			effect->scale);
	if (effect->imm < 0)
		fprintf(out, "-%#" PRIx64, -(uint64_t)effect->imm);
	else if (effect->imm || !*plus)
		fprintf(out, "%s%#" PRIx64, plus, (uint64_t)effect->imm);
}

static inline void print_operation(FILE *out, const struct arch *arch, const struct effect *effect)
{
	static const char *const names[] = {
		[EFFECT_ADD] = "add",         [EFFECT_MULTIPLY] = "multiply",
		[EFFECT_BITS] = "bits",       [EFFECT_INSERT] = "insert",
		[EFFECT_COMPUTE] = "compute", [EFFECT_SELECT] = "select",
		[EFFECT_COMPARE] = "compare", [EFFECT_LOAD] = "load",
		[EFFECT_STORE] = "store",     [EFFECT_CALL] = "call",
		[EFFECT_JUMP] = "jump",       [EFFECT_RETURN] = "return",
		[EFFECT_TRAP] = "trap",       [EFFECT_UNKNOWN] = "unknown",
	};
	const char *a = register_text(arch, effect->a);

	fprintf(out, "%s%.0u(", names[effect->kind], effect->size);
	if (effect->kind == EFFECT_BITS)
		fprintf(out, "%s>>%u&%#" PRIx64, a, effect->shift, effect->mask);
	else if (effect->kind == EFFECT_INSERT)
		fprintf(out, "%s,%#" PRIx64 ",%#" PRIx64, a, effect->mask, (uint64_t)effect->imm);
	else if (effect->b && !effect->scale)
		fprintf(out, "%s,%s", a, register_text(arch, effect->b));
	else if (effect->a || effect->b || effect->imm || effect->kind == EFFECT_ADD)
		print_sum(out, arch, effect);
	if (effect->src)
		fprintf(out, ",%s", register_text(arch, effect->src));
	fputc(')', out);
}

/* As in `t0=load4(rdi+0x8) atomic; compare4(t0+0x1)`. */
static inline void print_effects(FILE *out, const struct arch *arch, const struct effects *effects)
{
	static const char *const flags[] = { "signed", "unknown",  "bitwise", "conditional",
					     "atomic", "implicit", "float",   "repeated" };

	for (unsigned i = 0; i < effects->count; i++) {
		const struct effect *effect = &effects->items[i];

		fputs(i ? "; " : "", out);
		if (effect->dst)
			fprintf(out, "%s=", register_text(arch, effect->dst));
		print_operation(out, arch, effect);
		for (unsigned bit = 0; bit < 8; bit++)
			if (effect->flags & 1 << bit)
				fprintf(out, " %s", flags[bit]);
		if (effect->count)
			fprintf(out, " %s", register_text(arch, effect->count));
		if (effect->operand)
			fprintf(out, " #%u", effect->operand);
	}
}
