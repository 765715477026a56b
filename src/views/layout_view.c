/* --layout: counts each access for every struct and member on its way. */
#include <pthread.h>
#include <stdlib.h>

#include "base/map.h"
#include "output/message.h"
#include "views/layout.h"
#include "views/objects.h"
#include "views/views.h"

/* The tallies that one kind of access counts for. */
struct targets {
	size_t count;
	struct tally *tallies[];
};

struct layout_view {
	struct view view;
	const struct query *query;
	bool ranking, has_files;
	pthread_mutex_t lock; /* for all below */
	struct arena arena;
	struct map targets; /* by objects_key() */
	struct map by_type;
	LIST(struct layout *) layouts;
	LIST(struct tally *) found;
	struct map found_set;
};

/* A struct goes by its tag; one without goes by the typedef that is nearest to it. */
static const struct type *titled(const struct type *type)
{
	if (type->plain->name)
		return type->plain;
	for (unsigned i = 0;
	     type->kind == TYPE_TYPEDEF && type->target != type->plain && i < PATH_DEPTH_LIMIT; i++)
		type = type->target;
	return type;
}

/* NULL if there is none and `create` is false. */
static struct layout *layout_of(struct layout_view *view, const struct type *type, bool create)
{
	uint64_t key =
		hash_mix(type_identity(type), hash_text(span_of(type->name ? type->name : "")));
	struct layout *layout = map_get(&view->by_type, key).pointer;

	if (!layout && create) {
		layout = layout_new(&view->arena, type, !view->ranking || view->query->profile);
		map_put(&view->by_type, key)->pointer = *LIST_PUSH(&view->layouts) = layout;
	}
	return layout;
}

static bool name_is_wanted(const char *name, void *context)
{
	return patterns_match(&((struct layout_view *)context)->query->types, span_of(name));
}

static void add_layout(const struct type *type, void *context)
{
	layout_of(context, titled(type), true);
}

/* Wanted structs are laid out in advance, so that one that is never touched is shown too. */
static void begin_file(struct view *base, const char *file, struct binary *binary,
		       struct debug_reader *reader)
{
	struct layout_view *view = (struct layout_view *)base;

	(void)file;
	(void)binary;
	view->has_files = true;
	pthread_mutex_lock(&view->lock);
	if (!view->ranking)
		debug_each_record(reader, name_is_wanted, add_layout, view);
	pthread_mutex_unlock(&view->lock);
}

static bool select_function(struct view *base, const struct listed_function *function,
			    struct analysis_request *request)
{
	(void)request;
	return query_wants_function(((struct layout_view *)base)->query, function);
}

static void add_target(struct layout_view *view, struct tally *tally)
{
	struct map_entry *entry = map_put(&view->found_set, (uintptr_t)tally);

	if (!entry->number)
		*LIST_PUSH(&view->found) = tally;
	entry->number = true;
}

static size_t member_index(const struct path_step *step)
{
	size_t index = 0, count = type_member_count(step->owner->plain);

	while (index < count && type_member(step->owner->plain, index) != step->member)
		index++;
	return index;
}

/* Adds the rows along some steps, in the layout of the record that they start from. */
static void add_rows(struct layout_view *view, const struct path_step *steps, unsigned depth)
{
	const struct type *owner = steps[0].owner;

	if (!titled(owner)->name)
		return;
	struct layout *layout =
		layout_of(view, titled(owner),
			  view->ranking || objects_type_matches(&view->query->types, owner));
	uint32_t row = 0;

	for (unsigned i = 0; layout; i++) {
		add_target(view, &layout->rows[row].tally);
		if (i == depth || !steps[i].member || layout->row_count == 1 ||
		    !(row = layout_child(layout, row, member_index(&steps[i]))))
			break;
	}
}

static bool add_path(const struct path *path, void *context)
{
	for (unsigned i = 0; i < path->depth; i++)
		if (path->steps[i].member)
			add_rows(context, path->steps + i, path->depth - i);
	return true;
}

