/* The parsers of what users bring besides a listing: profiles and crash locations. */
#include <stdlib.h>

#include "base/map.h"
#include "parsers/crash_location.h"
#include "parsers/samples.h"

static void read_every_byte(const struct sample *sample, void *context)
{
	*(uint64_t *)context += hash_text(sample->event) + hash_text(sample->place.symbol) +
				hash_text(sample->place.file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	uint64_t sum = 0;
	struct sample_parser parser = { .visit = read_every_byte, .context = &sum };
	const char *at = (const char *)data, *end = at + size;
	struct crash_location location;

	if (crash_location_parse(span_between(at, end), &location) &&
	    (location.symbol.length > size || (!location.symbol.length && !location.has_address)))
		abort();
	while (at < end) {
		const char *newline = memchr(at, '\n', (size_t)(end - at));
		struct span line = span_between(at, newline ? newline + 1 : end);

		sample_parser_line(&parser, line);
		at = span_end(line);
	}
	sample_parser_end(&parser);
	return 0;
}
