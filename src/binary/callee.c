/* Whom a call reaches, past the linker's stubs. */
#include "binary/internal.h"

enum {
	STUB_CHAIN_LIMIT = 4
};

/* Functions that never return, and whose declarations often fail to say so. */
static const char *const endless_functions[] = {
	"__stack_chk_fail",
	"__stack_chk_fail_local",
	"_Unwind_Resume",
	"__cxa_throw",
	"__cxa_rethrow",
	"__cxa_bad_cast",
	"__cxa_bad_typeid",
	"__assert_fail",
	"abort",
	"exit",
	"_exit",
};

/* The NAME in a stub's own name, or nothing. */
static struct span stub_destination(const struct arch *arch, const char *name)
{
	name += strspn(name, "0123456789abcdef");
	for (const struct stub_name *form = arch->stub_names; form && form->before; form++) {
		size_t length = strlen(name), before = strlen(form->before);
		size_t after = strlen(form->after);

		if (length > before + after && text_starts_with(name, form->before) &&
		    strcmp(name + length - after, form->after) == 0)
			return (struct span){ name + before, length - before - after };
	}
	return (struct span){ 0 };
}

static uint64_t only_function_named(struct binary *binary, struct span name)
{
	const struct symbol *symbol = binary_symbol_named(binary, name, NULL);

	return symbol && !binary_symbol_named(binary, name, symbol) ? symbol->address : 0;
}

static uint64_t plt_destination(struct binary *binary, uint64_t address)
{
	const struct binary_traits *traits = &binary->traits;
	size_t size;
	const uint8_t *bytes = bytes_at(binary, address, &size);

	if (!bytes || traits->relocatable || !traits->arch->plt_got_entry)
		return 0;

	uint64_t slot = traits->arch->plt_got_entry(bytes, size, address, traits->symbol_register);
	struct got_entry entry = binary_got_entry(binary, slot);

	return entry.kind == GOT_ADDRESS ? entry.target : 0;
}

/* Where the code at an address leads if it is a stub, else 0. */
static uint64_t follow_stub(struct binary *binary, uint64_t address)
{
	const struct symbol *symbol = binary_symbol_covering(binary, address);
	size_t count;
	const struct symbol *label = binary_symbols_at(binary, address, &count);
	struct span name = stub_destination(binary->traits.arch, label ? label->name : "");

	/* A function that only jumps through the GOT is still a function, with its own type. */
	if (symbol && !name.length)
		return 0;

	uint64_t destination = plt_destination(binary, address);

	return destination || !name.length ? destination : only_function_named(binary, name);
}

static bool matches(const char *pattern, const char *name)
{
	size_t length = strcspn(pattern, "*");

	return strncmp(pattern, name, length) == 0 && (pattern[length] || !name[length]);
}

static const struct routine *routine_among(const struct arch *arch, const struct symbol *aliases,
					   size_t count)
{
	for (const struct routine *routine = arch->routines; routine && routine->name; routine++)
		for (size_t i = 0; i < count; i++)
			if (routine->name[0] == aliases[i].name[0] &&
			    matches(routine->name, aliases[i].name))
				return routine;
	return NULL;
}

static bool is_endless(const struct symbol *symbol)
{
	for (size_t i = 0; symbol && i < COUNT_OF(endless_functions); i++)
		if (strcmp(symbol->name, endless_functions[i]) == 0)
			return true;
	return false;
}

static struct callee resolve(struct binary *binary, uint64_t address)
{
	for (unsigned hops = 0; hops < STUB_CHAIN_LIMIT; hops++) {
		uint64_t next = follow_stub(binary, address);

		if (!next)
			break;
		address = next;
	}
	const struct symbol *function = binary_symbol_covering(binary, address);

	if (function && function->address + function->entry_offset == address)
		address = function->address;

	size_t count;
	const struct symbol *aliases = binary_symbols_at(binary, address, &count);
	const struct symbol *symbol = aliases && !aliases->marker ? aliases : NULL;
	const struct routine *routine =
		aliases ? routine_among(binary->traits.arch, aliases, count) : NULL;

	return (struct callee){
		.address = address,
		.symbol = symbol,
		.routine = routine,
		.never_returns = is_endless(symbol),
		.is_part = !routine && (!symbol || symbol_is_cold(symbol)),
		.aliases = aliases,
		.alias_count = count,
	};
}

struct callee binary_callee(struct binary *binary, uint64_t target)
{
	pthread_mutex_lock(&binary->callees_lock);
	struct map_entry *entry = map_put(&binary->callees, target);

	if (!entry->pointer) {
		struct callee *callee = ARENA_NEW(&binary->callee_arena, struct callee, 1);

		*callee = resolve(binary, target);
		entry->pointer = callee;
	}
	const struct callee *callee = entry->pointer;

	pthread_mutex_unlock(&binary->callees_lock);
	return *callee;
}