static const struct targets *targets_of(struct layout_view *view, const struct access *access)
{
	uint64_t key = objects_key(access);
	struct targets *targets = map_get(&view->targets, key).pointer;

	if (targets)
		return targets;
	view->found.count = 0;
	map_clear(&view->found_set);
	/* Scalars can be hot, but a count of the instructions that touch an int tells nothing. */
	if (type_is_record(access->type) ? view->ranking && titled(access->type)->name
					 : view->ranking && view->query->profile) {
		const struct type *type =
			type_is_record(access->type) ? titled(access->type) : access->type;

		add_target(view, &layout_of(view, type, true)->rows[0].tally);
	}
	objects_each_path(access, add_path, view);
	targets = arena_take(&view->arena,
			     sizeof(*targets) + view->found.count * sizeof(struct tally *));
	for (targets->count = 0; targets->count < view->found.count; targets->count++)
		targets->tallies[targets->count] = view->found.items[targets->count];
	return map_put(&view->targets, key)->pointer = targets;
}

static void count(struct layout_view *view, struct tally *tally, unsigned modes,
		  const struct weight *weight)
{
	tally->total += weight->samples;
	if (modes & ACCESS_ATOMIC && modes & ACCESS_WRITE) {
		tally->atomics += weight->samples;
	} else {
		tally->reads += modes & (ACCESS_READ | ACCESS_CALL) ? weight->samples : 0;
		tally->writes += modes & ACCESS_WRITE ? weight->samples : 0;
	}
	if (view->query->profile) {
		if (!tally->weight)
			tally->weight = ARENA_NEW(&view->arena, struct weight, 1);
		weight_add(tally->weight, weight);
	}
}

static void render(struct view *base, const struct listed_function *function,
		   const struct analysis *analysis, struct buffer *out)
{
	struct layout_view *view = (struct layout_view *)base;
	const struct query *query = view->query;
	struct weight weight = { .samples = 1 };

	(void)out;
	pthread_mutex_lock(&view->lock);
	for (size_t i = 0; i < analysis->access_count; i++) {
		const struct access *access = &analysis->accesses[i];

		if (access->role != ACCESS_OPERAND || access->silence != SILENCE_NONE ||
		    !access->type || !query_wants_modes(query, access))
			continue;
		if (query->profile)
			weight = profile_weight(query->profile, function, access->instruction);
		if (!weight.samples)
			continue;
		const struct targets *targets = targets_of(view, access);

		for (size_t j = 0; j < targets->count; j++)
			count(view, targets->tallies[j], access->modes, &weight);
	}
	pthread_mutex_unlock(&view->lock);
}

static int hottest_first(const void *one, const void *other, void *profile)
{
	const struct layout *left = *(struct layout *const *)one;
	const struct layout *right = *(struct layout *const *)other;
	double difference = tally_heat(&right->rows[0].tally, profile) -
			    tally_heat(&left->rows[0].tally, profile);
	int order = difference != 0 ? (difference > 0) - (difference < 0)
				    : strcmp(left->rows[0].type, right->rows[0].type);

	return order ? order
		     : (left->identity > right->identity) - (left->identity < right->identity);
}

static int finish(struct view *base, struct buffer *out)
{
	struct layout_view *view = (struct layout_view *)base;
	const struct query *query = view->query;
	struct layout **layouts = view->layouts.items;
	size_t count = view->layouts.count;

	if (!count) {
		if (view->has_files)
			message("%s", view->ranking ? "no typed access to a struct or union"
						    : "no struct or union has a matching name");
		return STATUS_NOT_FOUND;
	}
	qsort_r(layouts, count, sizeof(struct layout *), hottest_first, query->profile);
	if (view->ranking && !query->json) {
		layout_write_ranking(layouts, count, query, out);
		return STATUS_FOUND;
	}
	for (size_t i = 0; i < count; i++) {
		if (query->json) {
			layout_write_json(layouts[i], query, out);
		} else {
			buffer_text(out, i ? "\n" : "");
			layout_write_text(layouts[i], query, out);
		}
	}
	return STATUS_FOUND;
}

struct view *layout_view(const struct query *query)
{
	static struct layout_view view = {
		.view = { begin_file, select_function, render, .finish = finish },
	};

	view.query = query;
	view.ranking = !patterns_given(&query->types);
	view.view.searches_types = !view.ranking;
	return &view.view;
}
