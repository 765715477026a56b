/* What GOT entries hold. */
#include "binary/internal.h"

enum {
	SLOT_SIZE = 8,
	ENTRY_SIZE = 2 * SLOT_SIZE, /* a TLS index or descriptor has two slots */
	EXECUTABLE_MODULE_ID = 1,
};

/* A relocatable file has one made-up entry of each of these uses for each symbol. */
static const enum relocation_use made_up_uses[] = {
	RELOCATION_OTHER,         RELOCATION_GOT_ADDRESS,    RELOCATION_GOT_THREAD_OFFSET,
	RELOCATION_GOT_TLS_INDEX, RELOCATION_GOT_TLS_MODULE, RELOCATION_GOT_TLS_DESCRIPTOR,
};

static const struct got_entry opaque = { .kind = GOT_OPAQUE };

uint64_t made_up_got_entry(const struct binary *binary, const GElf_Rela *relocation)
{
	enum relocation_use use =
		binary->traits.arch->relocation_use((uint32_t)GELF_R_TYPE(relocation->r_info));
	size_t symbol = GELF_R_SYM(relocation->r_info), variant = COUNT_OF(made_up_uses) - 1;

	while (variant && made_up_uses[variant] != use)
		variant--;
	if (!variant || symbol >= binary->referenced.count)
		return 0;
	/* Here the addend chooses the variable, which an entry for the symbol cannot express. */
	if (GELF_ST_TYPE(binary->referenced.entries[symbol].st_info) == STT_SECTION &&
	    relocation->r_addend && use != RELOCATION_GOT_TLS_MODULE)
		variant = 0;
	return GOT_BASE + (symbol * COUNT_OF(made_up_uses) + variant) * ENTRY_SIZE;
}

/* The index whose second slot holds `offset`. */
static struct got_entry tls_index(const struct binary *binary, uint64_t offset)
{
	return (struct got_entry){
		GOT_TLS_INDEX, THREAD_BASE + offset + (uint64_t)binary->traits.arch->tls.module_bias
	};
}

static struct got_entry entry_for_use(const struct binary *binary, enum relocation_use use,
				      uint64_t target)
{
	switch (use) {
	case RELOCATION_ABSOLUTE_64:
	case RELOCATION_RELATIVE:
	case RELOCATION_GOT_ADDRESS:
		return (struct got_entry){ GOT_ADDRESS, target };
	case RELOCATION_IFUNC:
		return (struct got_entry){ GOT_ADDRESS, ifunc_address(target) };
	case RELOCATION_GOT_THREAD_OFFSET:
		return (struct got_entry){ GOT_THREAD_OFFSET, target };
	case RELOCATION_GOT_TLS_INDEX:
		return (struct got_entry){ GOT_TLS_INDEX, target };
	case RELOCATION_GOT_TLS_MODULE:
		return tls_index(binary, 0);
	case RELOCATION_GOT_TLS_DESCRIPTOR:
		return (struct got_entry){ GOT_TLS_DESCRIPTOR, target };
	default:
		return opaque;
	}
}

static struct got_entry made_up_entry(const struct binary *binary, uint64_t address)
{
	uint64_t number = (address - GOT_BASE) / ENTRY_SIZE;
	uint64_t target =
		symbol_table_referent(&binary->referenced, number / COUNT_OF(made_up_uses));

	if (address % ENTRY_SIZE)
		return opaque;
	return entry_for_use(binary, made_up_uses[number % COUNT_OF(made_up_uses)], target);
}

static struct got_entry relocated_entry(struct binary *binary, const struct relocation *relocation)
{
	enum relocation_use use = binary->traits.arch->relocation_use(relocation->type);
	uint64_t target = relocation->symbol + (uint64_t)relocation->addend, offset;

	if (relocation->symbol)
		return entry_for_use(binary, use, target);
	/* Without a symbol, a thread-local variable is one of this file's, given by its offset. */
	if (use == RELOCATION_GOT_THREAD_OFFSET || use == RELOCATION_GOT_TLS_DESCRIPTOR)
		return entry_for_use(binary, use, THREAD_BASE + target);
	if (use != RELOCATION_GOT_TLS_INDEX)
		return entry_for_use(binary, use, target);

	/* The linker fills in the second slot, or leaves it a relocation of its own. */
	uint64_t second = relocation->address + SLOT_SIZE;
	size_t count;
	const struct relocation *filler = relocations_between(binary, second, second + 1, &count);

	if (count)
		return entry_for_use(binary, use, THREAD_BASE + (uint64_t)filler->addend);
	return binary_read(binary, second, SLOT_SIZE, &offset) ? tls_index(binary, offset) : opaque;
}

static bool starts_thread_variable(const struct binary *binary, uint64_t address)
{
	size_t count;

	return in_region(address, THREAD_BASE) && binary_symbols_at(binary, address, &count);
}

/* Nothing but its value says what the linker put in a slot. */
static struct got_entry prefilled_entry(struct binary *binary, uint64_t address)
{
	uint64_t value, offset;

	if (!binary_read(binary, address, SLOT_SIZE, &value))
		return opaque;
	if (value == EXECUTABLE_MODULE_ID && binary->executable &&
	    binary_read(binary, address + SLOT_SIZE, SLOT_SIZE, &offset) &&
	    starts_thread_variable(binary, tls_index(binary, offset).target))
		return tls_index(binary, offset);

	uint64_t variable = binary_thread_address(binary, (int64_t)value);

	if (starts_thread_variable(binary, variable))
		return (struct got_entry){ GOT_THREAD_OFFSET, variable };
	if (value && !binary->traits.relocatable && binary_section_at(binary, value))
		return (struct got_entry){ GOT_ADDRESS, value };
	return opaque;
}

struct got_entry binary_got_entry(struct binary *binary, uint64_t address)
{
	const struct section *section = binary_section_at(binary, address);
	size_t count;

	if (!section || section->kind != SECTION_GOT)
		return (struct got_entry){ .kind = GOT_NONE };
	if (section == &binary->got_section)
		return made_up_entry(binary, address);
	if (address % SLOT_SIZE)
		return opaque;

	const struct relocation *relocation =
		relocations_between(binary, address, address + 1, &count);

	return relocation ? relocated_entry(binary, relocation) : prefilled_entry(binary, address);
}
