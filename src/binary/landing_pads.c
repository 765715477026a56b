/*
 * Where calls unwind to. A function's entry in .eh_frame points to its language-specific data
 * area (LSDA), whose call-site table C++ and Rust write alike.
 */
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdlib.h>

#include "binary/internal.h"

enum {
	FORMAT_MASK = 0x0f,
	BASE_MASK = 0x70,
	LEB128_MORE = 0x80,
	LEB128_SIGN = 0x40,
	LEB128_BITS = 7,
};

/* Reading past the end, or an encoding that compilers do not use, sets `failed`. */
struct cursor {
	const uint8_t *at, *end;
	uint64_t address; /* of `at` */
	bool failed;
};

/* What a CIE says of the pointers in its FDEs. */
struct encodings {
	uint8_t code, lsda;
};

static uint64_t read_fixed(struct cursor *cursor, unsigned size)
{
	cursor->failed |= (size_t)(cursor->end - cursor->at) < size;
	if (cursor->failed)
		return 0;
	cursor->at += size;
	cursor->address += size;
	return read_number(cursor->at - size, size);
}

static uint64_t read_leb128(struct cursor *cursor, bool is_signed)
{
	uint64_t number = 0;

	for (unsigned shift = 0; shift < 64; shift += LEB128_BITS) {
		uint64_t byte = read_fixed(cursor, 1);

		number |= (byte & (LEB128_MORE - 1)) << shift;
		if (!(byte & LEB128_MORE))
			return is_signed && byte & LEB128_SIGN
				       ? number - ((uint64_t)LEB128_MORE << shift)
				       : number;
	}
	cursor->failed = true;
	return 0;
}

static uint64_t read_value(struct cursor *cursor, uint8_t encoding)
{
	switch (encoding & FORMAT_MASK) {
	case DW_EH_PE_uleb128:
		return read_leb128(cursor, false);
	case DW_EH_PE_sleb128:
		return read_leb128(cursor, true);
	case DW_EH_PE_udata2:
		return read_fixed(cursor, 2);
	case DW_EH_PE_sdata2:
		return (uint64_t)(int16_t)read_fixed(cursor, 2);
	case DW_EH_PE_udata4:
		return read_fixed(cursor, 4);
	case DW_EH_PE_sdata4:
		return (uint64_t)(int32_t)read_fixed(cursor, 4);
	case DW_EH_PE_absptr:
	case DW_EH_PE_udata8:
	case DW_EH_PE_sdata8:
		return read_fixed(cursor, 8);
	default:
		cursor->failed = true;
		return 0;
	}
}

static uint64_t read_pointer(struct cursor *cursor, uint8_t encoding)
{
	uint64_t field = cursor->address, value = read_value(cursor, encoding);

	if (value && (encoding & BASE_MASK) == DW_EH_PE_pcrel)
		return field + value;
	cursor->failed |= value && encoding & BASE_MASK;
	return value;
}

static struct encodings read_encodings(const Dwarf_CIE *cie)
{
	static const struct encodings none = { .lsda = DW_EH_PE_omit };
	struct encodings encodings = none;

	if (cie->augmentation[0] != 'z' || !cie->augmentation_data)
		return none;

	struct cursor cursor = { .at = cie->augmentation_data,
				 .end = cie->augmentation_data + cie->augmentation_data_size };

	for (const char *letter = cie->augmentation + 1; *letter; letter++) {
		if (*letter == 'L')
			encodings.lsda = (uint8_t)read_fixed(&cursor, 1);
		else if (*letter == 'R')
			encodings.code = (uint8_t)read_fixed(&cursor, 1);
		else if (*letter == 'P')
			read_value(&cursor, (uint8_t)read_fixed(&cursor, 1));
	}
	return cursor.failed ? none : encodings;
}

