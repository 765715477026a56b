/*
 * Source types. Qualifiers are dropped. Members and signatures are read on first use, so a type
 * belongs to the thread whose debug reader made it, and lives until that reader is trimmed.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

enum type_kind {
	TYPE_VOID, /* also whatever cannot be read */
	TYPE_INTEGER,
	TYPE_FLOAT,
	TYPE_ENUM,
	TYPE_POINTER, /* references too */
	TYPE_ARRAY,   /* one dimension; vectors too */
	TYPE_STRUCT,  /* classes too */
	TYPE_UNION,
	TYPE_FUNCTION,
	TYPE_TYPEDEF,
};

struct type {
	enum type_kind kind;
	bool incomplete; /* a struct or union that is only declared */
	bool is_signed;
	bool is_reference;   /* a pointer that the source uses as the object itself */
	bool is_vtable_slot; /* what a C++ object's or a Rust trait object's vtable pointer leads to
			      */
	const char *name;    /* bare and printable; NULL if it has none */
	uint64_t size;       /* 0 when unknown, as for a flexible array */
	/* The pointee, element or result, or what a typedef names; never NULL for those. */
	const struct type *target;
	const struct type *plain; /* itself, with typedefs peeled off */
};

/*
 * A Rust enum is a struct of its tag and an unnamed union of its variants.
 * Static members are left out, as are virtual bases, whose offset is not fixed.
 */
struct member {
	uint64_t offset;    /* of its first byte */
	const char *name;   /* NULL for an anonymous struct or union, and for a base class */
	uint16_t bit_size;  /* 0 unless it is a bitfield */
	uint8_t bit_offset; /* of a bitfield's lowest bit in that byte, 0 to 7 */
	bool is_base;
	bool is_vtable_pointer;
};

/* Members are sorted by offset. An incomplete struct or union has none. */
size_t type_member_count(const struct type *record);
/* `index` is below what type_member_count() gave. */
const struct member *type_member(const struct type *record, size_t index);
const struct type *member_type(const struct member *member);

struct signature {
	const struct type *const *parameters; /* `this` included */
	size_t count;
	bool variadic; /* or without a prototype */
};

struct signature type_signature(const struct type *function);

/* An incomplete type's one definition in the other units, else the type itself. Slow at first. */
const struct type *type_definition(const struct type *type);
const struct type *type_pointer_to(const struct type *type);
/* Whether both are one source type, typedefs aside, perhaps as seen from different units. */
bool type_same(const struct type *one, const struct type *other);
/* Likewise, and by the same typedef or spelling. */
bool type_same_name(const struct type *one, const struct type *other);
/* A number that is equal for such types, on any thread and at any time. */
uint64_t type_identity(const struct type *type);
/* The name of the enumerator with that value in the enum's size, or NULL. */
const char *type_enumerator(const struct type *enumeration, uint64_t value);

struct method {
	const char *name; /* `Shape::label` */
	const struct type *type;
};

/* The virtual function in a slot of the class's primary vtable, its own or inherited. */
bool type_virtual_method(const struct type *record, uint64_t slot, struct method *method);
/* The virtual base whose distance the class's primary vtable holds at an offset, or NULL. */
const struct type *type_virtual_base(const struct type *record, int64_t vtable_offset);

/* Whether a value of this class type is passed and returned through a hidden pointer. */
bool type_passed_by_reference(const struct type *record);

/*
 * Appends the type as the source spells it: `struct file *`, `u32`, `int (*)(void)`, `ns::Box<T>`.
 * A typedef of a struct or union with a tag gives way to the tag, unless a pointer leads to it.
 */
void type_spell(const struct type *type, struct buffer *out);

static inline bool type_is_record(const struct type *type)
{
	return type->plain->kind == TYPE_STRUCT || type->plain->kind == TYPE_UNION;
}

static inline bool type_points_at_record(const struct type *type)
{
	return type->plain->kind == TYPE_POINTER && type_is_record(type->plain->target);
}
