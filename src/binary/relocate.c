/* Applies relocations to data: to copies for readers of tables, and in place for libdw. */
#include <stdlib.h>

#include "binary/internal.h"

enum operation {
	OPERATION_UNKNOWN,
	OPERATION_SET,
	OPERATION_SET_PC_RELATIVE,
	OPERATION_SET_IFUNC,
	OPERATION_ADD,
	OPERATION_SUBTRACT,
};

enum {
	ULEB128 = 0, /* in place of a number of bits */
	ULEB128_MORE = 0x80,
	ULEB128_BITS = 7,
};

static const struct formula {
	uint8_t operation; /* enum operation */
	uint8_t bits;
} formulas[] = {
	[RELOCATION_ABSOLUTE_6] = { OPERATION_SET, 6 },
	[RELOCATION_ABSOLUTE_8] = { OPERATION_SET, 8 },
	[RELOCATION_ABSOLUTE_16] = { OPERATION_SET, 16 },
	[RELOCATION_ABSOLUTE_32] = { OPERATION_SET, 32 },
	[RELOCATION_ABSOLUTE_64] = { OPERATION_SET, 64 },
	[RELOCATION_ABSOLUTE_ULEB128] = { OPERATION_SET, ULEB128 },
	[RELOCATION_PC_32] = { OPERATION_SET_PC_RELATIVE, 32 },
	[RELOCATION_PC_64] = { OPERATION_SET_PC_RELATIVE, 64 },
	[RELOCATION_ADD_8] = { OPERATION_ADD, 8 },
	[RELOCATION_ADD_16] = { OPERATION_ADD, 16 },
	[RELOCATION_ADD_32] = { OPERATION_ADD, 32 },
	[RELOCATION_ADD_64] = { OPERATION_ADD, 64 },
	[RELOCATION_SUB_6] = { OPERATION_SUBTRACT, 6 },
	[RELOCATION_SUB_8] = { OPERATION_SUBTRACT, 8 },
	[RELOCATION_SUB_16] = { OPERATION_SUBTRACT, 16 },
	[RELOCATION_SUB_32] = { OPERATION_SUBTRACT, 32 },
	[RELOCATION_SUB_64] = { OPERATION_SUBTRACT, 64 },
	[RELOCATION_SUB_ULEB128] = { OPERATION_SUBTRACT, ULEB128 },
	[RELOCATION_RELATIVE] = { OPERATION_SET, 64 },
	[RELOCATION_IFUNC] = { OPERATION_SET_IFUNC, 64 },
};

static struct formula formula_of(const struct binary *binary, uint32_t type)
{
	size_t use = binary->traits.arch->relocation_use(type);

	return use < COUNT_OF(formulas) ? formulas[use] : (struct formula){ 0 };
}

static uint64_t compute(struct formula formula, const struct relocation *relocation, uint64_t old)
{
	uint64_t value = relocation->symbol + (uint64_t)relocation->addend;

	switch (formula.operation) {
	case OPERATION_SET_PC_RELATIVE:
		return value - relocation->address;
	case OPERATION_SET_IFUNC:
		return ifunc_address(value);
	case OPERATION_ADD:
		return old + value;
	case OPERATION_SUBTRACT:
		return old - value;
	default:
		return value;
	}
}

/* The number keeps its length. */
static bool apply_to_uleb128(struct formula formula, const struct relocation *relocation,
			     uint8_t *field, size_t room)
{
	uint64_t number = 0;
	size_t length = 0;

	do {
		if (length == room || length * ULEB128_BITS >= 64)
			return false;
		number |= (uint64_t)(field[length] & ~ULEB128_MORE) << length * ULEB128_BITS;
	} while (field[length++] & ULEB128_MORE);
	number = compute(formula, relocation, number);
	for (size_t i = 0; i < length; i++, number >>= ULEB128_BITS)
		field[i] = (uint8_t)((field[i] & ULEB128_MORE) | (number & (ULEB128_MORE - 1)));
	return true;
}