static void add_call_sites(struct binary *binary, struct cursor table, uint8_t encoding,
			   uint64_t function, uint64_t pad_base)
{
	while (table.at < table.end) {
		uint64_t start = read_value(&table, encoding), size = read_value(&table, encoding);
		uint64_t pad = read_value(&table, encoding);

		read_leb128(&table, false); /* the action */
		if (table.failed || size > UINT32_MAX)
			return;
		if (pad)
			*LIST_PUSH(&binary->hints) =
				(struct hint){ function + start, pad_base + pad, (uint32_t)size,
					       HINT_LANDING_PAD };
	}
}

/* `budget` is how many more bytes of tables can be real: no two functions share one. */
static void add_lsda(struct binary *binary, uint64_t function, uint64_t address, size_t *budget)
{
	size_t room;
	const uint8_t *bytes = bytes_at(binary, address, &room);

	if (!bytes)
		return;

	struct cursor header = { bytes, bytes + room, address, false };
	uint8_t base_encoding = (uint8_t)read_fixed(&header, 1);
	bool has_base = base_encoding != DW_EH_PE_omit;
	uint64_t pad_base = has_base ? read_pointer(&header, base_encoding) : function;

	if (read_fixed(&header, 1) != DW_EH_PE_omit)
		read_leb128(&header, false); /* the offset of the type table */

	uint8_t encoding = (uint8_t)read_fixed(&header, 1);
	uint64_t size = read_leb128(&header, false);

	/* The header is read unrelocated. */
	if (header.failed || size > *budget || (has_base && binary->traits.relocatable))
		return;
	*budget -= size;

	uint8_t *table = relocated_copy(binary, header.address, size);

	if (table)
		add_call_sites(binary,
			       (struct cursor){ table, table + size, header.address, false },
			       encoding, function, pad_base);
	free(table);
}

static void add_fde(struct binary *binary, struct cursor fde, struct encodings encodings,
		    size_t *budget)
{
	if (encodings.lsda == DW_EH_PE_omit)
		return;

	uint64_t function = read_pointer(&fde, encodings.code);

	read_value(&fde, encodings.code); /* the function's size */
	read_leb128(&fde, false);         /* that of the augmentation */

	uint64_t lsda = read_pointer(&fde, encodings.lsda);

	if (lsda && !fde.failed)
		add_lsda(binary, function, lsda, budget);
}

static void add_frames(struct binary *binary, Elf_Data *frames, uint64_t address)
{
	const unsigned char *ident = binary->file->header.e_ident;
	Dwarf_Off offset = 0, next, cie_offset = UINT64_MAX, ignored;
	struct encodings encodings = { 0 };
	size_t budget = binary->file->size;
	Dwarf_CFI_Entry entry, cie;

	for (; dwarf_next_cfi(ident, frames, true, offset, &next, &entry) == 0 && next > offset;
	     offset = next) {
		if (dwarf_cfi_cie_p(&entry))
			continue;
		if (entry.fde.CIE_pointer != cie_offset) {
			if (entry.fde.CIE_pointer >= offset ||
			    dwarf_next_cfi(ident, frames, true, entry.fde.CIE_pointer, &ignored,
					   &cie) ||
			    !dwarf_cfi_cie_p(&cie))
				continue;
			cie_offset = entry.fde.CIE_pointer;
			encodings = read_encodings(&cie.cie);
		}
		size_t start = (size_t)(entry.fde.start - (const uint8_t *)frames->d_buf);

		add_fde(binary,
			(struct cursor){ entry.fde.start, entry.fde.end, address + start, false },
			encodings, &budget);
	}
}

static bool has_exception_tables(const struct binary *binary)
{
	for (size_t i = 0; i < binary->sections.count; i++)
		if (text_starts_with(binary->sections.items[i].name, ".gcc_except_table"))
			return true;
	return false;
}

void add_landing_pads(struct binary *binary)
{
	const struct section *section = section_named(binary, ".eh_frame");

	if (!section || !has_exception_tables(binary))
		return;

	Elf_Data frames = { .d_buf = relocated_copy(binary, section->address, section->size),
			    .d_size = section->size };

	if (frames.d_buf)
		add_frames(binary, &frames, section->address);
	free(frames.d_buf);
}
