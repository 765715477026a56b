/* What lies behind a `struct type`, for src/types and for whoever loads types. */
#pragma once

#include "base/arena.h"
#include "types/type.h"

enum language {
	LANGUAGE_C,
	LANGUAGE_CXX,
	LANGUAGE_RUST,
	LANGUAGE_ASSEMBLY,
	LANGUAGE_OTHER,
	LANGUAGE_UNSTATED,
};

/* Where the loader finds the rest of a type or a member. Only it knows what these are. */
struct type_origin {
	void *entry, *unit;
};

struct member_node {
	struct member member;
	struct type_node *owner;
	struct type_origin origin;
	const struct type *type; /* once asked for */
};

struct virtual_method {
	const char *name; /* bare */
	struct type_node *owner;
	struct type_origin origin;
	uint64_t slot; /* not stated for a destructor */
	bool is_destructor;
};

/* What a C++ class itself declares, leaving aside its bases and members. */
struct class_traits {
	const struct virtual_method *methods;
	size_t method_count;
	bool has_virtual_base;
	bool states_passing; /* `by_reference` is final: the bases and members need no look */
	bool by_reference;
};

struct type_node {
	struct type type;
	struct type_store *store;
	struct type_origin origin;
	uint8_t language;     /* enum language */
	uint8_t chain_length; /* how many targets lie below it */
	char pointer_sign;    /* `*` or `&` */
	bool parts_loaded;    /* the members, or the signature */
	uint32_t line;        /* of its declaration; only for what has no name */
	union {
		struct {
			struct member_node *members;
			size_t member_count;
		};
		struct signature signature;
	};
	/* Each of these is zero until it is first needed. */
	const char *full_name;
	struct span spelling;
	uint64_t name_key, identity;
	const struct type *pointer, *definition;
	struct class_facts *class_facts;
	struct embedding *embeddings;
};

/* Reads the parts of types that are left for later. */
struct type_loader {
	/* Fills in the members of a struct or union, or the signature of a function. */
	void (*load_parts)(struct type_node *node);
	const struct type *(*member_type)(const struct member_node *member);
	/* With the namespaces and classes that it is in. */
	const char *(*full_name)(struct type_node *node);
	/* NULL unless there is exactly one. */
	const struct type *(*definition)(struct type_node *node);
	const char *(*enumerator)(struct type_node *node, uint64_t value);
	struct class_traits (*class_traits)(struct type_node *node);
	/* Of the class's own virtual bases, as type_virtual_base(). */
	const struct type *(*virtual_base)(struct type_node *node, int64_t vtable_offset);
	const struct type *(*method_type)(const struct virtual_method *method);
};

/* One thread's types. */
struct type_store {
	const struct type_loader *loader;
	struct arena arena;
	const struct type *void_type;
};

/* Drops every type. A store starts with this too. */
void type_store_reset(struct type_store *store);
/* A type of that kind; `target` may be NULL. Too long a chain of targets is cut off with void. */
struct type_node *type_new(struct type_store *store, enum type_kind kind,
			   const struct type *target);
/* NULL if it has no name. */
const char *type_full_name(const struct type *type);

/* Types are constant to their users, but fill themselves in as they are asked. */
static inline struct type_node *type_node(const struct type *type)
{
	return (struct type_node *)type;
}
