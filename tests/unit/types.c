/* Spelling, identity and vtables, on types that are made by hand. */
#include "base/memory.h"
#include "types/node.h"
#include "unit.h"

/* A test's types are complete when made. Their origin points at what the loader has to give. */
static const struct type *given_member_type(const struct member_node *member)
{
	return member->origin.entry;
}

static const char *given_name(struct type_node *node)
{
	return node->type.name;
}

static const struct type *no_definition(struct type_node *node __attribute__((unused)))
{
	return NULL;
}

static struct class_traits given_traits(struct type_node *node)
{
	return *(struct class_traits *)node->origin.entry;
}

static const struct type *no_method_type(const struct virtual_method *method)
{
	return method->owner->store->void_type;
}

static const struct type_loader loader = {
	.member_type = given_member_type,
	.full_name = given_name,
	.definition = no_definition,
	.class_traits = given_traits,
	.method_type = no_method_type,
};

static struct type_store store = { .loader = &loader };

static struct type_node *make(enum type_kind kind, const char *name, uint64_t size,
			      const struct type *target)
{
	struct type_node *node = type_new(&store, kind, target);

	node->type.name = name;
	if (size)
		node->type.size = size;
	node->parts_loaded = true;
	return node;
}

static const struct type *integer(const char *name, uint64_t size)
{
	return &make(TYPE_INTEGER, name, size, NULL)->type;
}

static const struct type *array(const struct type *element, uint64_t length)
{
	return &make(TYPE_ARRAY, NULL, length * element->size, element)->type;
}

static const struct type *alias(const char *name, const struct type *target)
{
	return &make(TYPE_TYPEDEF, name, 0, target)->type;
}

/* A struct of one member. */
static const struct type *record(const char *name, const char *member, const struct type *type)
{
	struct type_node *node = make(TYPE_STRUCT, name, type->size, NULL);

	node->members = ARENA_NEW(&store.arena, struct member_node, 1);
	node->members->member.name = member;
	node->members->owner = node;
	node->members->origin.entry = type_node(type);
	node->member_count = 1;
	return &node->type;
}

static const struct type *declared(const char *name)
{
	struct type_node *node = make(TYPE_STRUCT, name, 0, NULL);

	node->type.incomplete = true;
	return &node->type;
}

static void assert_spelled(const struct type *type, const char *expected)
{
	struct buffer text = { 0 };

	type_spell(type, &text);
	buffer_char(&text, '\0');
	assert_string_equal(text.bytes, expected);
	buffer_free(&text);
}

UNIT_TEST(declarators_read_as_in_c)
{
	const struct type *number = integer("int", 4), *parameters[] = { number };
	struct type_node *function = make(TYPE_FUNCTION, NULL, 0, type_pointer_to(number));
	struct type_node *bare = make(TYPE_FUNCTION, NULL, 0, store.void_type);

	function->signature = (struct signature){ parameters, 1, true };
	assert_spelled(type_pointer_to(type_pointer_to(declared("file"))), "struct file **");
	assert_spelled(array(array(number, 3), 2), "int[2][3]");
	assert_spelled(array(type_pointer_to(number), 0), "int *[]");
	assert_spelled(type_pointer_to(array(number, 4)), "int (*)[4]");
	assert_spelled(type_pointer_to(&function->type), "int *(*)(int, ...)");
	assert_spelled(array(type_pointer_to(&bare->type), 2), "void (*[2])(void)");
}

UNIT_TEST(a_typedef_gives_way_to_a_tag)
{
	const struct type *number = integer("int", 4);
	const struct type *lock = alias("lock_t", record("lock", "word", number));

	assert_spelled(lock, "struct lock");
	assert_spelled(type_pointer_to(lock), "lock_t *");
	assert_spelled(alias("atomic_t", record(NULL, "counter", number)), "atomic_t");
	assert_spelled(record(NULL, "counter", number), "struct <anonymous>");
	assert_spelled(alias("pid_t", number), "pid_t");
}

