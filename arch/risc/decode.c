/* From text to the handler of a mnemonic, and the addresses that the text does not give. */
#include <sys/param.h>

#include "arch/risc/risc.h"

static void run_handler(struct risc_decoder *decoder, void (*handler)(struct risc_decoder *))
{
	struct risc_operand *operands = decoder->text.operands;

	if (decoder->port->amend)
		decoder->port->amend(decoder);
	if (decoder->opcode->traits & RISC_REVERSED) {
		struct risc_operand first = operands[1];

		operands[1] = operands[2];
		operands[2] = first;
	}
	decoder->size = decoder->opcode->size ? decoder->opcode->size : operands[0].size;
	handler(decoder);
}

void risc_decode(const struct risc_port *port, const struct decode_input *input,
		 struct effects *out)
{
	static const struct risc_opcode unlisted = { 0 };
	struct scan scan = scan_of(input->instruction->text);
	struct risc_decoder decoder; /* Too large to clear for every nop. */

	decoder.port = port;
	decoder.input = input;
	decoder.out = out;
	if (!risc_parse_mnemonic(&scan, &decoder.text)) {
		port->undecoded(&decoder);
		return;
	}

	const struct risc_opcode *opcode = lookup_find(port->opcodes, decoder.text.mnemonic);
	struct scan operands = scan;

	if (opcode && !opcode->handler)
		return;
	if (opcode && risc_parse_operands(&operands, port->syntax, &decoder.text) &&
	    risc_conform(&decoder.text, port->syntax, opcode->form)) {
		decoder.opcode = opcode;
		run_handler(&decoder, opcode->handler);
		return;
	}
	/* Conforming may have changed the operands, so they are read afresh. */
	decoder.opcode = &unlisted;
	run_handler(&decoder, risc_parse_operands(&scan, port->syntax, &decoder.text)
				      ? port->other
				      : risc_unknown);
}

struct risc_relocation risc_relocation(const struct risc_relocations *table, uint32_t type)
{
	return type < table->count ? table->by_type[type] : (struct risc_relocation){ 0 };
}

static struct address unknown_address(struct risc_decoder *decoder)
{
	emit_clobber(decoder->out, REG_TEMP2);
	return (struct address){ .base = REG_TEMP2 };
}

static struct address apply(struct risc_decoder *decoder, const struct relocation *relocation,
			    struct risc_relocation kind, reg_t base)
{
	int64_t address = wrapping_sum(relocation->symbol, relocation->addend);

	switch (kind.fixup) {
	case FIXUP_ADDRESS:
		if (kind.use >= RELOCATION_GOT_ADDRESS)
			address = (int64_t)relocation->got_entry;
		return (struct address){ .base = REG_IMAGE, .offset = address };
	case FIXUP_NO_OFFSET:
		return (struct address){ .base = base };
	case FIXUP_THREAD_OFFSET:
		emit_add(decoder->out, REG_TEMP2, REG_IMAGE, address, 8);
		return (struct address){ .base = base, .index = REG_TEMP2, .scale = 1 };
	case FIXUP_MODULE_OFFSET:
		address = wrapping_sum(relocation->module_offset, relocation->addend);
		return (struct address){ .base = base, .offset = address };
	default:
		return unknown_address(decoder);
	}
}

struct address risc_relocate(struct risc_decoder *decoder, struct address printed)
{
	for (size_t i = 0; i < decoder->input->relocation_count; i++) {
		const struct relocation *relocation = &decoder->input->relocations[i];
		struct risc_relocation kind =
			risc_relocation(decoder->port->relocations, relocation->type);

		if (kind.fixup != FIXUP_MARKER)
			return apply(decoder, relocation, kind, printed.base);
	}
	return printed;
}

struct address risc_target(struct risc_decoder *decoder)
{
	const struct decode_input *input = decoder->input;
	const struct risc_instruction *text = &decoder->text;
	struct address target = risc_relocate(decoder, (struct address){ 0 });
	uint64_t number;

	if (target.base)
		return target;
	if (text->count && risc_parse_target(&text->operands[text->count - 1], &number))
		number += (uint64_t)input->instruction->target_bias;
	else if (input->bytes && input->byte_count)
		number = decoder->port->encoded_target(
			risc_word(input->bytes, input->byte_count, 0), input->instruction->address);
	else
		return unknown_address(decoder);
	return (struct address){ .base = REG_IMAGE, .offset = (int64_t)number };
}

uint32_t risc_word(const uint8_t *bytes, size_t size, size_t index)
{
	size_t start = index * sizeof(uint32_t);

	if (start >= size)
		return 0;
	/* A compressed instruction may be the last two bytes. */
	return (uint32_t)read_number(bytes + start, MIN(size - start, sizeof(uint32_t)));
}
