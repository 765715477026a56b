/* The ppc64le instructions that have no counterpart in the other RISC ports. */
#include "arch/ppc64le/ppc64le.h"

static bool conform(struct risc_decoder *decoder, const char *form)
{
	return risc_conform(&decoder->text, decoder->port->syntax, form);
}

/* LLVM does not print the bank of the first operand, so the mnemonic's family has to tell it. */
static const struct family {
	const char *prefix;
	const char *banks; /* the forms that the destination may have; NULL if it writes anything */
} families[] = {
	{ "cr", "" },   { "tw", "" },    { "td", "" },  { "dcb", "" }, { "icb", "" },
	{ "tlb", "" },  { "mtv", "xv" }, { "mt", "" },  { "v", "v" },  { "x", "x" },
	{ "f", "x" },   { "mffs", "x" }, { "b", NULL }, { "l", NULL }, { "st", NULL },
	{ "pl", NULL }, { "pst", NULL }, { "", "rxv" },
};

static void clobber_destination(struct risc_decoder *decoder, const char *banks)
{
	const struct risc_operand *first = &decoder->text.operands[0];
	uint64_t number = (uint64_t)first->number;

	for (; first->kind == RISC_NUMBER && *banks; banks++) {
		reg_t bank = *banks == 'r' ? PPC_R0 : *banks == 'x' ? PPC_F0 : PPC_V0;

		if (number < (*banks == 'x' ? 2 * RISC_BANK_SIZE : RISC_BANK_SIZE))
			emit_clobber(decoder->out, (reg_t)(bank + number));
	}
}

void ppc_other(struct risc_decoder *decoder)
{
	const struct family *family = families;

	while (!span_starts_with(decoder->text.mnemonic, family->prefix))
		family++;
	if (family->banks)
		clobber_destination(decoder, family->banks);
	else
		risc_unknown(decoder);
}

/* A rotation left, and the bits of its result that are kept. */
struct rotation {
	unsigned count;
	uint64_t mask;
};

static struct rotation rotation_of(const struct risc_decoder *decoder)
{
	unsigned top = decoder->size == 4 ? 31 : 63;
	unsigned count = risc_number(decoder, 2) & top, first = risc_number(decoder, 3) & top;
	unsigned last = top;

	switch (decoder->opcode->argument & ~ROTATE_INSERTS) {
	case ROTATE_FIRST_LAST:
		last = risc_number(decoder, 4) & top;
		break;
	case ROTATE_LAST:
		last = first;
		first = 0;
		break;
	case ROTATE_SHIFTED:
		last = top - count;
		break;
	case ROTATE_CLEAR_HIGH:
		first = count;
		count = 0;
		break;
	case ROTATE_CLEAR_LOW:
		last = top - count;
		count = 0;
		break;
	default:
		break;
	}

	uint64_t from_first = mask_of_bits(top + 1 - first);
	uint64_t to_last = mask_of_bytes(decoder->size) & ~mask_of_bits(top - last);

	return (struct rotation){ count,
				  first <= last ? from_first & to_last : from_first | to_last };
}

void ppc_rotate(struct risc_decoder *decoder)
{
	struct rotation rotation = rotation_of(decoder);
	unsigned width = decoder->size * 8;
	uint64_t wrapped = mask_of_bits(rotation.count);
	reg_t dst = risc_reg(decoder, 0), src = risc_reg(decoder, 1);

	if (decoder->opcode->argument & ROTATE_INSERTS) {
		unsigned lowest = (unsigned)__builtin_ctzll(rotation.mask);

		risc_emit_insert(decoder, dst, src, (lowest - rotation.count) % width,
				 rotation.mask);
	} else if (!(rotation.mask & wrapped)) {
		risc_emit_deposit(decoder, dst, src, rotation.count,
				  rotation.mask >> rotation.count);
	} else if (!(rotation.mask & ~wrapped)) {
		risc_emit_extract(decoder, dst, src, width - rotation.count, rotation.mask);
	} else {
		risc_emit_compute(decoder, src, REG_NONE, 0);
	}
}

/* The two that are compared come last, after a condition field and a size that may be missing. */
static void compare(struct risc_decoder *decoder, const char *longest_form)
{
	unsigned count = decoder->text.count;

	if (count > 4 || !conform(decoder, longest_form + 4 - count))
		return;
	if (!decoder->size)
		decoder->size = count == 4 && risc_number(decoder, 1) ? 8 : 4;
	risc_emit_compare(decoder, count - 2);
}

void ppc_compare_registers(struct risc_decoder *decoder)
{
	compare(decoder, decoder->opcode->flags & EFFECT_FLOAT ? "..ff" : "..rr");
}

void ppc_compare_number(struct risc_decoder *decoder)
{
	compare(decoder, "..rn");
}

void ppc_or_vectors(struct risc_decoder *decoder)
{
	if (risc_reg(decoder, 1) == risc_reg(decoder, 2))
		risc_copy(decoder);
	else
		risc_clobber(decoder);
}

