/* --samples */
#include <inttypes.h>

#include "output/text.h"
#include "views/profile.h"
#include "views/views.h"
#include "views/wrapper.h"

static struct {
	struct wrapper wrapper;
	struct profile *profile;
} sampled;

static void begin_file(struct view *view, const char *file, struct binary *binary,
		       struct debug_reader *reader)
{
	profile_add_binary(sampled.profile, file, binary);
	wrapper_begin_file(view, file, binary, reader);
}

static bool select_function(struct view *view, const struct listed_function *function,
			    struct analysis_request *request)
{
	return profile_has_samples(sampled.profile, function) &&
	       wrapper_select(view, function, request);
}

static void render(struct view *view, const struct listed_function *function,
		   const struct analysis *analysis, struct buffer *out)
{
	profile_account(sampled.profile, function, analysis);
	wrapper_render(view, function, analysis, out);
}

struct view *profile_view(struct profile *profile, struct view *inner)
{
	sampled.profile = profile;
	wrapper_init(&sampled.wrapper, inner);
	sampled.wrapper.view.begin_file = begin_file;
	sampled.wrapper.view.select = select_function;
	sampled.wrapper.view.render = render;
	return &sampled.wrapper.view;
}

/* Appends `12 (3.40%)`, or `12 (3.40% cycles, 1.00% page-faults)`. */
static void weigh(struct listing_view *listing, const struct listed_function *function,
		  size_t instruction, struct buffer *out)
{
	struct weight weight = profile_weight(sampled.profile, function, instruction);
	unsigned events = profile_event_count(sampled.profile);

	(void)listing;
	if (!weight.samples)
		return;
	buffer_printf(out, "%" PRIu64 " (", weight.samples);
	for (unsigned event = 0; event < events; event++) {
		buffer_printf(out, "%s%.2f%%", event ? ", " : "",
			      100 * profile_share(sampled.profile, weight.periods, event));
		if (events > 1) {
			buffer_char(out, ' ');
			text_append(out, span_of(profile_event_name(sampled.profile, event)));
		}
	}
	buffer_char(out, ')');
}

void profile_view_weigh(struct listing_view *listing)
{
	listing->weigh = weigh;
}
