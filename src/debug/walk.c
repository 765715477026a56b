#include "debug/walk.h"

enum {
	LENGTH_VARIES = 1
};

void children_next(struct children *children)
{
	Dwarf_Die next = { .addr = children->next, .cu = children->die.cu };

	if (children->next)
		children->status = *children->next == 0;
	else
		children->status = dwarf_siblingof(&children->die, &next);
	if (children->status == 1)
		children->terminator = next.addr;
	children->next = NULL;
	children->die = next;
}

static const char *unit_end(Dwarf_Die *root)
{
	Dwarf *dwarf = dwarf_cu_getdwarf(root->cu);
	Dwarf_Off offset = dwarf_dieoffset(root), header = offset - dwarf_cuoffset(root), next;
	Dwarf_Die last;

	if (dwarf_nextcu(dwarf, header, &next, NULL, NULL, NULL, NULL) != 0 || next <= offset ||
	    next - offset > UINT32_MAX)
		return root->addr;
	char *end = (char *)root->addr + (next - offset);

	/* The length in a damaged header may reach past the section. */
	return dwarf_die_addr_die(dwarf, end - 1, &last) && last.cu == root->cu ? end : root->addr;
}

void unit_walk_start(struct unit_walk *walk, Dwarf_Die *root)
{
	*walk = (struct unit_walk){ .end = unit_end(root) };
}

static bool has_fixed_size(unsigned form)
{
	switch (form) {
	case DW_FORM_addr:
	case DW_FORM_data1:
	case DW_FORM_data2:
	case DW_FORM_data4:
	case DW_FORM_data8:
	case DW_FORM_flag:
	case DW_FORM_flag_present:
	case DW_FORM_implicit_const:
	case DW_FORM_ref4:
	case DW_FORM_sec_offset:
	case DW_FORM_strp:
	case DW_FORM_line_strp:
	case DW_FORM_strx1:
	case DW_FORM_strx2:
	case DW_FORM_ref_addr:
	case DW_FORM_GNU_ref_alt:
	case DW_FORM_GNU_strp_alt:
		return true;
	default:
		return false;
	}
}

static bool has_fixed_length(Dwarf_Abbrev *abbreviation)
{
	unsigned name, form;

	if (dwarf_abbrevhaschildren(abbreviation) != 0)
		return false;
	for (size_t i = 0; dwarf_getabbrevattr(abbreviation, i, &name, &form, NULL) == 0; i++)
		if (!has_fixed_size(form) || name == DW_AT_sibling)
			return false;
	return true;
}

void unit_walk_next(struct unit_walk *walk, struct children *children)
{
	char *start = children->die.addr;
	uint8_t code = (uint8_t)*start;
	bool is_known = code < COUNT_OF(walk->lengths) && walk->abbreviations[code];
	uint8_t length = is_known ? walk->lengths[code] : LENGTH_VARIES;

	if (length > LENGTH_VARIES && walk->end - start > length)
		children->next = start + length;
	children_next(children);
	if (length || children->status != 0)
		return;
	ptrdiff_t passed = (char *)children->die.addr - start;

	walk->lengths[code] = passed <= UINT8_MAX && has_fixed_length(walk->abbreviations[code])
				      ? (uint8_t)passed
				      : LENGTH_VARIES;
}
