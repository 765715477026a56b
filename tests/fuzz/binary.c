/* Opens arbitrary bytes as an ELF file or an archive, and asks for every table. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "binary/binary.h"

enum {
	BYTES_PROBED = 256
};

static void probe_address(struct binary *binary, uint64_t address)
{
	uint64_t number;

	binary_read(binary, address, 8, &number);
	binary_got_entry(binary, address);
	binary_thread_address(binary, (int64_t)address);
	binary_symbol_after(binary, address);

	const struct symbol *symbol =
		binary_symbol_covering(binary, binary_callee(binary, address).address);

	if (symbol && !strchr(symbol->name, '@') &&
	    !binary_symbol_named(binary, span_of(symbol->name), NULL))
		abort();
}

static void probe_section(struct binary *binary, const struct section *section)
{
	struct range stretch = binary_stretch_at(binary, section, section->address);
	int excerpt = memfd_create("excerpt", 0);

	for (uint64_t at = 0; at < section->size && at < BYTES_PROBED; at += 4)
		probe_address(binary, section->address + at);
	if (section->kind == SECTION_CODE)
		binary_write_excerpt(binary, &stretch, 1, excerpt);
	close(excerpt);
}

static void probe(struct binary_request request)
{
	struct binary_error error;
	struct binary *binary = binary_open(&request, &error);
	size_t count;

	if (!binary) {
		if (!error.message || strchr(error.message, '\n'))
			abort();
		free(error.message);
		return;
	}
	const struct section *sections = binary_sections(binary, &count);

	for (size_t i = 0; i < count; i++)
		probe_section(binary, &sections[i]);

	const struct relocation *relocations = binary_relocations(binary, 0, UINT64_MAX, &count);

	for (size_t i = 0; i < count; i++) {
		probe_address(binary, relocations[i].symbol);
		probe_address(binary, relocations[i].got_entry);
	}
	binary_hints(binary, 0, UINT64_MAX, &count);
	binary_close(binary);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int descriptor = memfd_create("input", 0);
	char *path = xasprintf("/proc/self/fd/%d", descriptor);

	unsetenv("DEBUGINFOD_URLS");
	if (write(descriptor, data, size) != (ssize_t)size)
		abort();
	probe((struct binary_request){ .path = path });
	probe((struct binary_request){ .path = path, .member = "member.o" });
	free(path);
	close(descriptor);
	return 0;
}
