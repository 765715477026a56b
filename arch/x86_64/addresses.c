/* What displacements, immediates and branch targets stand for, once rip and relocations are in. */
#include <elf.h>

#include "arch/x86_64/decoder.h"

/* The value of rip in a memory operand: where the instruction ends. */
static bool find_rip(const struct decoder *decoder, int64_t displacement, uint64_t *rip)
{
	const struct instruction *instruction = decoder->input->instruction;
	unsigned length = instruction->length;
	uint64_t commented;

	if (!length && x86_commented_address(&decoder->text, &commented)) {
		*rip = commented + (uint64_t)instruction->target_bias - (uint64_t)displacement;
		return true;
	}
	if (!length)
		length = x86_rip_relative_length(decoder, displacement);
	*rip = instruction->address + length;
	return length > 0;
}

/* An immediate comes last in an instruction, and a displacement before it. */
static bool covers_immediate(const struct decoder *decoder, const struct relocation *relocation)
{
	const struct instruction *instruction = decoder->input->instruction;

	if (!decoder->immediate || !decoder->memory)
		return decoder->immediate;
	return relocation->address + FIELD_SIZE == instruction_end(instruction);
}

static const struct relocation *find_relocation(const struct decoder *decoder, bool of_immediate)
{
	const struct decode_input *input = decoder->input;

	for (size_t i = 0; i < input->relocation_count; i++) {
		const struct relocation *relocation = &input->relocations[i];

		if (relocation->type != R_X86_64_NONE &&
		    relocation->type != R_X86_64_TLSDESC_CALL &&
		    covers_immediate(decoder, relocation) == of_immediate)
			return relocation;
	}
	return NULL;
}

static struct address in_image(uint64_t address, int64_t addend)
{
	return (struct address){ .base = REG_IMAGE, .offset = wrapping_sum(address, addend) };
}

static struct address unknown_value(struct decoder *decoder, reg_t temporary)
{
	emit_clobber(decoder->out, temporary);
	return (struct address){ .base = temporary };
}

/* The value of a relocated field that is not relative to rip. */
static struct address absolute_value(struct decoder *decoder, const struct relocation *relocation,
				     reg_t temporary)
{
	switch (relocation->type) {
	case R_X86_64_32:
	case R_X86_64_32S:
	case R_X86_64_64:
	case R_X86_64_TPOFF32:
	case R_X86_64_TPOFF64:
		return in_image(relocation->symbol, relocation->addend);
	case R_X86_64_DTPOFF32:
	case R_X86_64_DTPOFF64:
		return (struct address){ .offset = wrapping_sum(relocation->module_offset,
								relocation->addend) };
	/* The larger code models count from the GOT, which may as well lie at 0. */
	case R_X86_64_GOTPC64:
		return (struct address){ .offset = wrapping_difference(relocation->addend,
								       relocation->address) };
	case R_X86_64_GOTOFF64:
	case R_X86_64_PLTOFF64:
		return (struct address){ .offset = wrapping_sum(relocation->symbol,
								relocation->addend) };
	case R_X86_64_GOT64:
		return (struct address){ .offset = wrapping_sum(relocation->got_entry,
								relocation->addend) };
	default:
		return unknown_value(decoder, temporary);
	}
}

static struct address rip_relative_value(struct decoder *decoder, int64_t displacement,
					 const struct relocation *relocation)
{
	uint64_t rip;

	if (!find_rip(decoder, displacement, &rip))
		return unknown_value(decoder, ADDRESS_PART);
	if (!relocation) {
		const struct instruction *instruction = decoder->input->instruction;
		uint64_t listed = rip - (uint64_t)instruction->target_bias + (uint64_t)displacement;

		return in_image(instruction_locate(instruction, listed), 0);
	}

	/* The addend makes up for the distance from the field to the end of the instruction. */
	int64_t addend = wrapping_sum(relocation->addend, rip - relocation->address);

	if (relocation->type == R_X86_64_GOTPC32)
		return in_image(0, addend);
	switch (x86_relocation_use(relocation->type)) {
	case RELOCATION_PC_32:
		return in_image(relocation->symbol, addend);
	case RELOCATION_GOT_ADDRESS:
	case RELOCATION_GOT_THREAD_OFFSET:
	case RELOCATION_GOT_TLS_INDEX:
	case RELOCATION_GOT_TLS_MODULE:
	case RELOCATION_GOT_TLS_DESCRIPTOR:
		return in_image(relocation->got_entry, addend);
	default:
		return unknown_value(decoder, ADDRESS_PART);
	}
}

/* Adds an unscaled register to an address, which has room for two. */
static void add_register(struct decoder *decoder, struct address *address, reg_t reg)
{
	if (!address->base) {
		address->base = reg;
	} else if (!address->index) {
		address->index = reg;
		address->scale = 1;
	} else {
		emit_sum(decoder->out, ADDRESS_PART, (struct address){ address->base, reg, 1, 0 },
			 8);
		address->base = ADDRESS_PART;
	}
}

/* The address without its segment, as `lea` yields it. */
struct address x86_effective_address(struct decoder *decoder, const struct x86_operand *memory)
{
	const struct relocation *relocation = find_relocation(decoder, false);
	struct address address = { .offset = memory->value };

	if (memory->reg.kind == X86_INSTRUCTION_POINTER)
		return rip_relative_value(decoder, memory->value, relocation);
	if (relocation)
		address = absolute_value(decoder, relocation, ADDRESS_PART);
	address.scale = memory->scale;
	if (memory->index.kind == X86_GENERAL)
		address.index = RAX + memory->index.number;
	else if (memory->index.kind == X86_VECTOR)
		address.index = unknown_value(decoder, SECOND_VALUE).base;
	if (memory->reg.kind != X86_GENERAL)
		return address;
	/* (%rax,%rax,2) is an index times three, with no pointer in it. */
	if (address.index == RAX + memory->reg.number)
		address.scale++;
	else
		add_register(decoder, &address, RAX + memory->reg.number);
	return address;
}

struct address x86_segmented_address(struct decoder *decoder, const struct x86_operand *memory)
{
	struct address address = x86_effective_address(decoder, memory);

	if (memory->segment.number == X86_SEGMENT_FS)
		add_register(decoder, &address, FS_BASE);
	else if (memory->segment.number == X86_SEGMENT_GS)
		add_register(decoder, &address, GS_BASE);
	return address;
}

bool x86_immediate_is_relocated(const struct decoder *decoder)
{
	return find_relocation(decoder, true);
}

/* A plain number comes cut to the size of the operation, since dialects extend it differently. */
struct address x86_immediate(struct decoder *decoder, reg_t temporary)
{
	const struct relocation *relocation = find_relocation(decoder, true);
	uint64_t number = (uint64_t)decoder->immediate->value & mask_of_bytes(decoder->size);

	if (relocation)
		return absolute_value(decoder, relocation, temporary);
	return (struct address){ .offset = (int64_t)number };
}

bool x86_branch_target(const struct decoder *decoder, uint64_t *target)
{
	const struct relocation *relocation = find_relocation(decoder, false);

	if (relocation) {
		*target = relocation->symbol + (uint64_t)relocation->addend + FIELD_SIZE;
		return x86_relocation_use(relocation->type) == RELOCATION_PC_32;
	}
	if (decoder->first->kind == X86_SYMBOL_TARGET)
		return x86_encoded_target(decoder->input, target);
	*target = (uint64_t)decoder->first->value +
		  (uint64_t)decoder->input->instruction->target_bias;
	return true;
}
