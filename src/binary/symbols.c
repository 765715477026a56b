/* Every symbol of the file and its debug file, by address and by name. */
#include <stdlib.h>

#include "base/printable.h"
#include "binary/internal.h"

enum {
	/* How many functions or objects inside another one may hide it from a look-up. */
	NESTING_LIMIT = 8,
	CLEANED_NAMES_LIMIT = 256 << 20,
};

static struct span without_version(struct span name)
{
	const char *version = name.length ? memchr(name.start, '@', name.length) : NULL;

	return version ? span_between(name.start, version) : name;
}

static const char *clean_name(struct binary *binary, const char *name)
{
	struct arena *arena = &binary->arena;

	/* Only a damaged table has so many symbols share one vast name. */
	if (arena->reserved > CLEANED_NAMES_LIMIT)
		return "";

	struct span bare = without_version(span_of(name));

	return printable(arena, *span_end(bare) ? arena_string(arena, bare) : name);
}

static enum symbol_kind kind_of(const GElf_Sym *entry, const struct elf_section *section)
{
	if (entry->st_shndx == SHN_UNDEF)
		return SYMBOL_UNDEFINED;
	switch (GELF_ST_TYPE(entry->st_info)) {
	case STT_FUNC:
	case STT_GNU_IFUNC:
		return SYMBOL_FUNCTION;
	case STT_SECTION:
		return SYMBOL_LABEL;
	default:
		if (!entry->st_size || entry->st_shndx == SHN_ABS)
			return SYMBOL_LABEL;
		/* Assembly gives some code a size and no type. */
		if (GELF_ST_TYPE(entry->st_info) == STT_NOTYPE && section &&
		    section->header.sh_flags & SHF_EXECINSTR)
			return SYMBOL_FUNCTION;
		return SYMBOL_OBJECT;
	}
}

static bool has_address(const struct symbol_table *table, const GElf_Sym *entry,
			const struct elf_section *section)
{
	if (section)
		return section->header.sh_flags & SHF_ALLOC;
	if (entry->st_shndx == SHN_ABS)
		return GELF_ST_TYPE(entry->st_info) != STT_FILE && !elf_is_relocatable(table->file);
	return table->places_undefined;
}

static void add_symbol(struct binary *binary, const struct symbol_table *table, size_t index,
		       const struct name_table *plain_names)
{
	const GElf_Sym *entry = &table->entries[index];
	const struct elf_section *section = symbol_table_section(table, index);
	const struct arch *arch = binary->traits.arch;
	bool is_section = section && GELF_ST_TYPE(entry->st_info) == STT_SECTION;

	if (!has_address(table, entry, section))
		return;

	struct symbol symbol = {
		.address = symbol_table_address(table, index),
		.size = entry->st_size,
		.name = is_section ? section->name : symbol_table_name(table, index),
		.kind = kind_of(entry, section),
		.local = GELF_ST_BIND(entry->st_info) == STB_LOCAL,
	};

	if (is_section || !name_table_vouches(plain_names, symbol.name))
		symbol.name = clean_name(binary, symbol.name);
	if (symbol.kind == SYMBOL_LABEL)
		symbol.marker = is_section || !symbol.name[0] || symbol.name[0] == '$' ||
				text_starts_with(symbol.name, ".L");
	if (symbol.kind == SYMBOL_FUNCTION && arch->local_entry_offset)
		symbol.entry_offset = (uint8_t)arch->local_entry_offset(entry->st_other);
	*LIST_PUSH(&binary->symbols) = symbol;
	if (section && GELF_ST_TYPE(entry->st_info) == STT_GNU_IFUNC)
		*LIST_PUSH(&binary->symbols) =
			(struct symbol){ .address = symbol_table_referent(table, index),
					 .name = symbol.name,
					 .kind = SYMBOL_UNDEFINED,
					 .local = symbol.local };
}

static void add_table(struct binary *binary, struct symbol_table table)
{
	struct name_table plain_names = name_table_of(table.names);

	binary->symbols.capacity = binary->symbols.count + table.count;
	binary->symbols.items = xreallocarray(binary->symbols.items, binary->symbols.capacity,
					      sizeof(struct symbol));
	for (size_t i = 1; i < table.count; i++)
		add_symbol(binary, &table, i, &plain_names);
	free(plain_names.pages);
}

static bool has_extent(const struct symbol *symbol)
{
	return symbol->kind == SYMBOL_FUNCTION || symbol->kind == SYMBOL_OBJECT;
}

/* Lower is better. */
static int rank(const struct symbol *symbol)
{
	return symbol->marker << 3 | !has_extent(symbol) << 2 | !symbol->size << 1 | symbol->local;
}

static int compare_aliases(const void *left, const void *right)
{
	const struct symbol *a = left, *b = right;

	if (rank(a) != rank(b))
		return rank(a) - rank(b);

	size_t a_underscores = strspn(a->name, "_"), b_underscores = strspn(b->name, "_");

	if (a_underscores != b_underscores)
		return a_underscores < b_underscores ? -1 : 1;
	return strcmp(a->name, b->name);
}

