/* The views other than the plain listing. A run has one of each at most, until the program ends. */
#pragma once

#include "output/listing_view.h"
#include "views/query.h"

/* One line or JSON record for each access that the query selects. */
struct view *access_view(const struct query *query);
/* NULL, after a message, if the location cannot be read. */
struct view *crash_view(const struct query *query);
struct view *layout_view(const struct query *query);

/* Counts the accesses that another view is shown. */
struct view *stats_view(struct view *inner);
void stats_report(bool json);

/* Shows another view only the functions with samples, and notes what each sample hit. */
struct view *profile_view(struct profile *profile, struct view *inner);
/* Makes a listing show the samples of profile_view(). */
void profile_view_weigh(struct listing_view *listing);