/* The one that the opcode's argument names or, without that, the operand at `position`. */
static reg_t special_register(const struct risc_decoder *decoder, unsigned position)
{
	enum {
		SPR_LR = 8,
		SPR_CTR = 9
	};
	int64_t number = risc_number(decoder, position);

	if (decoder->opcode->argument)
		return decoder->opcode->argument;
	return number == SPR_LR ? PPC_LR : number == SPR_CTR ? PPC_CTR : REG_NONE;
}

void ppc_read_special(struct risc_decoder *decoder)
{
	reg_t special = special_register(decoder, 1);

	if (special)
		emit_add(decoder->out, risc_reg(decoder, 0), special, 0, 8);
	else
		risc_clobber(decoder);
}

void ppc_write_special(struct risc_decoder *decoder)
{
	reg_t special = special_register(decoder, 0);

	if (special)
		emit_add(decoder->out, special, risc_reg(decoder, !decoder->opcode->argument), 0,
			 8);
}

static struct address relative(const struct risc_decoder *decoder, uint64_t distance)
{
	int64_t address = wrapping_sum(decoder->input->instruction->address, distance);

	return (struct address){ .base = REG_IMAGE, .offset = address };
}

static void form_relative(struct risc_decoder *decoder, uint64_t distance)
{
	risc_emit_sum(decoder, risc_reg(decoder, 0),
		      risc_relocate(decoder, relative(decoder, distance)));
}

void ppc_add_next_address(struct risc_decoder *decoder)
{
	form_relative(decoder,
		      4 + (uint64_t)sign_extend((uint64_t)risc_number(decoder, 1) << 16, 32));
}

void ppc_prefixed_address(struct risc_decoder *decoder)
{
	form_relative(decoder, (uint64_t)risc_number(decoder, 1));
}

void ppc_prefixed_add(struct risc_decoder *decoder)
{
	if (risc_number(decoder, 3))
		form_relative(decoder, (uint64_t)risc_number(decoder, 2));
	else
		risc_add(decoder);
}

/* GNU prints a pc-relative operand as `8`, and LLVM as `8(0), 1`. */
static void read_prefixed_memory(struct risc_decoder *decoder)
{
	struct risc_operand *memory = &decoder->text.operands[1];

	memory->relative = memory->kind != RISC_MEMORY || risc_number(decoder, 2);
	memory->kind = RISC_MEMORY;
	decoder->text.count = 2;
}

void ppc_prefixed_load(struct risc_decoder *decoder)
{
	read_prefixed_memory(decoder);
	if (decoder->opcode->argument)
		ppc_load_pair(decoder);
	else
		risc_load(decoder);
}

void ppc_prefixed_store(struct risc_decoder *decoder)
{
	read_prefixed_memory(decoder);
	risc_store(decoder);
}

/* It names the even register of two. */
void ppc_load_pair(struct risc_decoder *decoder)
{
	reg_t even = (reg_t)(PPC_R0 + ((risc_reg(decoder, 0) - PPC_R0) & ~1));

	risc_emit_opaque_access(decoder, EFFECT_LOAD, decoder->size);
	risc_emit_clobbers(decoder, REG_RANGE(even, even + 1));
}

static struct address branch_target(struct risc_decoder *decoder, unsigned form)
{
	if (form & (BRANCH_TO_LR | BRANCH_TO_CTR))
		return (struct address){ .base = form & BRANCH_TO_LR ? PPC_LR : PPC_CTR };
	return risc_target(decoder);
}

void ppc_branch(struct risc_decoder *decoder)
{
	enum {
		IGNORES_CONDITION = 0x10,
		KEEPS_CTR = 0x4,
		ALWAYS = IGNORES_CONDITION | KEEPS_CTR
	};
	unsigned form = decoder->opcode->argument;
	bool has_options = form & BRANCH_OPTIONS;
	int64_t options = risc_number(decoder, 0);
	bool conditional = has_options ? (options & ALWAYS) != ALWAYS : decoder->opcode->flags;
	struct address target = branch_target(decoder, form), next = relative(decoder, 4);
	enum effect_kind kind = form & BRANCH_TO_LR ? EFFECT_RETURN : EFFECT_JUMP;

	if (has_options ? !(options & KEEPS_CTR) : form & BRANCH_COUNTS)
		emit_add(decoder->out, PPC_CTR, PPC_CTR, -1, 8);
	/* A call to the next instruction is how code learns its own address. */
	if (form & BRANCH_LINKS && target.base == next.base && target.offset == next.offset) {
		emit_sum(decoder->out, PPC_LR, next, 8);
		return;
	}
	emit_control(decoder->out, form & BRANCH_LINKS ? EFFECT_CALL : kind, target.base,
		     target.offset)
		->flags = conditional ? EFFECT_CONDITIONAL : 0;
}

void ppc_trap_if(struct risc_decoder *decoder)
{
	enum {
		EVERY_CONDITION = 31
	};

	if (risc_number(decoder, 0) == EVERY_CONDITION)
		risc_trap(decoder);
}

void ppc_system_call(struct risc_decoder *decoder)
{
	risc_emit_clobbers(decoder,
			   REG_BIT(PPC_R0) | REG_RANGE(PPC_R0 + 3, PPC_R0 + 12) | REG_BIT(PPC_CTR));
}
