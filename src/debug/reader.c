#include "debug/reader.h"

#include <stdlib.h>

#include "debug/type_reader.h"

enum {
	CACHE_LIMIT = 28 << 20,
	/* A new handle must find every unit again, so with many units it is kept longer. */
	CACHE_LIMIT_PER_UNIT = 1024,
};

struct debug_info *debug_info_new(struct binary *binary)
{
	struct debug_info *info = xcalloc(1, sizeof(*info));
	size_t count;
	const struct section *sections = binary_sections(binary, &count);

	info->binary = binary;
	info->arch = binary_traits(binary)->arch;
	for (size_t i = 0; i < count; i++)
		info->has_thread_locals |= sections[i].kind == SECTION_THREAD;
	pthread_mutex_init(&info->directory.lock, NULL);
	pthread_mutex_init(&info->catalog.lock, NULL);
	return info;
}

void debug_info_free(struct debug_info *info)
{
	if (!info)
		return;
	catalog_free(&info->catalog);
	unit_directory_free(&info->directory);
	free(info);
}

static void open_handle(struct debug_reader *reader)
{
	/* After a failure the handle is NULL, of which libdw reads nothing. */
	dwarf_source_open(reader->info->binary, &reader->source);
	type_store_reset(&reader->types);
	reader->current.open = open_unit_of(reader, &(Dwarf_Die){ 0 });
}

static void close_handle(struct debug_reader *reader)
{
	open_units_close(reader);
	map_free(&reader->definitions);
	dwarf_source_close(&reader->source);
	reader->cached_bytes = 0;
	reader->current.unit = NULL;
	reader->current.die.addr = NULL;
	reader->current.statics.count = 0;
}

struct debug_reader *debug_reader_new(struct debug_info *info)
{
	struct debug_reader *reader = xcalloc(1, sizeof(*reader));

	reader->info = info;
	reader->types.loader = &dwarf_type_loader;
	open_handle(reader);
	return reader;
}

void debug_reader_free(struct debug_reader *reader)
{
	if (!reader)
		return;
	close_handle(reader);
	dwarf_source_close(&reader->frames);
	dwarf_source_close(&reader->lines.source);
	arena_free(&reader->types.arena);
	arena_free(&reader->current.arena);
	free(reader->members.items);
	free(reader->current.locations.items);
	free(reader->current.unlocated.items);
	free(reader->current.mentions.items);
	free(reader->current.statics.items);
	free(reader->current.calls.items);
	free(reader->current.ranges.items);
	free(reader);
}

void debug_reader_rest(struct debug_reader *reader)
{
	catalog_assist(reader);

	size_t used = reader->cached_bytes + reader->types.arena.reserved;

	if (used < CACHE_LIMIT ||
	    used < CACHE_LIMIT + CACHE_LIMIT_PER_UNIT * unit_directory(reader)->units.count)
		return;
	close_handle(reader);
	open_handle(reader);
}

const char *reader_name(struct debug_reader *reader, const char *name)
{
	return dwarf_name_printable(reader->info->binary, &reader->types.arena, name);
}
