/* Memory that has no source type, and the proof of what it is instead. */
#include "infer/answer.h"

enum {
	JOIN_DEPTH = 3,
	RETURN_ADDRESS_SIZE = 8
};

bool is_canary_home(const struct function *function, struct value address)
{
	if (!value_is(address, NODE_FIXED))
		return false;
	for (const struct canary_home *home = function->arch->canary_homes; home && home->reg;
	     home++)
		if (home->reg == address.node->fixed->reg && home->offset == address.offset &&
		    (home->world & function->traits->world))
			return true;
	return false;
}

static enum memory_class class_of_content(const struct inference *inference, struct value value,
					  unsigned depth);

/* A register is saved on each of two paths, and restored after they meet. */
static enum memory_class class_of_join(const struct inference *inference, const struct node *join,
				       unsigned depth)
{
	enum memory_class common = CLASS_NONE;
	struct value input;

	for (unsigned i = 0; i < choice_count(join); i++) {
		if (!choice_input(inference->function, join, i, &input) ||
		    value_resolve(input).node == join)
			continue;
		enum memory_class memory_class =
			class_of_content(inference, value_resolve(input), depth - 1);

		if (!memory_class || (common && common != memory_class))
			return CLASS_NONE;
		common = memory_class;
	}
	return common;
}

static enum memory_class class_of_content(const struct inference *inference, struct value value,
					  unsigned depth)
{
	const struct calling_convention *convention = &inference->function->arch->convention;
	const struct node *node = value.offset ? NULL : value.node;

	if (!node)
		return CLASS_NONE;
	if (meaning_of(node) == MEANING_CANARY)
		return CLASS_STACK_CANARY;
	if (node->kind == NODE_JOIN && depth)
		return class_of_join(inference, node, depth);
	if (node->kind != NODE_ENTRY)
		return CLASS_NONE;
	if (node->reg == convention->link_register)
		return CLASS_RETURN_ADDRESS;
	return convention->callee_saved & REG_BIT(node->reg) ? CLASS_SAVED_REGISTER : CLASS_NONE;
}

static enum memory_class classify_slot(const struct inference *inference, const struct site *site)
{
	const struct function *function = inference->function;
	const struct calling_convention *convention = &function->arch->convention;
	enum memory_class memory_class =
		class_of_content(inference, site->writes ? site->stored : site->loaded, JOIN_DEPTH);

	if (memory_class)
		return memory_class;
	if (site->saves_register || (site->old_cell && site->old_cell->kind == NODE_CELL &&
				     site->old_cell->site && site->old_cell->site->saves_register))
		return CLASS_SAVED_REGISTER;
	if (!convention->link_register && site->size == RETURN_ADDRESS_SIZE &&
	    value_equal(site->address,
			(struct value){ function->frame, convention->entry_stack_offset }))
		return CLASS_RETURN_ADDRESS;
	return CLASS_NONE;
}

enum memory_class classify(struct inference *inference, const struct site *site)
{
	if (site->is_got_entry)
		return CLASS_GOT_ENTRY;
	if (is_canary_home(inference->function, site->address))
		return CLASS_STACK_CANARY;
	if (meaning_of(site->address.node) == MEANING_VTABLE)
		return CLASS_VTABLE;
	return value_is(site->address, NODE_FRAME) ? classify_slot(inference, site) : CLASS_NONE;
}

/* The tables that compilers make for themselves have local symbols that no source could name. */
static bool is_compilers_own(const struct symbol *symbol)
{
	static const char *const prefixes[] = { ".L", "CSWTCH.", "switch.table.", "C." };

	for (size_t i = 0; i < COUNT_OF(prefixes); i++)
		if (span_starts_with(span_of(symbol->name), prefixes[i]))
			return true;
	return false;
}

enum memory_class classify_unnamed_global(const struct inference *inference, uint64_t address)
{
	const struct binary *binary = inference->function->binary;
	const struct section *section = binary_section_at(binary, address);
	const struct symbol *symbol = binary_symbol_covering(binary, address);

	if (symbol && (text_starts_with(symbol->name, "__stack_chk_guard") ||
		       strcmp(symbol->name, "__ref_stack_chk_guard") == 0))
		return CLASS_STACK_CANARY;
	if (symbol && span_starts_with(span_of(symbol->name), "_ZTV"))
		return CLASS_VTABLE;
	if (!section || section->kind != SECTION_CONSTANT || !inference->function->debug)
		return CLASS_NONE;
	return !symbol || is_compilers_own(symbol) ? CLASS_CONSTANT : CLASS_NONE;
}
