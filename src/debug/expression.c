#include "debug/expression.h"

#include "debug/reader.h"

static bool push(struct piece *piece, enum term_kind kind, reg_t reg, uint64_t number)
{
	if (piece->term_count == TERM_LIMIT)
		return false;
	piece->terms[piece->term_count++] = (struct term){ kind, reg, (int64_t)number };
	piece->stack_depth += kind == TERM_REGISTER || kind == TERM_ENTRY_REGISTER;
	return true;
}

static bool push_register(const struct expression *expression, struct piece *piece,
			  enum term_kind kind, uint64_t number, uint64_t offset)
{
	reg_t reg = register_numbered(expression->info->arch, number);

	return reg != REG_NONE && push(piece, kind, reg, offset);
}

static bool is_leaf(const struct term *term)
{
	return term->kind == TERM_REGISTER || term->kind == TERM_ENTRY_REGISTER;
}

static bool is_constant(const struct term *term)
{
	return term->kind == TERM_REGISTER && term->reg == REG_NONE;
}

static uint64_t compute(enum term_kind kind, uint64_t left, uint64_t right)
{
	switch (kind) {
	case TERM_ADD:
		return left + right;
	case TERM_SUBTRACT:
		return left - right;
	case TERM_MULTIPLY:
		return left * right;
	case TERM_SHIFT_LEFT:
		return right < 64 ? left << right : 0;
	default:
		return left & right;
	}
}

static bool push_operator(struct piece *piece, enum term_kind kind)
{
	if (piece->stack_depth < 2 || piece->term_count < 2)
		return false;
	piece->stack_depth--;
	struct term *right = &piece->terms[piece->term_count - 1], *left = right - 1;
	bool is_sum = kind == TERM_ADD || kind == TERM_SUBTRACT;
	bool folds = (is_constant(right) && (is_constant(left) || (is_sum && is_leaf(left)))) ||
		     (kind == TERM_ADD && is_constant(left) && is_leaf(right));

	if (!folds)
		return push(piece, kind, REG_NONE, 0);
	int64_t number = (int64_t)compute(kind, (uint64_t)left->number, (uint64_t)right->number);

	if (is_constant(left))
		*left = *right;
	left->number = number;
	piece->term_count--;
	return true;
}

/* `x << 32 >> 32` widens an int, which is a plain copy wherever values are tracked. */
static bool undo_widening(struct piece *piece)
{
	if (piece->term_count < 4)
		return false;
	const struct term *last = &piece->terms[piece->term_count - 3];

	piece->term_count -= 3;
	piece->stack_depth--;
	return is_constant(&last[0]) && last[0].number == 32 && last[1].kind == TERM_SHIFT_LEFT &&
	       is_constant(&last[2]) && last[2].number == 32;
}

static bool register_location(const Dwarf_Op *op, uint64_t *number)
{
	*number = op->atom == DW_OP_regx ? op->number : op->atom - (uint64_t)DW_OP_reg0;
	return op->atom == DW_OP_regx || (op->atom >= DW_OP_reg0 && op->atom <= DW_OP_reg31);
}

/* libdw keeps all that it decodes, at a cost. A lone byte is an operation with nothing to decode.
 */
bool expression_start(struct expression *expression)
{
	Dwarf_Op *ops = &expression->only;
	Dwarf_Block block;

	if (dwarf_formblock(expression->attribute, &block) != 0)
		return false;
	expression->count = block.length;
	if (block.length == 1)
		*ops = (Dwarf_Op){ .atom = *block.data };
	else if (dwarf_getlocation(expression->attribute, &ops, &expression->count) != 0)
		return false;
	expression->ops = ops;
	return true;
}

static bool push_entry_value(const struct expression *expression, const Dwarf_Op *op,
			     struct piece *piece)
{
	Dwarf_Attribute value;
	struct expression inner = { .attribute = &value };
	uint64_t number;

	return dwarf_getlocation_attr(expression->attribute, op, &value) == 0 &&
	       expression_start(&inner) && inner.count == 1 &&
	       register_location(inner.ops, &number) &&
	       push_register(expression, piece, TERM_ENTRY_REGISTER, number, 0);
}

/* An address or a constant that is kept in .debug_addr. */
static bool push_indexed(const struct expression *expression, const Dwarf_Op *op, reg_t base,
			 struct piece *piece)
{
	Dwarf_Attribute value;
	uint64_t number;

	return dwarf_getlocation_attr(expression->attribute, op, &value) == 0 &&
	       (base == REG_IMAGE ? dwarf_formaddr : dwarf_formudata)(&value, &number) == 0 &&
	       push(piece, TERM_REGISTER, base, number);
}

static bool make_thread_address(const struct expression *expression, struct piece *piece)
{
	struct term *term = piece->terms;

	if (piece->term_count != 1 || !(is_constant(term) || term->reg == REG_IMAGE))
		return false;
	term->reg = REG_IMAGE;
	term->number =
		(int64_t)binary_tls_address(expression->info->binary, (uint64_t)term->number);
	return term->number != 0;
}

