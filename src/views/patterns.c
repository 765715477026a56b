#include "views/patterns.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "output/message.h"

struct pattern {
	pcre2_code *code;
};

static bool has_anchor(const char *text)
{
	size_t length = strlen(text);

	return length && (text[0] == '^' || text[length - 1] == '$');
}

static pcre2_code *compile(const char *text, uint32_t extra, int *error, size_t *offset)
{
	pcre2_compile_context *context = pcre2_compile_context_create(NULL);

	pcre2_set_compile_extra_options(context, extra);
	pcre2_code *code =
		pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, error, offset, context);

	pcre2_compile_context_free(context);
	return code;
}

bool patterns_add(struct patterns *patterns, const char *option, const char *text,
		  enum anchoring anchoring)
{
	bool whole = anchoring == WHOLE_NAME || !has_anchor(text);
	size_t offset;
	int error;
	pcre2_code *code = compile(text, whole ? PCRE2_EXTRA_MATCH_LINE : 0, &error, &offset);

	if (!code) {
		PCRE2_UCHAR reason[256];

		pcre2_get_error_message(error, reason, sizeof(reason));
		message("--%s: bad pattern '%s': %s at offset %zu", option, text, reason, offset);
		return false;
	}
	LIST_PUSH(&patterns->list)->code = code;
	return true;
}

static bool match_any(const struct patterns *patterns, struct span name, uint32_t options)
{
	pcre2_match_data *data = pcre2_match_data_create(1, NULL);
	bool found = false;

	for (size_t i = 0; i < patterns->list.count && !found; i++) {
		int result = pcre2_match(patterns->list.items[i].code, (PCRE2_SPTR)name.start,
					 name.length, 0, options, data, NULL);

		found = result >= 0 || result == PCRE2_ERROR_PARTIAL;
	}
	pcre2_match_data_free(data);
	return found;
}

bool patterns_match(const struct patterns *patterns, struct span name)
{
	return match_any(patterns, name, 0);
}

bool patterns_may_start_with(const struct patterns *patterns, struct span name)
{
	return match_any(patterns, name, PCRE2_PARTIAL_SOFT);
}
