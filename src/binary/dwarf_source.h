/*
 * libdw handles on a binary's debug information. A handle belongs to one thread at a time. Any
 * thread may open and close one, cheaply: sections are decompressed and relocated once, and shared.
 * Section data, and so every string but those of .dwo files, lives as long as the binary.
 */
#pragma once

#include <elfutils/libdw.h>

#include "base/arena.h"
#include "binary/binary.h"

struct dwarf_source {
	Dwarf *dwarf;           /* libdw finds its .dwo files by itself */
	Dwarf *supplement;      /* the dwz file, already attached to `dwarf`; or NULL */
	Dwarf_CFI *eh_frame;    /* or NULL */
	Dwarf_CFI *debug_frame; /* or NULL */
};

/* Addresses are those of binary.h, with no bias. Fails only when memory runs out. */
bool dwarf_source_open(struct binary *binary, struct dwarf_source *source);
/* Leaves `source` zeroed, and accepts one that is. */
void dwarf_source_close(struct dwarf_source *source);
/* As printable(), but faster for a name from the debug information. NULL stays NULL. */
const char *dwarf_name_printable(const struct binary *binary, struct arena *arena,
				 const char *name);
