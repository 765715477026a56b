#include "stream/listing_reader.h"

#include <inttypes.h>
#include <stdlib.h>

#include "parsers/scan.h"
#include "stream/dump.h"

#define LIST_AGAIN "list it again, without --adjust-vma, or name the listed file with -e"

static const struct {
	bool has_address;
	const char *text;
} faults[] = {
	[FAULT_BYTES] = { true, "the listing does not match this file: their bytes differ; "
				"if it was rebuilt, " LIST_AGAIN },
	[FAULT_SYMBOLS] = { true, "the listing does not match this file: their symbols differ; "
				  "if it was rebuilt, " LIST_AGAIN },
	[FAULT_SECTION] = { false, "the listing does not match this file: their sections differ; "
				   "list it again, or name the listed file with -e" },
	[FAULT_UNPLACED_LABEL] = { false,
				   "the listing has no addresses, and a label does not match "
				   "exactly one symbol of this file; list it again without "
				   "--no-addresses or --no-leading-addr" },
	[FAULT_UNPLACED_DUMP] = { true, "gdb's function does not match exactly one symbol of this "
					"file; give -e the file that gdb has its symbols from" },
	[FAULT_SYMBOLIZED] = { false,
			       "--symbolize-operands removes operands from the listing; list "
			       "it again without that flag" },
	[FAULT_OUT_OF_ORDER] = { false, "gdb's listing has lines missing or, as with `disassemble "
					"/m`, out of order; use /s" },
};

void listing_reader_init(struct listing_reader *reader, const struct stream_options *options,
			 struct view *view)
{
	*reader = (struct listing_reader){
		.opener = { .options = options, .view = view },
		.code = { .cutter = &reader->cutter },
	};
}

/* Annotates no more of this file. `message` may be NULL if one has been given. */
static void refuse_file(struct listing_reader *reader, char *message, bool is_excused)
{
	if (message)
		batch_report(reader->cutter.batch, message);
	*(is_excused ? &reader->has_excused_file : &reader->has_failed) = true;
	reader->file.is_refused = reader->file.is_opened = true;
	reader->code.target = reader->cutter.target = NULL;
}

#define REFUSE(reader, ...) refuse_file(reader, xasprintf(__VA_ARGS__), false)

static void refuse_bystander(struct listing_reader *reader)
{
	const char *name = reader->opener.name;

	map_put(&reader->refused_bystanders, hash_text(span_of(name)))->number = true;
	refuse_file(reader, xasprintf("%s is not annotated; name it with -e", name), true);
}

static void report_fault(struct listing_reader *reader, enum fault fault)
{
	const char *name =
		reader->opener.options->exe ? reader->opener.options->exe : reader->opener.name;

	if (!fault || !reader->code.target)
		return;
	if (reader->file.is_bystander)
		refuse_bystander(reader);
	else if (faults[fault].has_address)
		REFUSE(reader, "%s: at 0x%" PRIx64 ", %s", name, reader->code.fault_address,
		       faults[fault].text);
	else
		REFUSE(reader, "%s: %s", name, faults[fault].text);
}

/* A file with no code is never opened. */
static void open_file(struct listing_reader *reader)
{
	struct opener *opener = &reader->opener;

	reader->file.is_opened = reader->input_is_listing = true;
	if (!reader->file.is_named) {
		if (!opener->options->exe) {
			REFUSE(reader,
			       "%s has no `file format` line to say which binary it "
			       "lists; name the binary with -e FILE",
			       reader->input_name);
			return;
		}
		opener_name_file(opener, span_of(opener->options->exe));
	}

	char *message = opener_open(opener);

	if (!opener->target) {
		refuse_file(reader, message, opener->lacks_debug_info);
		return;
	}
	reader->code.target = opener->target;
	reader->code.locator.binary = opener->target->binary;
}

static void end_file(struct listing_reader *reader, const char *end)
{
	struct listed_file *file = &reader->file;
	struct buffer dump_name = reader->code.dump_name;

	if (reader->code.target && reader->code.lacks_section)
		REFUSE(reader,
		       "%s: the fragment fits several of its sections; keep the "
		       "function's label or the `Disassembly of section` line",
		       reader->opener.name);
	if (reader->code.target && reader->context.no_addresses && !file->has_code &&
	    reader->code.has_source)
		REFUSE(reader,
		       "%s: the listing has neither addresses nor bytes; drop "
		       "--no-show-raw-insn, or --no-addresses (--no-leading-addr)",
		       reader->opener.name);
	reader->has_usable_file |= reader->code.target != NULL;
	cutter_close(&reader->cutter, end);
	cutter_note_label(&reader->cutter, span_of(""), 0);
	reader->needs_new_batch = reader->cutter.batch->target != NULL;
	dump_name.length = 0;
	reader->code = (struct code_reader){ .cutter = &reader->cutter, .dump_name = dump_name };
	reader->context.no_addresses = false;
	*file = (struct listed_file){ 0 };
}

static bool names_same_file(const char *path, struct span name)
{
	const char *slash = strrchr(path, '/');

	return span_is(name, slash ? slash + 1 : path) || span_is(name, path);
}

/* perf gives no path, and lists the functions of every file that has samples. */
static void begin_profile(struct listing_reader *reader, struct span name)
{
	const char *exe = reader->opener.options->exe;

	if (map_get(&reader->refused_bystanders, hash_text(name)).number) {
		refuse_file(reader, NULL, true);
	} else if (exe && !names_same_file(exe, name)) {
		opener_name_file(&reader->opener, name);
		reader->file.is_named = reader->file.is_bystander = true;
	}
}

