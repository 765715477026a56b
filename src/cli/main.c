#include <locale.h>

#include "base/memory.h"
#include "cli/options.h"
#include "views/profile.h"
#include "views/views.h"

static struct view *listing_view(const struct options *options)
{
	static struct listing_view listing;

	listing_view_init(&listing);
	listing.normalize = options->normalize;
	listing.colour = options->query.colour;
	listing.explain = options->query.explain;
	if (options->query.profile)
		profile_view_weigh(&listing);
	return &listing.view;
}

/* NULL after a message. */
static struct view *chosen_view(const struct options *options)
{
	switch (options->view) {
	case VIEW_ACCESSES:
		return access_view(&options->query);
	case VIEW_CRASH:
		return crash_view(&options->query);
	case VIEW_LAYOUT:
		setlocale(LC_CTYPE, ""); /* for the characters that bars are drawn with */
		return layout_view(&options->query);
	default:
		return listing_view(options);
	}
}

int main(int argc, char **argv)
{
	static struct options options;
	struct query *query = &options.query;

	tune_heap();
	options_read(&options, argc, argv);
	if (options.samples && !(query->profile = profile_load(options.samples)))
		return STATUS_ERROR;
	struct view *view = chosen_view(&options);

	if (!view)
		return STATUS_ERROR;
	if (query->profile)
		view = profile_view(query->profile, view);
	if (options.stats)
		view = stats_view(view);
	options.stream.exits_after = true;

	int status = stream_run(&options.stream, view);

	if (query->profile && !profile_report(query->profile))
		status = STATUS_ERROR;
	if (options.stats)
		stats_report(query->json);
	return status;
}
