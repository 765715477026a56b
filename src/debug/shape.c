#include "debug/shape.h"

#include "base/memory.h"

enum {
	SIZE_VARIES = -1,
	REACH_LIMIT = 1024,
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
	[DW_AT_high_pc] = AT_CODE_END,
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
	[DW_AT_sibling] = AT_SIBLING,
};

enum attribute attribute_place(unsigned code)
{
	if (code < COUNT_OF(places))
		return places[code];
	return code == DW_AT_MIPS_linkage_name ? AT_LINKAGE_NAME : AT_OTHER;
}

static int form_size(const struct open_unit *unit, unsigned form)
{
	switch (form) {
	case DW_FORM_flag_present:
	case DW_FORM_implicit_const:
		return 0;
	case DW_FORM_data1:
	case DW_FORM_flag:
	case DW_FORM_ref1:
	case DW_FORM_strx1:
		return 1;
	case DW_FORM_data2:
	case DW_FORM_ref2:
	case DW_FORM_strx2:
		return 2;
	case DW_FORM_strx3:
		return 3;
	case DW_FORM_data4:
	case DW_FORM_ref4:
		return 4;
	case DW_FORM_data8:
	case DW_FORM_ref_sig8:
		return 8;
	case DW_FORM_addr:
		return unit->address_size;
	case DW_FORM_sec_offset:
	case DW_FORM_strp:
	case DW_FORM_line_strp:
	case DW_FORM_GNU_ref_alt:
	case DW_FORM_GNU_strp_alt:
		return unit->offset_size;
	case DW_FORM_ref_addr:
		return unit->version > 2 ? unit->offset_size : SIZE_VARIES;
	default:
		return SIZE_VARIES;
	}
}

struct survey {
	const struct open_unit *unit;
	const unsigned char *start;
	struct field fields[AT_COUNT];
	unsigned field_count;
	struct shape *shape;
};

static int note_attribute(Dwarf_Attribute *value, void *context)
{
	struct survey *survey = context;
	struct shape *shape = survey->shape;
	enum attribute place = attribute_place(value->code);
	int size = form_size(survey->unit, value->form);
	bool is_constant = value->form == DW_FORM_implicit_const;

	/* With DW_FORM_indirect, each entry states its own form before the value. */
	shape->is_whole &= shape->reach < REACH_LIMIT &&
			   (is_constant || value->valp == survey->start + shape->reach);
	if (place != AT_OTHER && !(shape->present & AT_BIT(place)) && (shape->is_whole || !size)) {
		shape->fixed |= AT_BIT(place);
		shape->field_at[place] = (uint8_t)survey->field_count;
		survey->fields[survey->field_count++] =
			(struct field){ is_constant ? value->valp : NULL, (uint16_t)value->code,
					(uint16_t)value->form, shape->reach };
	}
	shape->present |= AT_BIT(place) & ~AT_BIT(AT_OTHER);
	shape->is_whole &= size != SIZE_VARIES;
	shape->reach += shape->is_whole ? size : 0;
	return DWARF_CB_OK;
}

static struct shape *survey_entry(const struct open_unit *unit, Dwarf_Die *die, unsigned code_size)
{
	struct shape found = { .reach = (uint16_t)code_size, .is_whole = true };
	struct survey survey;

	survey.unit = unit;
	survey.start = die->addr;
	survey.field_count = 0;
	survey.shape = &found;
	if (dwarf_getattrs(die, note_attribute, &survey, 0) != 1)
		return NULL;
	size_t field_bytes = survey.field_count * sizeof(struct field);
	struct shape *shape = arena_take(unit->arena, sizeof(*shape) + field_bytes);

	*shape = found;
	memcpy(shape->fields, survey.fields, field_bytes);
	shape->abbreviation = die->abbrev;
	shape->tag = (int)dwarf_getabbrevtag(die->abbrev);
	shape->has_children = dwarf_abbrevhaschildren(die->abbrev) > 0;
	return shape;
}

const struct shape *shape_find(struct open_unit *unit, Dwarf_Die *die)
{
	const uint8_t *code = die->addr;

	if (unit->end - (const char *)code < 2)
		return NULL;
	if (code[0] < SHORT_CODES)
		return unit->short_shapes[code[0]] = survey_entry(unit, die, 1);
	if (code[1] >= COUNT_OF(unit->long_shapes))
		return NULL;
	const struct shape ***page = &unit->long_shapes[code[1]];

	if (!*page)
		*page = ARENA_NEW(unit->arena, const struct shape *, SHORT_CODES);
	const struct shape **shape = &(*page)[code[0] - SHORT_CODES];

	return *shape ? *shape : (*shape = survey_entry(unit, die, 2));
}