UNIT_TEST(copies_are_the_same_and_namesakes_are_not)
{
	const struct type *one = record("node", "next", type_pointer_to(declared("a")));
	const struct type *full = record("a", "n", integer("long int", 8));
	const struct type *copy = record("node", "next", type_pointer_to(full));

	assert_true(type_same(one, alias("node_t", copy)));
	assert_int_equal(type_identity(one), type_identity(copy));
	assert_true(type_same(full, record("a", "n", integer("long", 8))));
	assert_true(type_same(type_pointer_to(declared("node")), type_pointer_to(one)));
	assert_false(type_same(one, record("node", "prev", type_pointer_to(full))));
	assert_false(type_same(one, record("node", "next", type_pointer_to(declared("b")))));
	assert_false(type_same(one, declared("a")));
	assert_true(type_same(array(full, 0), array(full, 2)));
	assert_false(type_same(array(full, 3), array(full, 2)));
}

UNIT_TEST(damaged_types_are_bounded)
{
	const struct type *chain = integer("int", 4), *parameters[100];
	struct type_node *function = make(TYPE_FUNCTION, NULL, 0, store.void_type);
	const struct type *nest = record("nest", "inner", chain);
	struct buffer text = { 0 };

	type_node(nest)->members->origin.entry = type_node(nest);
	assert_int_equal(member_type(type_member(nest, 0))->kind, TYPE_VOID);
	for (unsigned i = 0; i < 100000; i++)
		chain = type_pointer_to(chain);
	for (size_t i = 0; i < COUNT_OF(parameters); i++)
		parameters[i] = type_pointer_to(&function->type);
	function->signature = (struct signature){ parameters, COUNT_OF(parameters), false };
	type_spell(chain, &text);
	type_spell(&function->type, &text);
	assert_in_range(text.length, 100, 2000);
	buffer_free(&text);
}

static const struct type *make_class(const char *name, const struct type *base,
				     struct virtual_method *methods, size_t count)
{
	struct type_node *node = type_node(record(name, NULL, base ? base : integer("long", 8)));
	struct class_traits *traits = ARENA_NEW(&store.arena, struct class_traits, 1);

	*traits = (struct class_traits){ .methods = methods, .method_count = count };
	node->language = LANGUAGE_CXX;
	node->origin.entry = traits;
	node->members->member.is_base = base;
	for (size_t i = 0; i < count; i++)
		methods[i].owner = node;
	return &node->type;
}

static const char *slot_name(const struct type *type, uint64_t slot)
{
	struct method method;

	return type_virtual_method(type, slot, &method) ? method.name : "";
}

UNIT_TEST(a_vtable_extends_that_of_its_base)
{
	struct virtual_method of_shape[] = {
		{ .name = "area", .slot = 0 },
		{ .name = "~Shape", .is_destructor = true },
		{ .name = "label", .slot = 3 },
	};
	struct virtual_method of_disc[] = {
		{ .name = "area", .slot = 0 },
		{ .name = "~Disc", .is_destructor = true },
		{ .name = "radius", .slot = 4 },
	};
	struct virtual_method of_orphan[] = { { .name = "~Orphan", .is_destructor = true } };
	const struct type *disc =
		make_class("Disc", make_class("Shape", NULL, of_shape, 3), of_disc, 3);
	const char *expected[] = {
		"Disc::area", "Disc::~Disc", "Disc::~Disc", "Shape::label", "Disc::radius", "",
	};

	for (size_t slot = 0; slot < COUNT_OF(expected); slot++)
		assert_string_equal(slot_name(disc, slot), expected[slot]);
	assert_string_equal(slot_name(make_class("Orphan", declared("Lost"), of_orphan, 1), 0), "");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(declarators_read_as_in_c),
		cmocka_unit_test(a_typedef_gives_way_to_a_tag),
		cmocka_unit_test(copies_are_the_same_and_namesakes_are_not),
		cmocka_unit_test(damaged_types_are_bounded),
		cmocka_unit_test(a_vtable_extends_that_of_its_base),
	};

	type_store_reset(&store);
	int failures = cmocka_run_group_tests(tests, NULL, NULL);

	arena_free(&store.arena);
	return failures;
}