static void take_heading(struct listing_reader *reader, const struct line *line, const char *at)
{
	bool is_unreadable = line->kind == LINE_PERF_STDIO2 ||
			     (line->kind == LINE_PROFILE && !reader->opener.options->exe);

	/* One message does for all of perf's functions. */
	if (is_unreadable && reader->file.is_refused)
		return;
	end_file(reader, at);
	reader->input_is_listing = true;
	if (line->kind == LINE_ARCHIVE) {
		opener_enter_archive(&reader->opener, line->name);
	} else if (line->kind == LINE_FILE) {
		opener_name_file(&reader->opener, line->name);
		reader->file.is_named = true;
	} else if (line->kind == LINE_PROFILE) {
		begin_profile(reader, line->name);
	} else {
		REFUSE(reader, "%s: %s", reader->input_name,
		       line->kind == LINE_EU_OBJDUMP
			       ? "eu-objdump is not supported; use GNU or LLVM objdump"
			       : "perf annotate --stdio2 rewrites operands; use --stdio");
	}
}

/* Source code can quote any line, but objdump puts a blank one before its own headings. */
static bool is_quoted(const struct listing_reader *reader, const struct line *line)
{
	return reader->code.has_source && !reader->context.after_blank &&
	       (line->kind == LINE_FILE || line->kind == LINE_ARCHIVE ||
		line->kind == LINE_SECTION || line->kind == LINE_LABEL) &&
	       reader->cutter.in_function && !reader->code.trail.after_label;
}

static enum fault take_code(struct listing_reader *reader, struct line *line,
			    const struct draft_line *where)
{
	if (!reader->file.is_opened)
		open_file(reader);
	switch (line->kind) {
	case LINE_CODE:
		reader->file.has_code = true;
		return code_reader_code(&reader->code, line, where);
	case LINE_LABEL:
		reader->context.no_addresses = !line->has_address && !reader->code.has_addresses;
		return code_reader_label(&reader->code, line, where);
	case LINE_SECTION:
		cutter_close(&reader->cutter, where->raw.start);
		return code_reader_section(&reader->code, line->name);
	default:
		return dump_heading(&reader->code, line, where->raw.start);
	}
}

static void take_line(struct listing_reader *reader, struct line *line,
		      const struct draft_line *where)
{
	switch (line->kind) {
	case LINE_ARCHIVE:
	case LINE_FILE:
	case LINE_PROFILE:
	case LINE_EU_OBJDUMP:
	case LINE_PERF_STDIO2:
		take_heading(reader, line, where->raw.start);
		break;
	case LINE_CODE:
	case LINE_LABEL:
	case LINE_SECTION:
	case LINE_DUMP:
	case LINE_DUMP_RANGE:
	case LINE_DUMP_PART:
	case LINE_DUMP_END:
		report_fault(reader, take_code(reader, line, where));
		break;
	default:
		code_reader_remark(&reader->code, line, where);
	}
}

const char *listing_reader_line(struct listing_reader *reader, const char *start, const char *next,
				const char *end)
{
	struct cutter *cutter = &reader->cutter;
	struct span raw = line_without_ending(start, next);
	struct span text = reader->has_colour ? line_without_colour(raw, &reader->colourless) : raw;
	struct line line;

	/* Text that is only echoed is normally passed on sooner, between instructions. */
	if (start - cutter_origin(cutter) > (cutter->target ? FUNCTION_TEXT_LIMIT : LINE_LIMIT)) {
		cutter_skip(cutter, "its text is longer than 128 MiB");
		cutter_pass_text(cutter, start);
	}

	struct draft_line where = { cutter_origin(cutter), raw, next, text.start != raw.start };

	line_parse(without_byte_order_mark(text), reader->context, &line);
	if (line.kind != LINE_CODE && is_quoted(reader, &line))
		line.kind = LINE_PROSE;
	take_line(reader, &line, &where);
	reader->context.after_blank = line.kind == LINE_BLANK;
	return line.kind == LINE_CODE ? code_reader_skip_repeats(&reader->code, &line, &where, end)
				      : next;
}

void listing_reader_preview(struct listing_reader *reader, struct span text)
{
	reader->has_colour = reader->has_colour || line_has_colour(text);
}

void listing_reader_pass_long_line(struct listing_reader *reader, const char *end, bool is_new)
{
	if (is_new && reader->cutter.target) {
		cutter_skip(&reader->cutter, "it has a line longer than 1 MiB");
	} else if (is_new && !reader->file.is_refused && !reader->cutter.in_function) {
		batch_report(reader->cutter.batch,
			     xasprintf("%s has a line longer than 1 MiB, which is copied unread",
				       reader->input_name));
		reader->has_failed = true;
	}
	cutter_pass_text(&reader->cutter, end);
}

void listing_reader_begin_input(struct listing_reader *reader, const char *name)
{
	reader->input_name = name;
	reader->input_is_listing = false;
	reader->context = (struct line_context){ .after_blank = true };
	opener_enter_archive(&reader->opener, span_of(""));
}

void listing_reader_refuse_input(struct listing_reader *reader, char *message)
{
	reader->input_is_listing = true;
	refuse_file(reader, message, false);
}

void listing_reader_end_input(struct listing_reader *reader, const char *end)
{
	if (!reader->input_is_listing)
		REFUSE(reader,
		       "%s has no disassembly listing; run "
		       "`objdump -d FILE | typeann`",
		       reader->input_name);
	end_file(reader, end);
}

bool listing_reader_has_failed(const struct listing_reader *reader)
{
	return reader->has_failed || (reader->has_excused_file && !reader->has_usable_file);
}

void listing_reader_free(struct listing_reader *reader)
{
	opener_free(&reader->opener);
	cutter_free(&reader->cutter);
	buffer_free(&reader->code.dump_name);
	buffer_free(&reader->colourless);
	map_free(&reader->refused_bystanders);
}
