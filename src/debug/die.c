#include "debug/die.h"

enum {
	INHERITANCE_LIMIT = 8
};

static int keep_attribute(Dwarf_Attribute *value, void *context)
{
	struct attributes *attributes = context;
	enum attribute place = attribute_place(value->code);

	if (!(attributes->wanted & AT_BIT(place)))
		return DWARF_CB_OK;
	attributes->present |= AT_BIT(place);
	attributes->wanted &= ~AT_BIT(place);
	attributes->values[place] = *value;
	return attributes->wanted ? DWARF_CB_OK : DWARF_CB_ABORT;
}

/* Those that are there already stay. None of them may be deferred. */
static void add_attributes(struct debug_reader *reader, Dwarf_Die *die,
			   struct attributes *attributes, uint32_t wanted)
{
	const struct shape *shape = shape_of(open_unit_of(reader, die), die);

	wanted &= (shape ? shape->present : ~0U) & ALL_ATTRIBUTES & ~attributes->present;
	if (!shape || wanted & ~shape->fixed) {
		attributes->wanted = wanted;
		dwarf_getattrs(die, keep_attribute, attributes, 0);
		return;
	}
	attributes->present |= wanted;
	attributes->deferred = wanted;
	attributes->shape = shape;
	attributes->die.addr = die->addr;
	attributes->die.cu = die->cu;
}

static void fetch_deferred(struct attributes *attributes)
{
	for (; attributes->deferred; attributes->deferred &= attributes->deferred - 1)
		attribute(attributes, (enum attribute)__builtin_ctz(attributes->deferred));
}

void attributes_read_some(struct debug_reader *reader, Dwarf_Die *die,
			  struct attributes *attributes, uint32_t wanted)
{
	attributes->present = attributes->deferred = 0;
	add_attributes(reader, die, attributes, wanted);
}

void attributes_read(struct debug_reader *reader, Dwarf_Die *die, struct attributes *attributes)
{
	attributes_read_some(reader, die, attributes, ALL_ATTRIBUTES);
}

void attributes_inherit(struct debug_reader *reader, Dwarf_Die *die, struct attributes *attributes)
{
	const uint32_t links = AT_BIT(AT_ORIGIN) | AT_BIT(AT_SPECIFICATION);

	for (unsigned i = 0; i < INHERITANCE_LIMIT && attributes->present & links; i++) {
		enum attribute link =
			attribute(attributes, AT_ORIGIN) ? AT_ORIGIN : AT_SPECIFICATION;
		Dwarf_Die next;

		if (!die_referred(attribute(attributes, link), &next))
			break;
		attributes->present &= ~links;
		fetch_deferred(attributes);
		add_attributes(reader, &next, attributes, ~AT_BIT(AT_DECLARATION));
		if (link == AT_ORIGIN)
			*die = next;
	}
}

bool die_follow(struct debug_reader *reader, Dwarf_Die *die, enum attribute link, Dwarf_Die *target)
{
	struct attributes attributes;

	attributes_read_some(reader, die, &attributes, AT_BIT(link));
	return die_referred(attribute(&attributes, link), target);
}

/* The usual form, a start and a length, for which dwarf_ranges() would search the entry thrice. */
static bool read_only_stretch(struct debug_reader *reader, Dwarf_Die *die, struct range *range)
{
	struct attributes attributes;

	attributes_read_some(reader, die, &attributes, AT_BIT(AT_CODE) | AT_BIT(AT_CODE_END));
	const Dwarf_Attribute *length = attribute(&attributes, AT_CODE_END);

	if (!length || (length->form != DW_FORM_data4 && length->form != DW_FORM_data8) ||
	    dwarf_formaddr(attribute(&attributes, AT_CODE), &range->low) != 0)
		return false;
	range->high = range->low + attribute_number(&attributes, AT_CODE_END);
	return true;
}

bool stretches_next(struct debug_reader *reader, struct stretches *stretches)
{
	struct range *range = &stretches->range;

	if (stretches->position < 0)
		return false;
	if (!stretches->position && read_only_stretch(reader, stretches->die, range)) {
		stretches->position = -1;
		return true;
	}
	stretches->position = dwarf_ranges(stretches->die, stretches->position, &stretches->base,
					   &range->low, &range->high);
	return stretches->position > 0;
}

bool die_number(Dwarf_Die *die, unsigned name, uint64_t *number)
{
	Dwarf_Attribute value;

	return dwarf_formudata(dwarf_attr(die, name, &value), number) == 0;
}

const char *die_name(Dwarf_Die *die)
{
	Dwarf_Die at = *die;
	Dwarf_Attribute value;

	for (unsigned i = 0; i < INHERITANCE_LIMIT && !dwarf_hasattr(&at, DW_AT_name); i++)
		if (!die_referred(dwarf_attr(&at, DW_AT_abstract_origin, &value), &at) &&
		    !die_referred(dwarf_attr(&at, DW_AT_specification, &value), &at))
			return NULL;
	return dwarf_formstring(dwarf_attr(&at, DW_AT_name, &value));
}

const char *scope_name(struct attributes *attributes)
{
	Dwarf_Die other;

	if (attribute(attributes, AT_NAME))
		return attribute_text(attributes, AT_NAME);
	return die_referred(attribute(attributes, AT_SPECIFICATION), &other) ? die_name(&other)
									     : NULL;
}