static bool apply(struct formula formula, const struct relocation *relocation, uint8_t *field,
		  size_t room)
{
	unsigned size = (formula.bits + 7U) / 8;

	if (formula.operation == OPERATION_UNKNOWN || size > room)
		return false;
	if (formula.bits == ULEB128)
		return apply_to_uleb128(formula, relocation, field, room);

	uint64_t old = read_number(field, size), mask = mask_of_bits(formula.bits);
	uint64_t new = htole64((old & ~mask) | (compute(formula, relocation, old) & mask));

	memcpy(field, &new, size);
	return true;
}

/* `copy` holds the file's bytes from `address`. Returns whether every relocation was understood. */
static bool relocate(struct binary *binary, uint8_t *copy, uint64_t address, size_t size)
{
	size_t count;
	const struct relocation *relocations =
		relocations_between(binary, address, address + size, &count);
	bool complete = true;

	for (size_t i = 0; i < count; i++) {
		size_t offset = relocations[i].address - address;

		complete &= apply(formula_of(binary, relocations[i].type), &relocations[i],
				  copy + offset, size - offset);
	}
	return complete;
}

bool binary_read(struct binary *binary, uint64_t address, unsigned size, uint64_t *number)
{
	uint8_t copy[sizeof(*number)];
	size_t room;
	const uint8_t *bytes = bytes_at(binary, address, &room);

	if (!bytes || size > room || size > sizeof(copy))
		return false;
	memcpy(copy, bytes, size);
	if (!relocate(binary, copy, address, size))
		return false;
	*number = read_number(copy, size);
	return true;
}

uint8_t *relocated_copy(struct binary *binary, uint64_t address, uint64_t size)
{
	size_t room;
	const uint8_t *bytes = bytes_at(binary, address, &room);

	if (!bytes || size > room)
		return NULL;

	uint8_t *copy = memcpy(xreallocarray(NULL, size, 1), bytes, size);

	relocate(binary, copy, address, size);
	return copy;
}

static void relocate_in_place(const struct binary *binary, const struct symbol_table *symbols,
			      const struct relocation_section *section)
{
	size_t size;
	uint8_t *bytes = elf_section_entries(section->target, ELF_T_BYTE, &size);

	for (size_t i = 0; i < section->count; i++) {
		const GElf_Rela *entry = &section->entries[i];
		struct relocation relocation = resolve_relocation(binary, symbols, section, entry);
		struct formula formula = formula_of(binary, relocation.type);

		/*
		 * DWARF locates a thread-local variable by its offset in the module's block. The
		 * addend makes up for the bias, except where clang uses a plain relocation.
		 */
		if (in_region(relocation.symbol, THREAD_BASE)) {
			relocation.symbol = formula.operation == OPERATION_SET
						    ? relocation.symbol - THREAD_BASE
						    : (uint64_t)relocation.module_offset;
			formula = formulas[RELOCATION_ABSOLUTE_32];
		}
		if (entry->r_offset < size)
			apply(formula, &relocation, bytes + entry->r_offset,
			      size - entry->r_offset);
	}
}

static void relocate_debug_sections(const struct binary *binary)
{
	const struct elf_file *file = binary->debug_file;
	struct symbol_table symbols =
		file == binary->file ? binary->referenced : symbol_table_read(file, SHT_SYMTAB);

	for (size_t i = 1; i < file->section_count; i++) {
		struct relocation_section section = read_relocations(file, &file->sections[i]);

		if (section.count && section.target && is_debug_section(section.target))
			relocate_in_place(binary, &symbols, &section);
	}
}

/* libdw reads .eh_frame in the mapped file, so the section's own bytes move to a copy. */
static void relocate_eh_frame(struct binary *binary)
{
	const struct elf_section *source = elf_section_named(binary->file, ".eh_frame");
	struct section *section = (struct section *)section_named(binary, ".eh_frame");
	Elf_Data *data = source ? elf_rawdata(source->handle, NULL) : NULL;

	if (!section || !section->bytes || !data || data->d_buf != section->bytes)
		return;
	section->bytes = arena_copy(&binary->arena, section->bytes, section->size);
	relocate(binary, data->d_buf, section->address, section->size);

	GElf_Shdr header = source->header;

	header.sh_addr = section->address;
	gelf_update_shdr(source->handle, &header);
}

void relocate_for_libdw(struct binary *binary)
{
	relocate_debug_sections(binary);
	relocate_eh_frame(binary);
}
