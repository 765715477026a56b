#include "debug/die.h"

enum {
	INHERITANCE_LIMIT = 8,
	/* Languages that are newer than the oldest <dwarf.h> that is supported. */
	LANG_CXX_17 = 0x2a,
	LANG_CXX_20 = 0x2b,
	LANG_C_17 = 0x2c,
	LANG_ASSEMBLY = 0x31,
	LANG_CXX_23 = 0x3a,
	LANG_C_23 = 0x3e,
};

static const uint8_t places[] = {
	[DW_AT_name] = AT_NAME,
	[DW_AT_linkage_name] = AT_LINKAGE_NAME,
	[DW_AT_type] = AT_TYPE,
	[DW_AT_abstract_origin] = AT_ORIGIN,
	[DW_AT_specification] = AT_SPECIFICATION,
	[DW_AT_signature] = AT_SPECIFICATION,
	[DW_AT_declaration] = AT_DECLARATION,
	[DW_AT_external] = AT_EXTERNAL,
	[DW_AT_artificial] = AT_ARTIFICIAL,
	[DW_AT_decl_line] = AT_LINE,
	[DW_AT_location] = AT_LOCATION,
	[DW_AT_data_member_location] = AT_LOCATION,
	[DW_AT_vtable_elem_location] = AT_LOCATION,
	[DW_AT_low_pc] = AT_CODE,
	[DW_AT_ranges] = AT_CODE,
	[DW_AT_byte_size] = AT_BYTE_SIZE,
	[DW_AT_bit_size] = AT_BIT_SIZE,
	[DW_AT_bit_offset] = AT_BIT_OFFSET,
	[DW_AT_data_bit_offset] = AT_DATA_BIT_OFFSET,
	[DW_AT_encoding] = AT_ENCODING,
	[DW_AT_prototyped] = AT_PROTOTYPED,
	[DW_AT_noreturn] = AT_NO_RETURN,
	[DW_AT_calling_convention] = AT_CALLING_CONVENTION,
	[DW_AT_virtuality] = AT_VIRTUALITY,
	[DW_AT_defaulted] = AT_DEFAULTED,
	[DW_AT_deleted] = AT_DELETED,
	[DW_AT_inline] = AT_INLINE,
	[DW_AT_const_value] = AT_CONSTANT,
};

static int keep_attribute(Dwarf_Attribute *value, void *context)
{
	struct attributes *attributes = context;
	unsigned place = AT_OTHER;

	if (value->code < COUNT_OF(places))
		place = places[value->code];
	else if (value->code == DW_AT_MIPS_linkage_name)
		place = AT_LINKAGE_NAME;
	if (place == AT_OTHER || attributes->present & AT_BIT(place))
		return DWARF_CB_OK;
	attributes->present |= AT_BIT(place);
	attributes->values[place] = *value;
	return attributes->wanted & ~attributes->present ? DWARF_CB_OK : DWARF_CB_ABORT;
}

void attributes_read_some(Dwarf_Die *die, struct attributes *attributes, uint32_t wanted)
{
	attributes->present = 0;
	attributes->wanted = wanted;
	dwarf_getattrs(die, keep_attribute, attributes, 0);
}

void attributes_read(Dwarf_Die *die, struct attributes *attributes)
{
	attributes_read_some(die, attributes, ~0U);
}

void attributes_inherit(Dwarf_Die *die, struct attributes *attributes)
{
	const uint32_t links = AT_BIT(AT_ORIGIN) | AT_BIT(AT_SPECIFICATION);
	const uint32_t not_inherited = AT_BIT(AT_DECLARATION) & ~attributes->present;

	attributes->wanted = ~0U;
	for (unsigned i = 0; i < INHERITANCE_LIMIT && attributes->present & links; i++) {
		enum attribute link =
			attribute(attributes, AT_ORIGIN) ? AT_ORIGIN : AT_SPECIFICATION;
		Dwarf_Die next;

		if (!dwarf_formref_die(attribute(attributes, link), &next))
			break;
		attributes->present &= ~links;
		dwarf_getattrs(&next, keep_attribute, attributes, 0);
		if (link == AT_ORIGIN)
			*die = next;
	}
	attributes->present &= ~not_inherited;
}

bool die_number(Dwarf_Die *die, unsigned name, uint64_t *number)
{
	Dwarf_Attribute value;

	return dwarf_formudata(dwarf_attr(die, name, &value), number) == 0;
}

enum language die_language(Dwarf_Die *die)
{
	Dwarf_Die unit;
	uint64_t language;

	if (!dwarf_diecu(die, &unit, NULL, NULL) || !die_number(&unit, DW_AT_language, &language))
		return LANGUAGE_UNSTATED;
	switch (language) {
	case DW_LANG_C89:
	case DW_LANG_C:
	case DW_LANG_C99:
	case DW_LANG_C11:
	case LANG_C_17:
	case LANG_C_23:
		return LANGUAGE_C;
	case DW_LANG_C_plus_plus:
	case DW_LANG_C_plus_plus_03:
	case DW_LANG_C_plus_plus_11:
	case DW_LANG_C_plus_plus_14:
	case LANG_CXX_17:
	case LANG_CXX_20:
	case LANG_CXX_23:
		return LANGUAGE_CXX;
	case DW_LANG_Rust:
		return LANGUAGE_RUST;
	case DW_LANG_Mips_Assembler:
	case LANG_ASSEMBLY:
		return LANGUAGE_ASSEMBLY;
	default:
		return LANGUAGE_OTHER;
	}
}

const char *scope_name(struct attributes *attributes)
{
	Dwarf_Die other;

	if (attribute(attributes, AT_NAME))
		return attribute_text(attributes, AT_NAME);
	return dwarf_formref_die(attribute(attributes, AT_SPECIFICATION), &other)
		       ? dwarf_diename(&other)
		       : NULL;
}
