/* --match and its relatives. With no filter and as JSON, it is the plain view for scripts. */
#include <inttypes.h>
#include <stdatomic.h>

#include "output/comment.h"
#include "output/message.h"
#include "output/text.h"
#include "views/code.h"
#include "views/json.h"
#include "views/modes.h"
#include "views/objects.h"
#include "views/per_file.h"
#include "views/profile.h"
#include "views/record.h"
#include "views/views.h"
#include "views/wanted.h"

enum {
	PLACE_WIDTH = 36,
	MODE_WIDTH = 11,
	INSTRUCTION_WIDTH = 30,
};

enum verdict {
	VERDICT_UNKNOWN,
	VERDICT_NO,
	VERDICT_YES,
};

struct file {
	struct wanted wanted;
	size_t number;
	bool named; /* its lines say which file they are from */
};

struct access_view {
	struct view view;
	const struct query *query;
	struct arena arena;
	struct per_file files;
	size_t file_count;
	bool names_a_member; /* in some file */
	pthread_mutex_t lock;
	struct map verdicts; /* by objects_key() and file */
	atomic_uint_fast64_t matches, suspects;
};

/* One line of output. */
struct finding {
	const struct listed_function *function;
	const struct file *file;
	const struct access *access;
	struct weight weight;
	bool suspect;
};

static void begin_file(struct view *base, const char *name, struct binary *binary,
		       struct debug_reader *reader)
{
	struct access_view *view = (struct access_view *)base;
	struct file *file = ARENA_NEW(&view->arena, struct file, 1);

	(void)name;
	file->number = view->file_count++;
	file->named = file->number || binary_traits(binary)->relocatable;
	if (base->searches_types)
		wanted_find(&file->wanted, &view->query->names, reader, &view->arena);
	view->names_a_member |= file->wanted.ranges.count > 0;
	per_file_set(&view->files, binary, file);
}

static bool select_function(struct view *base, const struct listed_function *function,
			    struct analysis_request *request)
{
	const struct query *query = ((struct access_view *)base)->query;

	request->addresses = query->modes & ACCESS_ADDRESS;
	request->explanations = query->explain;
	return query_wants_function(query, function);
}

/* Whether it matches under another symbol of its global, as `jiffies` is of `jiffies_64`. */
static bool alias_matches(const struct query *query, const struct finding *finding)
{
	struct binary *binary = finding->function->binary;
	struct access access = *finding->access;
	const struct symbol *symbol = binary_symbol_named(binary, span_of(access.global), NULL);
	size_t count;

	if (!symbol || binary_symbol_named(binary, span_of(access.global), symbol))
		return false;
	const struct symbol *aliases = binary_symbols_at(binary, symbol->address, &count);

	for (size_t i = 0; i < count; i++) {
		access.global = aliases[i].name;
		if (&aliases[i] != symbol && !aliases[i].marker &&
		    objects_access_matches(&query->names, &finding->file->wanted.aliases, &access))
			return true;
	}
	return false;
}

static enum verdict judge(const struct query *query, const struct finding *finding)
{
	bool matches = objects_access_matches(&query->names, &finding->file->wanted.aliases,
					      finding->access) ||
		       (finding->access->global && alias_matches(query, finding));

	return matches ? VERDICT_YES : VERDICT_NO;
}

static bool name_matches(struct access_view *view, const struct finding *finding)
{
	const struct access *access = finding->access;

	if (access->silence != SILENCE_NONE || access->memory_class != CLASS_NONE)
		return false;
	if (!access->type)
		return judge(view->query, finding) == VERDICT_YES;
	uint64_t key = hash_mix(objects_key(access), finding->file->number);

	pthread_mutex_lock(&view->lock);
	enum verdict verdict = (enum verdict)map_get(&view->verdicts, key).number;

	pthread_mutex_unlock(&view->lock);
	if (verdict == VERDICT_UNKNOWN) {
		verdict = judge(view->query, finding);
		pthread_mutex_lock(&view->lock);
		map_put(&view->verdicts, key)->number = verdict;
		pthread_mutex_unlock(&view->lock);
	}
	return verdict == VERDICT_YES;
}

static void write_json(const struct query *query, const struct finding *finding, struct buffer *out)
{
	buffer_char(out, '{');
	record_instruction(finding->function, finding->access->instruction, out);
	record_access(finding->access, out);
	if (finding->suspect)
		json_bool(out, "maybe", true);
	if (query->source)
		record_source(finding->function, finding->access->instruction, out);
	if (query->profile)
		profile_write_json(query->profile, &finding->weight, out);
	buffer_text(out, "}\n");
}

