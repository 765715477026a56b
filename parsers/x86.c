/* What both x86 syntaxes share: prefixes, the list of operands, branch targets and comments. */
#include "base/lookup.h"
#include "parsers/x86_operand.h"

static const struct prefix {
	const char *names;
	uint8_t modifiers;
} prefixes[] = {
	{ "lock", X86_LOCK },
	{ "rep repe repz repne repnz", X86_REPEAT },
	/* A segment that takes effect is printed in the operand. */
	{ "cs ds es fs gs ss addr32 data16 bnd notrack xacquire xrelease", 0 },
	{ "rex rex64 rex.B rex.X rex.XB rex.R rex.RB rex.RX rex.RXB rex.W rex.WB rex.WX rex.WXB "
	  "rex.WR rex.WRB rex.WRX rex.WRXB",
	  0 },
};

/* {prefix | '{' encoding '}'} [mnemonic [.s] [,pt | ,pn]] */
static bool scan_mnemonic(struct scan *scan, struct x86_instruction *parsed)
{
	static struct lookup lookup = LOOKUP_OF(prefixes);
	const struct prefix *prefix;

	do {
		scan_blanks(scan);
		while (scan_peek(scan) == '{' && scan_past(scan, '}'))
			scan_blanks(scan);
		parsed->mnemonic = scan_word(scan);
		prefix = lookup_find(&lookup, parsed->mnemonic);
		parsed->modifiers |= prefix ? prefix->modifiers : 0;
	} while (prefix);
	/* With -M suffix, GNU marks the rarer of two encodings. */
	if (parsed->mnemonic.length > 2 && memcmp(scan->at - 2, ".s", 2) == 0)
		parsed->mnemonic.length -= 2;
	if (scan_char(scan, ','))
		scan_word(scan);
	scan_blanks(scan);
	return parsed->mnemonic.length ? is_letter(*parsed->mnemonic.start) : scan_done(scan);
}

static bool at_end_of_word(const struct scan *scan)
{
	return scan_done(scan) || *scan->at == ' ' || *scan->at == '\t';
}

static bool is_branch(struct span mnemonic)
{
	return span_starts_with(mnemonic, "j") || span_starts_with(mnemonic, "call") ||
	       span_starts_with(mnemonic, "loop") || span_starts_with(mnemonic, "xbegin");
}

/* Only the mnemonic tells a target from an immediate or an absolute address. */
static bool scan_target(struct scan *scan, struct x86_instruction *parsed)
{
	struct scan ahead = *scan;
	uint64_t target;

	if (scan_peek(scan) == '<')
		parsed->operands[0] = (struct x86_operand){ .kind = X86_SYMBOL_TARGET };
	else if (scan_hex(&ahead, &target) && at_end_of_word(&ahead))
		parsed->operands[0] =
			(struct x86_operand){ .kind = X86_TARGET, .value = (int64_t)target };
	else
		return false;
	parsed->operand_count = 1;
	*scan = ahead;
	return true;
}

/* Any of {%k1}, {z}, {1to16} and {rn-sae}, and the blanks around them. */
static void scan_decorations(struct scan *scan, struct x86_instruction *parsed)
{
	for (scan_blanks(scan); scan_char(scan, '{'); scan_blanks(scan)) {
		uint64_t copies;

		scan_char(scan, '%');
		if (scan_char(scan, 'k')) {
			parsed->modifiers |= X86_MASKED;
		} else if (scan_text(scan, "1to") && scan_digits(scan, 10, &copies)) {
			parsed->modifiers |= X86_BROADCAST;
			parsed->copies = (uint8_t)copies;
		}
		scan_past(scan, '}');
	}
}

static bool scan_operand(struct scan *scan, enum syntax syntax, struct x86_instruction *parsed)
{
	if (parsed->operand_count == X86_OPERAND_LIMIT)
		return false;

	struct x86_operand *operand = &parsed->operands[parsed->operand_count++];

	*operand = (struct x86_operand){ 0 };
	return syntax == SYNTAX_INTEL ? x86_scan_intel_operand(scan, operand, &parsed->modifiers)
				      : x86_scan_att_operand(scan, operand);
}

static bool scan_operands(struct scan *scan, enum syntax syntax, struct x86_instruction *parsed)
{
	if (scan_done(scan) || scan_peek(scan) == '#')
		return true;
	do {
		scan_blanks(scan);
		/* A rounding mode may stand alone between commas. */
		if (scan_peek(scan) != '{' && !scan_operand(scan, syntax, parsed))
			return false;
		if (!at_end_of_word(scan) && *scan->at != ',' && *scan->at != '{')
			return false;
		scan_decorations(scan, parsed);
	} while (scan_char(scan, ','));
	return true;
}

static void put_destination_first(struct x86_instruction *parsed)
{
	/* The two immediates of `enter` have the same order in both syntaxes. */
	if (parsed->operand_count < 2 || span_starts_with(parsed->mnemonic, "enter"))
		return;
	for (unsigned low = 0, high = parsed->operand_count - 1u; low < high; low++, high--) {
		struct x86_operand operand = parsed->operands[low];

		parsed->operands[low] = parsed->operands[high];
		parsed->operands[high] = operand;
	}
}

bool x86_parse(struct span text, enum syntax syntax, struct x86_instruction *parsed)
{
	struct scan scan = scan_of(text);

	parsed->modifiers = parsed->copies = parsed->operand_count = 0;
	if (!scan_mnemonic(&scan, parsed))
		return false;
	if (!(is_branch(parsed->mnemonic) && scan_target(&scan, parsed)) &&
	    !scan_operands(&scan, syntax, parsed))
		return false;
	if (syntax != SYNTAX_INTEL)
		put_destination_first(parsed);
	parsed->rest = span_between(scan.at, scan.end);
	return true;
}

bool x86_commented_address(const struct x86_instruction *parsed, uint64_t *address)
{
	struct scan scan = scan_of(parsed->rest);

	if (!scan_char(&scan, '#'))
		return false;
	scan_blanks(&scan);
	return scan_hex(&scan, address) && at_end_of_word(&scan);
}
