#include "cli/options.h"

#include <errno.h>
#include <getopt.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/help.h"
#include "output/message.h"
#include "views/modes.h"

#define FAIL(...) (message(__VA_ARGS__), exit(STATUS_ERROR))

enum {
	DEFAULT_CACHE_LINE = 64,
	CACHE_LINE_LIMIT = 4096,
	DEFAULT_JOBS_LIMIT = 4, /* more would outrun the reader, and each one costs memory */
	JOBS_LIMIT = 256,
};

/* Options with no letter of their own. */
enum {
	OPTION_ACCESS = 128,
	OPTION_AT,
	OPTION_CACHE_LINE,
	OPTION_COLOR,
	OPTION_DEBUG_DIR,
	OPTION_DEBUG_FILE,
	OPTION_EXPLAIN,
	OPTION_FORMAT,
	OPTION_FUNCTION,
	OPTION_LAYOUT,
	OPTION_MAYBE,
	OPTION_NORMALIZE,
	OPTION_SAMPLES,
	OPTION_SOURCE,
	OPTION_STATS,
	OPTION_LIMIT,
};

static const struct option long_options[] = {
	{ "access", required_argument, NULL, OPTION_ACCESS },
	{ "at", required_argument, NULL, OPTION_AT },
	{ "cache-line", required_argument, NULL, OPTION_CACHE_LINE },
	{ "color", optional_argument, NULL, OPTION_COLOR },
	{ "debug-dir", required_argument, NULL, OPTION_DEBUG_DIR },
	{ "debug-file", required_argument, NULL, OPTION_DEBUG_FILE },
	{ "exe", required_argument, NULL, 'e' },
	{ "explain", no_argument, NULL, OPTION_EXPLAIN },
	{ "format", required_argument, NULL, OPTION_FORMAT },
	{ "function", required_argument, NULL, OPTION_FUNCTION },
	{ "help", no_argument, NULL, 'h' },
	{ "jobs", required_argument, NULL, 'j' },
	{ "layout", optional_argument, NULL, OPTION_LAYOUT },
	{ "match", required_argument, NULL, 'm' },
	{ "maybe", no_argument, NULL, OPTION_MAYBE },
	{ "normalize", no_argument, NULL, OPTION_NORMALIZE },
	{ "samples", required_argument, NULL, OPTION_SAMPLES },
	{ "source", no_argument, NULL, OPTION_SOURCE },
	{ "stats", no_argument, NULL, OPTION_STATS },
	{ "version", no_argument, NULL, 'V' },
	{ 0 },
};

/* Pairs that make no sense together. */
static const int conflicts[][2] = {
	{ OPTION_AT, 'm' },
	{ OPTION_AT, OPTION_ACCESS },
	{ OPTION_AT, OPTION_FUNCTION },
	{ OPTION_AT, OPTION_LAYOUT },
	{ OPTION_AT, OPTION_SAMPLES },
	{ OPTION_LAYOUT, 'm' },
	{ OPTION_LAYOUT, OPTION_EXPLAIN },
	{ OPTION_LAYOUT, OPTION_SOURCE },
	{ OPTION_NORMALIZE, OPTION_LAYOUT },
};

/* The first of each pair needs the second. */
static const int needs[][2] = {
	{ OPTION_MAYBE, 'm' },
	{ OPTION_CACHE_LINE, OPTION_LAYOUT },
};

/* A second one of these would silently drop the first. */
static const int singles[] = { 'e', OPTION_AT, OPTION_DEBUG_FILE, OPTION_SAMPLES };

static const char *option_name(int code)
{
	const struct option *option = long_options;

	while (option->val != code)
		option++;
	return option->name;
}

static _Noreturn void print_and_exit(const char *text)
{
	if (fputs(text, stdout) == EOF || fflush(stdout))
		FAIL("cannot write the output: %s", strerror(errno));
	exit(EXIT_SUCCESS);
}

static unsigned read_number(int code, const char *text, unsigned limit)
{
	char *end;
	long number = strtol(text, &end, 10);

	if (*end || number < 1 || number > limit)
		FAIL("--%s takes a number from 1 to %u, not '%s'", option_name(code), limit, text);
	return (unsigned)number;
}

static unsigned read_modes(const char *text)
{
	unsigned modes = 0;

	do {
		struct span name = span_between(text, strchrnul(text, ','));

		if (!mode_named(name))
			FAIL("--access takes read, write, atomic, call or address, not '%.*s'",
			     (int)name.length, name.start);
		modes |= mode_named(name);
		text = span_end(name);
	} while (*text++);
	return modes;
}

static bool read_colour(const char *when)
{
	const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");

	if (!when || !strcmp(when, "always"))
		return true;
	if (!strcmp(when, "never"))
		return false;
	if (strcmp(when, "auto") != 0)
		FAIL("--color takes auto, always or never, not '%s'", when);
	return !(refusal && *refusal) && !(terminal && !strcmp(terminal, "dumb")) &&
	       isatty(STDOUT_FILENO);
}

static bool is_json(const char *format)
{
	if (strcmp(format, "json") != 0 && strcmp(format, "text") != 0)
		FAIL("--format takes text or json, not '%s'", format);
	return !strcmp(format, "json");
}

static void add_pattern(struct patterns *patterns, int code, const char *text,
			enum anchoring anchoring)
{
	if (!patterns_add(patterns, option_name(code), text, anchoring))
		exit(STATUS_ERROR);
}