static void write_source(const struct finding *finding, struct buffer *out)
{
	const struct listed_function *function = finding->function;
	struct source_place places[SOURCE_DEPTH_LIMIT];
	size_t count = debug_source_places(
		function->reader, function->instructions[finding->access->instruction].address,
		places, SOURCE_DEPTH_LIMIT);

	if (count) {
		buffer_text(out, "\t# source: ");
		code_spell_source(&places[0], out);
	}
	if (count > 1) {
		buffer_text(out, ", inlined at ");
		code_spell_source(&places[count - 1], out);
	}
}

static void write_text(const struct query *query, const struct finding *finding, struct buffer *out)
{
	const struct access *access = finding->access;

	if (query->profile)
		profile_write_shares(query->profile, &finding->weight, out);
	size_t start = out->length;

	code_spell_place(finding->function, access->instruction, out);
	pad_to(out, start, PLACE_WIDTH);
	buffer_text(out, modes_summary(access->modes));
	pad_to(out, start, PLACE_WIDTH + MODE_WIDTH);
	code_spell(&finding->function->instructions[access->instruction], true, out);
	pad_to(out, start, PLACE_WIDTH + MODE_WIDTH + INSTRUCTION_WIDTH);
	if (access->silence == SILENCE_NONE)
		comment_append(access, query->colour, out);
	else
		buffer_printf(out, "\t# %s: %s", finding->suspect ? "maybe" : "untyped",
			      silence_name(access->silence));
	if (query->source)
		write_source(finding, out);
	if (finding->file->named) {
		buffer_text(out, "\t# file: ");
		text_append(out, span_of(finding->function->file));
	}
	buffer_char(out, '\n');
	for (unsigned i = 0; i < access->explanation_count; i++) {
		buffer_text(out, "    ");
		text_append(out, span_of(access->explanation[i]));
		buffer_char(out, '\n');
	}
}

/* Decides whether the access is shown, counts it, and fills in the rest of the finding. */
static bool examine(struct access_view *view, struct finding *finding)
{
	const struct query *query = view->query;
	const struct access *access = finding->access;

	if (!query_wants_modes(query, access))
		return false;
	if (query->profile) {
		finding->weight =
			profile_weight(query->profile, finding->function, access->instruction);
		if (!finding->weight.samples)
			return false;
	}
	finding->suspect = wanted_may_include(&finding->file->wanted, access);
	if (finding->suspect) {
		view->suspects++;
		return query->maybe;
	}
	return !patterns_given(&query->names) || name_matches(view, finding);
}

static void render(struct view *base, const struct listed_function *function,
		   const struct analysis *analysis, struct buffer *out)
{
	struct access_view *view = (struct access_view *)base;
	struct finding finding = { function, .file = per_file_get(&view->files, function->binary) };
	uint64_t matches = 0;

	for (size_t i = 0; i < analysis->access_count; i++) {
		finding.access = &analysis->accesses[i];
		if (!examine(view, &finding))
			continue;
		matches += !finding.suspect;
		if (view->query->json)
			write_json(view->query, &finding, out);
		else
			write_text(view->query, &finding, out);
	}
	view->matches += matches;
}

static void report_completeness(const struct access_view *view)
{
	uint64_t matches = view->matches, suspects = view->suspects;

	if (!view->names_a_member) {
		if (!matches)
			message("no access matches; a pattern must match a whole name, such as "
				"TYPE, TYPE.MEMBER, '.*\\.MEMBER' or a global's");
		return;
	}
	if (view->query->modes == ACCESS_ADDRESS) {
		message("%" PRIu64
			" match%s; addresses formed from untyped pointers are not counted",
			matches, matches == 1 ? "" : "es");
		return;
	}
	message("%" PRIu64 " match%s; %" PRIu64 " untyped access%s a displacement and width "
		"that could match%s",
		matches, matches == 1 ? "" : "es", suspects, suspects == 1 ? " has" : "es have",
		suspects && !view->query->maybe ? " (--maybe lists them)" : "");
}

static int finish(struct view *base, struct buffer *out)
{
	struct access_view *view = (struct access_view *)base;
	const struct query *query = view->query;

	(void)out;
	if (patterns_given(&query->names) && view->file_count)
		report_completeness(view);
	bool filtered =
		patterns_given(&query->names) || patterns_given(&query->functions) || query->modes;
	bool found = view->matches || (query->maybe && view->suspects);

	return found || !filtered ? STATUS_FOUND : STATUS_NOT_FOUND;
}

struct view *access_view(const struct query *query)
{
	static struct access_view view = {
		.view = { begin_file, select_function, render, .finish = finish },
	};

	view.query = query;
	view.view.searches_types = patterns_given(&query->names);
	return &view.view;
}
