#include "stream/names.h"

#include "parsers/mangling.h"

static struct span without_version(struct span name)
{
	const char *version = memchr(name.start, '@', name.length);

	return version ? span_between(name.start, version) : name;
}

static bool may_demangle_to(const struct symbol *symbol, struct span name)
{
	struct span mangled = span_of(symbol->name);

	if (!is_mangled(mangled) || is_mangled(name))
		return false;
	if (span_find(name, "operator"))
		return true;

	struct span identifier = demangled_identifier(name);

	return memmem(mangled.start, mangled.length, identifier.start, identifier.length);
}

const struct symbol *name_at(const struct binary *binary, uint64_t address, struct span name)
{
	size_t count;
	const struct symbol *symbols = binary_symbols_at(binary, address, &count);

	name = without_version(name);
	for (size_t i = 0; i < count; i++)
		if (span_is(name, symbols[i].name) || may_demangle_to(&symbols[i], name))
			return &symbols[i];
	return NULL;
}

/* Demangled names can hide their identifier, as `std::string` does, so any mangled one will do. */
static bool has_mangled_symbol(const struct binary *binary, uint64_t address)
{
	size_t count;
	const struct symbol *symbols = binary_symbols_at(binary, address, &count);

	for (size_t i = 0; i < count; i++)
		if (is_mangled(span_of(symbols[i].name)))
			return true;
	return false;
}

bool name_is_stub(struct span name)
{
	return span_find(name, "@plt");
}

enum agreement name_agreement(struct binary *binary, uint64_t address, struct span name)
{
	bool is_stub = name_is_stub(name);

	if (!is_stub && name_at(binary, address, name))
		return NAME_AGREES;
	if (span_starts_with(name, ".") || span_starts_with(name, "$") ||
	    (!is_stub && !is_mangled(name) && has_mangled_symbol(binary, address)))
		return NAME_UNKNOWN;

	/* A stripped file's code is labelled with its section's name, which need have no dot. */
	const struct section *section = binary_section_at(binary, address);

	if (section && span_is(name, section->name))
		return NAME_UNKNOWN;

	const struct symbol *covering = binary_symbol_covering(binary, address);

	if (covering && covering->kind == SYMBOL_FUNCTION && covering->size)
		return NAME_DIFFERS;
	return !is_stub && binary_symbol_named(binary, name, NULL) ? NAME_DIFFERS : NAME_UNKNOWN;
}

bool name_is_elsewhere(struct binary *binary, uint64_t address, struct span name)
{
	if (span_find(name, "@") || name_agreement(binary, address, name) != NAME_DIFFERS)
		return false;

	const struct symbol *symbol = binary_symbol_named(binary, name, NULL);

	return symbol && symbol->kind == SYMBOL_FUNCTION;
}

/* gdb calls `f.isra.0` by its name in the source. */
static const struct symbol *gdb_name_at(const struct binary *binary, uint64_t address,
					struct span name)
{
	size_t count;
	const struct symbol *symbols = binary_symbols_at(binary, address, &count);

	for (size_t i = 0; i < count; i++)
		if (strlen(symbols[i].name) > name.length && symbols[i].name[name.length] == '.' &&
		    memcmp(symbols[i].name, name.start, name.length) == 0 &&
		    !symbol_is_cold(&symbols[i]))
			return &symbols[i];
	return name_at(binary, address, name);
}

const struct symbol *name_in_memory(struct binary *binary, struct span name, uint64_t live_address)
{
	bool is_relocatable = binary_traits(binary)->relocatable;
	const struct symbol *found =
		is_relocatable ? NULL : gdb_name_at(binary, live_address, name);
	bool is_exact = false, is_ambiguous = false;

	if (found)
		return found;
	for (const struct symbol *at = binary_symbol_after(binary, 0); at;
	     at = binary_symbol_after(binary, at->address)) {
		if (at->kind != SYMBOL_FUNCTION ||
		    (!is_relocatable && (at->address - live_address) % LOAD_ALIGNMENT))
			continue;

		const struct symbol *symbol = gdb_name_at(binary, at->address, name);

		if (!symbol || (is_exact && !span_is(name, symbol->name)))
			continue;
		is_ambiguous = found && is_exact == span_is(name, symbol->name);
		is_exact = span_is(name, symbol->name);
		found = symbol;
	}
	return is_ambiguous ? NULL : found;
}