/* Types are named by their tags alone, but people write `struct inode`. */
static const char *without_keyword(const char *pattern)
{
	static const char *const keywords[] = { "struct ", "union ", "class " };

	for (size_t i = 0; i < COUNT_OF(keywords); i++)
		if (span_starts_with(span_of(pattern), keywords[i]))
			return pattern + strlen(keywords[i]);
	return pattern;
}

static void read_option(struct options *options, int code, const char *value)
{
	struct query *query = &options->query;

	switch (code) {
	case 'e':
		options->stream.exe = value;
		break;
	case 'h':
		print_and_exit(help_text);
	case 'j':
		options->stream.jobs = read_number(code, value, JOBS_LIMIT);
		break;
	case 'm':
		add_pattern(&query->names, code, without_keyword(value), WHOLE_NAME);
		break;
	case 'V':
		print_and_exit("typeann " TYPEANN_VERSION "\n");
	case OPTION_ACCESS:
		query->modes |= read_modes(value);
		break;
	case OPTION_AT:
		query->location = value;
		break;
	case OPTION_CACHE_LINE:
		query->cache_line = read_number(code, value, CACHE_LINE_LIMIT);
		break;
	case OPTION_COLOR:
		query->colour = read_colour(value);
		break;
	case OPTION_DEBUG_DIR:
		*LIST_PUSH(&options->debug_dirs) = value;
		break;
	case OPTION_DEBUG_FILE:
		options->stream.debug_file = value;
		break;
	case OPTION_FORMAT:
		query->json = is_json(value);
		break;
	case OPTION_FUNCTION:
		add_pattern(&query->functions, code, value, WHOLE_NAME_OR_ANCHORED);
		break;
	case OPTION_LAYOUT:
		if (value && *value)
			add_pattern(&query->types, code, without_keyword(value), WHOLE_NAME);
		break;
	case OPTION_SAMPLES:
		options->samples = value;
		break;
	case '?':
		FAIL("try 'typeann --help'");
	default: /* a switch: that it was given is all there is to know */
		break;
	}
}

static enum view_kind choose_view(const struct options *options, const unsigned *given)
{
	if (given[OPTION_AT])
		return VIEW_CRASH;
	if (given[OPTION_LAYOUT])
		return VIEW_LAYOUT;
	if (given['m'] || given[OPTION_ACCESS] || given[OPTION_FUNCTION] || options->query.json)
		return VIEW_ACCESSES;
	return VIEW_LISTING;
}

static void check_combination(const struct options *options, const unsigned *given)
{
	for (size_t i = 0; i < COUNT_OF(conflicts); i++)
		if (given[conflicts[i][0]] && given[conflicts[i][1]])
			FAIL("--%s cannot be used with --%s", option_name(conflicts[i][0]),
			     option_name(conflicts[i][1]));
	for (size_t i = 0; i < COUNT_OF(needs); i++)
		if (given[needs[i][0]] && !given[needs[i][1]])
			FAIL("--%s needs --%s", option_name(needs[i][0]), option_name(needs[i][1]));
	for (size_t i = 0; i < COUNT_OF(singles); i++)
		if (given[singles[i]] > 1)
			FAIL("--%s can be given only once", option_name(singles[i]));
	if (options->view == VIEW_LISTING && given[OPTION_SOURCE])
		FAIL("--source needs --match or --format=json; for a whole listing use objdump -l");
	if (options->view == VIEW_LAYOUT && options->query.modes & ACCESS_ADDRESS)
		FAIL("--layout counts only real accesses; use --match with --access=address");
}

static void check_inputs(const struct options *options)
{
	for (const char *const *input = options->stream.inputs; *input; input++) {
		if (strcmp(*input, "-") != 0) {
			if (options->view == VIEW_LAYOUT &&
			    !patterns_given(&options->query.types) && access(*input, F_OK))
				FAIL("%s: no such listing; to lay out a type, write --layout=%s",
				     *input, *input);
		} else if (options->samples && !strcmp(options->samples, "-")) {
			FAIL("the samples and the listing cannot both come from standard input");
		} else if (isatty(STDIN_FILENO)) {
			FAIL("no listing: try 'objdump -d FILE | typeann', or 'typeann --help'");
		}
	}
}

static unsigned default_jobs(void)
{
	cpu_set_t cpus;

	if (sched_getaffinity(0, sizeof(cpus), &cpus) || CPU_COUNT(&cpus) > DEFAULT_JOBS_LIMIT)
		return DEFAULT_JOBS_LIMIT;
	return (unsigned)CPU_COUNT(&cpus);
}

void options_read(struct options *options, int argc, char **argv)
{
	static const char *const standard_input[] = { "-", NULL };
	static char program[] = "typeann";
	unsigned given[OPTION_LIMIT] = { 0 };

	*options = (struct options){
		.stream.jobs = default_jobs(),
		.stream.progress = isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO),
		.query.cache_line = DEFAULT_CACHE_LINE,
		.query.colour = read_colour("auto"),
	};
	argv[0] = program; /* getopt's messages start with it */
	for (int code; (code = getopt_long(argc, argv, "e:hj:m:V", long_options, NULL)) != -1;) {
		read_option(options, code, optarg);
		given[code]++;
	}
	*LIST_PUSH(&options->debug_dirs) = NULL;
	options->stream.debug_dirs = options->debug_dirs.items;
	options->stream.inputs =
		optind < argc ? (const char *const *)argv + optind : standard_input;
	options->normalize = given[OPTION_NORMALIZE];
	options->stats = given[OPTION_STATS];
	options->query.explain = given[OPTION_EXPLAIN];
	options->query.maybe = given[OPTION_MAYBE];
	options->query.source = given[OPTION_SOURCE];
	options->view = choose_view(options, given);
	check_combination(options, given);
	check_inputs(options);
}
