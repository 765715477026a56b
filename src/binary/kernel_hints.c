/*
 * The tables by which Linux patches and resumes its code. An entry starts with one or two 32-bit
 * offsets, each from its own field to some code.
 */
#include <stdlib.h>

#include "binary/internal.h"

#define RUNTIME_POINTER "runtime_ptr_"

enum {
	FIELD_SIZE = 4,
	ENTRIES_SAMPLED = 64,
	BUG_IS_WARNING = 1,
	SHORT_BUG_SIZE = 8, /* without file and line: the flags follow the address */
	JUMP_LIMIT = 16,
};

struct table {
	uint64_t address, size;
	uint8_t *bytes;
	uint64_t variable; /* of a table of runtime constants */
};

struct entry {
	uint64_t site, target;
	const uint8_t *bytes;
	unsigned size;
};

struct table_format {
	unsigned code_fields;
	unsigned sizes[4]; /* that an entry has in some version or configuration; ends with 0 */
	void (*add)(struct binary *binary, const struct table *table, struct entry entry);
};

static void add_hint(struct binary *binary, enum hint_kind kind, uint64_t address, uint64_t target,
		     uint32_t size)
{
	*LIST_PUSH(&binary->hints) = (struct hint){ address, target, size, kind };
}

static void add_jump_label(struct binary *binary, const struct table *table, struct entry entry)
{
	(void)table;
	add_hint(binary, HINT_BRANCH, entry.site, entry.target, 0);
	add_hint(binary, HINT_CONTINUES, entry.site, 0, 0);
}

static void add_fixup(struct binary *binary, const struct table *table, struct entry entry)
{
	(void)table;
	add_hint(binary, HINT_BRANCH, entry.site, entry.target, 0);
}

static void add_bug(struct binary *binary, const struct table *table, struct entry entry)
{
	size_t flags = entry.size == SHORT_BUG_SIZE ? FIELD_SIZE : entry.size - sizeof(uint16_t);

	(void)table;
	if (entry.bytes[flags] & BUG_IS_WARNING)
		add_hint(binary, HINT_CONTINUES, entry.site, 0, 0);
}

static uint64_t jump_target(struct binary *binary, uint64_t address, unsigned size)
{
	const struct arch *arch = binary->traits.arch;

	if (!arch->jump_target || !size || size > JUMP_LIMIT)
		return 0;

	uint8_t *code = relocated_copy(binary, address, size);
	uint64_t target = code ? arch->jump_target(code, size, address) : 0;

	free(code);
	return target;
}

static bool is_code(const struct binary *binary, uint64_t address)
{
	const struct section *section = binary_section_at(binary, address);

	return section && section->kind == SECTION_CODE;
}

static void add_alternative(struct binary *binary, const struct table *table, struct entry entry)
{
	unsigned length = entry.bytes[entry.size - 1];
	uint64_t target = jump_target(binary, entry.target, length);

	(void)table;
	if (length && is_code(binary, entry.target))
		add_hint(binary, HINT_FRAGMENT, entry.target, entry.site, length);
	if (!target)
		add_hint(binary, HINT_CONTINUES, entry.site, 0, 0);
	else if (is_code(binary, target))
		add_hint(binary, HINT_BRANCH, entry.site, target, 0);
}

static void add_runtime_constant(struct binary *binary, const struct table *table,
				 struct entry entry)
{
	/* Where several instructions build the pointer, it is the last that yields it. */
	uint64_t last_part = binary->traits.arch->kernel_pointer_patch_size - FIELD_SIZE;

	add_hint(binary, HINT_RUNTIME_CONSTANT, entry.site + last_part, table->variable, 0);
}

static const struct table_format jump_labels = { 2, { 16 }, add_jump_label };
static const struct table_format fixups = { 2, { 8, 12 }, add_fixup };
static const struct table_format bugs = { 1, { SHORT_BUG_SIZE, 12, 16 }, add_bug };
static const struct table_format runtime_constants = { 1, { 4 }, add_runtime_constant };

static uint64_t field_target(const struct table *table, size_t offset)
{
	int32_t distance = (int32_t)read_number(table->bytes + offset, FIELD_SIZE);

	return table->address + offset + (uint64_t)distance;
}

static bool read_entry(const struct binary *binary, const struct table *table,
		       const struct table_format *format, size_t offset, struct entry *entry)
{
	entry->bytes = table->bytes + offset;
	entry->site = field_target(table, offset);
	if (entry->size >= 2 * FIELD_SIZE)
		entry->target = field_target(table, offset + FIELD_SIZE);
	return is_code(binary, entry->site) &&
	       (format->code_fields < 2 || is_code(binary, entry->target));
}

/* The file does not say how long an entry is, but at a wrong length they stop pointing at code. */
static bool has_entries_of(const struct binary *binary, const struct table *table,
			   const struct table_format *format, unsigned size)
{
	struct entry entry = { .size = size };

	if (table->size % size)
		return false;
	for (size_t i = 0; i < ENTRIES_SAMPLED && i * size < table->size; i++)
		if (!read_entry(binary, table, format, i * size, &entry))
			return false;
	return true;
}

static void add_table(struct binary *binary, struct table table, const struct table_format *format)
{
	const unsigned *size = format->sizes;

	table.bytes = relocated_copy(binary, table.address, table.size);
	if (!table.bytes)
		return;
	while (*size && !has_entries_of(binary, &table, format, *size))
		size++;
	for (size_t offset = 0; *size && offset < table.size; offset += *size) {
		struct entry entry = { .size = *size };

		if (read_entry(binary, &table, format, offset, &entry))
			format->add(binary, &table, entry);
	}
	free(table.bytes);
}

/* The kernel's linker script merges some tables into other sections, between two symbols. */
static struct table find_table(const struct binary *binary, const char *name)
{
	const struct section *section = section_named(binary, name);

	if (section)
		return (struct table){ .address = section->address, .size = section->size };

	char *start_name = xasprintf("__start_%s", name), *stop_name = xasprintf("__stop_%s", name);
	const struct symbol *start = scan_for_symbol(binary, SYMBOL_LABEL, start_name);
	const struct symbol *stop = scan_for_symbol(binary, SYMBOL_LABEL, stop_name);

	free(start_name);
	free(stop_name);
	if (!start || !stop)
		return (struct table){ 0 };
	return (struct table){ .address = start->address, .size = stop->address - start->address };
}

static void add_runtime_constants(struct binary *binary, const struct section *section)
{
	const char *name = section->name + strlen(RUNTIME_POINTER);
	const struct symbol *variable = scan_for_symbol(binary, SYMBOL_OBJECT, name);

	if (variable && binary->traits.arch->kernel_pointer_patch_size)
		add_table(
			binary,
			(struct table){ section->address, section->size, NULL, variable->address },
			&runtime_constants);
}

void add_kernel_hints(struct binary *binary)
{
	/* An empty replacement points anywhere. Entries had 12 bytes before they grew. */
	struct table_format alternatives = { 1,
					     { binary->traits.arch->kernel_alternative_size, 12 },
					     add_alternative };

	add_table(binary, find_table(binary, "__jump_table"), &jump_labels);
	add_table(binary, find_table(binary, "__ex_table"), &fixups);
	add_table(binary, find_table(binary, "__bug_table"), &bugs);
	add_table(binary, find_table(binary, ".altinstructions"), &alternatives);
	for (size_t i = 0; i < binary->sections.count; i++)
		if (text_starts_with(binary->sections.items[i].name, RUNTIME_POINTER))
			add_runtime_constants(binary, &binary->sections.items[i]);
}