/* Puts the best name first at each address, and drops those that two tables both have. */
static void order_aliases(struct binary *binary)
{
	struct symbol *symbols = binary->symbols.items;
	size_t count = binary->symbols.count, kept = 0;

	for (size_t first = 0, end; first < count; first = end) {
		for (end = first + 1;
		     end < count && symbols[end].address == symbols[first].address;)
			end++;
		if (end - first > 1)
			qsort(symbols + first, end - first, sizeof(*symbols), compare_aliases);
		if (has_extent(&symbols[first]))
			*LIST_PUSH(&binary->extents) =
				(struct place){ symbols[first].address, kept };
		for (size_t i = first; i < end; i++)
			if (i == first || compare_aliases(&symbols[kept - 1], &symbols[i]) != 0)
				symbols[kept++] = symbols[i];
	}
	binary->symbols.count = kept;
}

void load_symbols(struct binary *binary)
{
	bool relocatable = binary->traits.relocatable;

	binary->referenced = symbol_table_read(binary->file, relocatable ? SHT_SYMTAB : SHT_DYNSYM);
	binary->referenced.places_undefined = true;
	add_table(binary, binary->referenced);
	if (!relocatable)
		add_table(binary, symbol_table_read(binary->file, SHT_SYMTAB));
	if (binary->debug_file != binary->file)
		add_table(binary, symbol_table_read(binary->debug_file, SHT_SYMTAB));
	SORT_BY_KEY(&binary->symbols);
	order_aliases(binary);
}

const struct symbol *binary_symbols_at(const struct binary *binary, uint64_t address, size_t *count)
{
	return ITEMS_BETWEEN(&binary->symbols, address, address + 1, count);
}

/* The best of the aliases that start at symbols[index] and reach an address. */
static const struct symbol *alias_covering(const struct binary *binary, size_t index,
					   uint64_t address)
{
	const struct symbol *symbol = &binary->symbols.items[index];
	const struct symbol *end = binary->symbols.items + binary->symbols.count;
	uint64_t start = symbol->address;

	for (; symbol < end && symbol->address == start && has_extent(symbol); symbol++)
		if (address - start < symbol->size || address == start)
			return symbol;
	return NULL;
}

const struct symbol *binary_symbol_covering(const struct binary *binary, uint64_t address)
{
	size_t count;

	if (in_region(address, UNDEFINED_BASE))
		return binary_symbols_at(
			binary, (address + UNDEFINED_SPACING / 2) & ~(UNDEFINED_SPACING - 1),
			&count);
	if (in_region(address, IFUNC_BASE))
		return binary_symbols_at(binary, address, &count);

	count = COUNT_UP_TO(&binary->extents, address);
	for (size_t back = 1; back <= count && back <= NESTING_LIMIT; back++) {
		const struct symbol *symbol =
			alias_covering(binary, binary->extents.items[count - back].index, address);

		if (symbol)
			return symbol;
	}
	return NULL;
}

const struct symbol *binary_symbol_after(const struct binary *binary, uint64_t address)
{
	size_t next = COUNT_UP_TO(&binary->extents, address);

	if (next == binary->extents.count)
		return NULL;
	return &binary->symbols.items[binary->extents.items[next].index];
}

static void narrow(struct range *range, uint64_t address, uint64_t bound)
{
	if (range_has(*range, bound))
		*(bound <= address ? &range->low : &range->high) = bound;
}

struct range binary_stretch_at(const struct binary *binary, const struct section *section,
			       uint64_t address)
{
	struct range stretch = { section->address, section->address + section->size };
	const struct symbol *covering = binary_symbol_covering(binary, address);
	size_t next = COUNT_UP_TO(&binary->extents, address);

	if (covering)
		narrow(&stretch, address, covering->address + covering->size);
	if (next < binary->extents.count)
		narrow(&stretch, address, binary->extents.items[next].address);
	if (next) {
		const struct symbol *last =
			&binary->symbols.items[binary->extents.items[next - 1].index];

		narrow(&stretch, address, last->address);
		narrow(&stretch, address, last->address + last->size);
	}
	return stretch;
}

static uint32_t *name_bucket(const struct binary *binary, struct span name)
{
	return &binary->name_buckets[hash_text(name) % binary->name_bucket_count];
}

static void index_names(struct binary *binary)
{
	binary->name_bucket_count = binary->symbols.count + 1;
	binary->name_buckets = xcalloc(binary->name_bucket_count, sizeof(uint32_t));
	binary->name_chains = xcalloc(binary->symbols.count, sizeof(uint32_t));
	for (size_t i = binary->symbols.count; i--;) {
		uint32_t *bucket = name_bucket(binary, span_of(binary->symbols.items[i].name));

		binary->name_chains[i] = *bucket;
		*bucket = (uint32_t)i + 1;
	}
}

const struct symbol *binary_symbol_named(struct binary *binary, struct span name,
					 const struct symbol *previous)
{
	const struct symbol *symbols = binary->symbols.items;

	build_once(binary, &binary->names_lazy, index_names);
	name = without_version(name);

	uint32_t next =
		previous ? binary->name_chains[previous - symbols] : *name_bucket(binary, name);

	while (next && !span_is(name, symbols[next - 1].name))
		next = binary->name_chains[next - 1];
	return next ? &symbols[next - 1] : NULL;
}

const struct symbol *scan_for_symbol(const struct binary *binary, enum symbol_kind kind,
				     const char *name)
{
	const struct symbol *found = NULL;

	for (size_t i = 0; i < binary->symbols.count; i++) {
		const struct symbol *symbol = &binary->symbols.items[i];

		if (symbol->kind != kind || symbol->marker || strcmp(symbol->name, name) != 0)
			continue;
		if (found)
			return NULL;
		found = symbol;
	}
	return found;
}
