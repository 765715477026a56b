#include "cli/options.h"
#include "output/listing_view.h"

int main(int argc, char **argv)
{
	static struct options options;
	static struct listing_view listing;

	options_read(&options, argc, argv);
	listing_view_init(&listing);
	listing.normalize = options.normalize;
	listing.colour = options.query.colour;
	listing.explain = options.query.explain;
	return stream_run(&options.stream, &listing.view);
}
