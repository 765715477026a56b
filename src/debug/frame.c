/* Reads call frame information. */
#include <stdlib.h>

#include "debug/reader.h"

static Dwarf_Frame *frame_at(struct debug_reader *reader, uint64_t address)
{
	struct dwarf_source *source = &reader->frames;
	Dwarf_Frame *frame;

	if (!source->dwarf && !dwarf_source_open(reader->info->binary, source))
		return NULL;
	if (dwarf_cfi_addrframe(source->eh_frame, address, &frame) == 0 ||
	    dwarf_cfi_addrframe(source->debug_frame, address, &frame) == 0)
		return frame;
	return NULL;
}

/* Whether a register is saved at an offset from the canonical frame address. */
static bool saved_at(Dwarf_Frame *frame, int number, int64_t *offset)
{
	Dwarf_Op room[3], *ops;
	size_t count;

	if (dwarf_frame_register(frame, number, room, &ops, &count) != 0 || count < 1 ||
	    count > 2 || ops[0].atom != DW_OP_call_frame_cfa)
		return false;
	*offset = count == 2 ? (int64_t)ops[1].number : 0;
	return (count == 1 || ops[1].atom == DW_OP_plus_uconst) && *offset == (int32_t)*offset;
}

static bool read_rule(const struct arch *arch, Dwarf_Frame *frame, struct frame_rule *rule)
{
	Dwarf_Op *ops;
	size_t count;

	if (dwarf_frame_cfa(frame, &ops, &count) != 0 || count != 1 || ops->atom != DW_OP_bregx)
		return false;
	rule->reg = register_numbered(arch, ops->number);
	rule->offset = (int64_t)ops->number2;
	rule->saved_count = 0;
	for (unsigned number = 0; number < arch->abi_register_count; number++) {
		int64_t offset;

		if (arch->abi_registers[number] == REG_NONE ||
		    rule->saved_count == COUNT_OF(rule->saved) ||
		    !saved_at(frame, (int)number, &offset))
			continue;
		rule->saved[rule->saved_count].reg = arch->abi_registers[number];
		rule->saved[rule->saved_count++].offset = (int32_t)offset;
	}
	return rule->reg != REG_NONE;
}

bool debug_frame_rule(struct debug_reader *reader, uint64_t address, struct frame_rule *rule)
{
	Dwarf_Frame *frame = frame_at(reader, address);
	bool found = frame && read_rule(reader->info->arch, frame, rule);

	free(frame);
	return found;
}
