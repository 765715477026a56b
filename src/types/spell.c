/* Spells types. In C a type has text on both sides of the name that it would declare. */
#include "types/node.h"

enum {
	/* Parameters past either are left out: a damaged function type can contain itself. */
	NESTING_LIMIT = 4,
	LENGTH_LIMIT = 1024,
};

static void spell(const struct type *type, struct buffer *out, unsigned nesting);

static void spell_name(const struct type *type, struct buffer *out)
{
	static const char *const keywords[TYPE_TYPEDEF + 1] = {
		[TYPE_STRUCT] = "struct ",
		[TYPE_UNION] = "union ",
		[TYPE_ENUM] = "enum ",
	};
	const char *name = type_full_name(type), *keyword = keywords[type->kind];

	if (keyword && (!name || type_node(type)->language == LANGUAGE_C))
		buffer_text(out, keyword);
	if (!name)
		name = type->kind == TYPE_VOID ? "void" : "<anonymous>";
	buffer_text(out, name);
}

static bool is_derived(const struct type *type)
{
	return !type->name && type->target && type->kind != TYPE_TYPEDEF;
}

static bool needs_parentheses(const struct type *pointer)
{
	return pointer->kind == TYPE_POINTER && is_derived(pointer->target) &&
	       pointer->target->kind != TYPE_POINTER;
}

static void separate(struct buffer *out)
{
	if (out->length && !strchr("*&", out->bytes[out->length - 1]))
		buffer_char(out, ' ');
}

static void spell_left(const struct type *type, struct buffer *out)
{
	if (!is_derived(type)) {
		spell_name(type, out);
		return;
	}
	spell_left(type->target, out);
	if (type->kind != TYPE_POINTER)
		return;
	separate(out);
	if (needs_parentheses(type))
		buffer_char(out, '(');
	buffer_char(out, type_node(type)->pointer_sign);
}

static void spell_parameters(const struct type *function, struct buffer *out, unsigned nesting)
{
	struct signature signature = type_signature(function);
	size_t count = 0;

	buffer_char(out, '(');
	while (count < signature.count && nesting < NESTING_LIMIT && out->length < LENGTH_LIMIT) {
		buffer_text(out, count ? ", " : "");
		spell(signature.parameters[count++], out, nesting + 1);
	}
	if (count < signature.count || (count && signature.variadic))
		buffer_text(out, count ? ", ..." : "...");
	else if (!count && !signature.variadic && type_node(function)->language == LANGUAGE_C)
		buffer_text(out, "void");
	buffer_char(out, ')');
}

static void spell_length(const struct type *array, struct buffer *out)
{
	if (array->size && array->target->size)
		buffer_decimal(out, (int64_t)(array->size / array->target->size));
}

static void spell_right(const struct type *type, struct buffer *out, unsigned nesting)
{
	for (; is_derived(type); type = type->target) {
		if (type->kind == TYPE_FUNCTION) {
			spell_parameters(type, out, nesting);
		} else if (type->kind == TYPE_ARRAY) {
			buffer_char(out, '[');
			spell_length(type, out);
			buffer_char(out, ']');
		} else if (needs_parentheses(type)) {
			buffer_char(out, ')');
		}
	}
}

static void spell(const struct type *type, struct buffer *out, unsigned nesting)
{
	if (type->kind == TYPE_ARRAY && type_node(type)->language == LANGUAGE_RUST) {
		buffer_char(out, '[');
		spell(type->target, out, nesting);
		buffer_text(out, type->size ? "; " : "");
		spell_length(type, out);
		buffer_char(out, ']');
		return;
	}
	if (type->kind == TYPE_POINTER && !type->name &&
	    type_node(type)->language == LANGUAGE_RUST) {
		buffer_text(out, "*const ");
		spell(type->target, out, nesting);
		return;
	}
	spell_left(type, out);
	spell_right(type, out, nesting);
}

void type_spell(const struct type *type, struct buffer *out)
{
	if (type_is_record(type) && type->plain->name)
		type = type->plain;
	struct type_node *node = type_node(type);

	if (!node->spelling.start) {
		struct buffer text = { 0 };

		spell(type, &text, 0);
		node->spelling.start = arena_string(&node->store->arena, buffer_contents(&text));
		node->spelling.length = text.length;
		buffer_free(&text);
	}
	buffer_span(out, node->spelling);
}
