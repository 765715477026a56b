/* Opens a binary: the steps, in order. */
#include <stdlib.h>

#include "binary/archive.h"
#include "binary/internal.h"

static bool is_executable(const struct elf_file *file)
{
	size_t count;
	const GElf_Dyn *tags =
		elf_section_entries(elf_section_of_type(file, SHT_DYNAMIC), ELF_T_DYN, &count);

	for (size_t i = 0; i < count; i++)
		if (tags[i].d_tag == DT_FLAGS_1 && tags[i].d_un.d_val & DF_1_PIE)
			return true;
	return file->header.e_type == ET_EXEC;
}

static uint64_t symbol_register_value(const struct binary *binary)
{
	const struct fixed_register *fixed = binary->traits.arch->fixed_registers;

	while (fixed && fixed->reg &&
	       !(fixed->role == ROLE_SYMBOL && fixed->world & binary->traits.world))
		fixed++;
	if (!fixed || !fixed->reg)
		return 0;

	const struct symbol *symbol = scan_for_symbol(
		binary, binary->traits.relocatable ? SYMBOL_UNDEFINED : SYMBOL_LABEL, fixed->name);
	const struct section *section =
		fixed->section ? section_named(binary, fixed->section) : NULL;

	if (symbol)
		return symbol->address;
	return section ? section->address + (uint64_t)fixed->offset : 0;
}

static bool open_files(struct binary *binary, const struct binary_request *request,
		       struct binary_error *error)
{
	binary->file = request->member ? archive_open_member(request, error)
				       : elf_file_open(request->path, error);
	return binary->file && find_debug_file(binary, request, error) &&
	       find_supplement(binary, request, error) && unpack_dwarf(binary, error);
}

static bool load(struct binary *binary, struct binary_error *error)
{
	struct elf_file *file = binary->file;

	binary->traits = (struct binary_traits){
		.arch = arch_for_machine(file->header.e_machine),
		.path = file->name,
		.relocatable = elf_is_relocatable(file),
		.fixed_addresses = file->header.e_type == ET_EXEC,
	};
	binary->executable = is_executable(file);
	lay_out_sections(file);
	lay_out_sections(binary->debug_file);
	load_sections(binary);
	load_symbols(binary);
	load_relocation_sections(binary);
	if (binary->traits.relocatable) {
		relocate_for_libdw(binary);
		join_type_units(binary->debug_file);
	}
	if (!start_dwarf(binary, error))
		return false;
	binary->traits.world = detect_world(binary);
	binary->traits.module = module_name(binary);
	binary->traits.symbol_register = symbol_register_value(binary);
	return true;
}

struct binary *binary_open(const struct binary_request *request, struct binary_error *error)
{
	struct binary *binary = xcalloc(1, sizeof(*binary));

	*error = (struct binary_error){ 0 };
	pthread_mutex_init(&binary->libelf_lock, NULL);
	pthread_mutex_init(&binary->callees_lock, NULL);
	pthread_mutex_init(&binary->names_lazy.lock, NULL);
	pthread_mutex_init(&binary->relocations_lazy.lock, NULL);
	pthread_mutex_init(&binary->hints_lazy.lock, NULL);
	if (open_files(binary, request, error) && load(binary, error))
		return binary;
	binary_close(binary);
	return NULL;
}

void binary_close(struct binary *binary)
{
	if (!binary)
		return;
	dwarf_source_close(&binary->first_source);
	free(binary->sections.items);
	free(binary->section_places.items);
	free(binary->symbols.items);
	free(binary->extents.items);
	free(binary->name_buckets);
	free(binary->name_chains);
	free(binary->relocation_sections.items);
	free(binary->relocations.items);
	free(binary->hints.items);
	free(binary->debug_names.pages);
	free(binary->supplement_names.pages);
	map_free(&binary->callees);
	arena_free(&binary->callee_arena);
	arena_free(&binary->arena);
	elf_file_close(binary->supplement);
	if (binary->debug_file != binary->file)
		elf_file_close(binary->debug_file);
	elf_file_close(binary->file);
	free(binary);
}

const struct binary_traits *binary_traits(const struct binary *binary)
{
	return &binary->traits;
}
