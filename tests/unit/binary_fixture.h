/* Builds ELF files with the real tools, in a scratch folder that is the working directory. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "binary/binary.h"
#include "unit.h"

static const char *const toolchains[] = { "x86_64-linux-gnu-", "aarch64-linux-gnu-",
					  "powerpc64le-linux-gnu-", "riscv64-linux-gnu-" };

static char scratch_folder[] = "/tmp/typeann-unit-XXXXXX";

/* Runs a shell command that has to succeed. */
#define SHELL(...) run_and_free(xasprintf(__VA_ARGS__))

static inline void run_and_free(char *command)
{
	/* NOLINTNEXTLINE(cert-env33-c): the commands are the test's own */
	if (system(command) != 0)
		fail_msg("failed: %s", command);
	free(command);
}

static inline int enter_scratch(void **state __attribute__((unused)))
{
	unsetenv("DEBUGINFOD_URLS");
	return !mkdtemp(scratch_folder) || chdir(scratch_folder);
}

static inline int remove_scratch(void **state __attribute__((unused)))
{
	SHELL("rm -r %s", scratch_folder);
	return 0;
}

static inline void write_file(const char *path, const char *text)
{
	FILE *file = fopen(path, "w");

	if (!file)
		abort();
	fputs(text, file);
	fclose(file);
}

static inline struct binary *open_request(struct binary_request request)
{
	struct binary_error error;
	struct binary *binary = binary_open(&request, &error);

	if (!binary)
		fail_msg("%s", error.message);
	return binary;
}

/* `arguments` has the sources and the options. */
static inline struct binary *build(const char *toolchain, const char *arguments)
{
	SHELL("%sgcc -g -O2 %s -o built", toolchain, arguments);
	return open_request((struct binary_request){ .path = "built" });
}

static inline uint64_t address_of(struct binary *binary, const char *name)
{
	const struct symbol *symbol = binary_symbol_named(binary, span_of(name), NULL);

	if (!symbol)
		fail_msg("no symbol %s", name);
	return symbol ? symbol->address : 0;
}

/* The symbol that covers an address, or "". */
static inline const char *name_at(const struct binary *binary, uint64_t address)
{
	const struct symbol *symbol = binary_symbol_covering(binary, address);

	return symbol ? symbol->name : "";
}