static bool apply(const struct expression *expression, const Dwarf_Op *op, struct piece *piece)
{
	const struct term *base = expression->frame_base;

	switch (op->atom) {
	case DW_OP_breg0 ... DW_OP_breg31:
		return push_register(expression, piece, TERM_REGISTER, op->atom - DW_OP_breg0,
				     op->number);
	case DW_OP_bregx:
		return push_register(expression, piece, TERM_REGISTER, op->number, op->number2);
	case DW_OP_fbreg:
		return base &&
		       push(piece, TERM_REGISTER, base->reg, (uint64_t)base->number + op->number);
	case DW_OP_call_frame_cfa:
		return push(piece, TERM_REGISTER, REG_FRAME, 0);
	case DW_OP_entry_value:
	case DW_OP_GNU_entry_value:
		return push_entry_value(expression, op, piece);
	case DW_OP_addr:
		return push(piece, TERM_REGISTER, REG_IMAGE, op->number);
	case DW_OP_addrx:
	case DW_OP_GNU_addr_index:
		return push_indexed(expression, op, REG_IMAGE, piece);
	case DW_OP_constx:
	case DW_OP_GNU_const_index:
		return push_indexed(expression, op, REG_NONE, piece);
	case DW_OP_form_tls_address:
	case DW_OP_GNU_push_tls_address:
		return make_thread_address(expression, piece);
	case DW_OP_lit0 ... DW_OP_lit31:
		return push(piece, TERM_REGISTER, REG_NONE, op->atom - DW_OP_lit0);
	case DW_OP_const1u ... DW_OP_consts:
		return push(piece, TERM_REGISTER, REG_NONE, op->number);
	case DW_OP_plus_uconst:
		return push(piece, TERM_REGISTER, REG_NONE, op->number) &&
		       push_operator(piece, TERM_ADD);
	case DW_OP_plus:
		return push_operator(piece, TERM_ADD);
	case DW_OP_minus:
		return push_operator(piece, TERM_SUBTRACT);
	case DW_OP_mul:
		return push_operator(piece, TERM_MULTIPLY);
	case DW_OP_shl:
		return push_operator(piece, TERM_SHIFT_LEFT);
	case DW_OP_and:
		return push_operator(piece, TERM_AND);
	case DW_OP_shra:
		return undo_widening(piece);
	case DW_OP_deref:
		return piece->term_count && push(piece, TERM_LOAD, REG_NONE, sizeof(uint64_t));
	case DW_OP_deref_size:
		return piece->term_count && op->number && op->number <= sizeof(uint64_t) &&
		       push(piece, TERM_LOAD, REG_NONE, op->number);
	default:
		return false;
	}
}

static bool translate(const struct expression *expression, const Dwarf_Op *ops, size_t count,
		      struct piece *piece)
{
	uint64_t number;

	piece->term_count = piece->stack_depth = 0;
	piece->in_memory = false;
	if (!count)
		return false;
	if (count == 1 && register_location(ops, &number))
		return push_register(expression, piece, TERM_REGISTER, number, 0);
	piece->in_memory = ops[count - 1].atom != DW_OP_stack_value;
	for (size_t i = 0; i < count - !piece->in_memory; i++)
		if (!apply(expression, &ops[i], piece))
			return false;
	return piece->term_count == 1 ? !is_constant(piece->terms) : piece->stack_depth == 1;
}

bool expression_next(struct expression *expression, struct piece *piece)
{
	while (expression->count) {
		const Dwarf_Op *ops = expression->ops;
		size_t length = 0;

		while (length < expression->count && ops[length].atom != DW_OP_piece)
			if (ops[length++].atom == DW_OP_bit_piece)
				return false;
		bool is_piece = length < expression->count;
		uint64_t offset = expression->offset, size = is_piece ? ops[length].number : 0;

		if (size > UINT32_MAX - offset || (is_piece ? size == 0 : offset > 0))
			return false;
		expression->ops += length + is_piece;
		expression->count -= length + is_piece;
		expression->offset += size;
		piece->offset = (uint32_t)offset;
		piece->size = (uint32_t)size;
		if (translate(expression, ops, length, piece))
			return true;
	}
	return false;
}

bool location_is_single(const Dwarf_Attribute *location)
{
	unsigned form = location->form;

	return form == DW_FORM_exprloc || form == DW_FORM_block1 || form == DW_FORM_block2 ||
	       form == DW_FORM_block4 || form == DW_FORM_block;
}

void placements_add(placement_list *placements, const struct piece *piece, entry_t entry)
{
	uint64_t address = (uint64_t)piece->terms[0].number;

	if (address)
		*LIST_PUSH(placements) =
			(struct placement){ address, entry, piece->offset, piece->size };
}

enum placing expression_placements(const struct debug_info *info, Dwarf_Attribute *location,
				   entry_t entry, placement_list *placements)
{
	struct expression expression = { .info = info, .attribute = location };
	enum placing placing = PLACED_NOWHERE;
	struct piece piece;

	if (!expression_start(&expression))
		return placing;
	while (expression_next(&expression, &piece)) {
		if (!piece_is_static(&piece))
			continue;
		placements_add(placements, &piece, entry);
		placing = piece.terms[0].number ? PLACED_SOMEWHERE : PLACED_AT_ZERO;
	}
	return placing;
}
