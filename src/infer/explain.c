/* The chain of evidence behind an answer, in words. */
#include <inttypes.h>

#include "infer/expression.h"
#include "infer/records.h"

enum {
	LINE_LIMIT = 8
};

struct story {
	struct inference *inference;
	struct buffer *text;
	const char **lines;
	unsigned count;
};

static void end_line(struct story *story)
{
	const char *line = take_text(story->inference);

	if (line && story->count < LINE_LIMIT)
		story->lines[story->count++] = line;
}

/* Relative to the function, an address is the same in every kind of listing. */
static void append_place(struct story *story, uint32_t at)
{
	const struct function *function = story->inference->function;
	uint64_t address = address_of(function, at);
	const struct section *section = binary_section_at(function->binary, address);

	buffer_printf(story->text, " at %" PRIx64,
		      section ? address - section->address + section->listed_address : address);
}

static void append_variable(struct story *story, const struct variable *variable)
{
	buffer_text(story->text, variable->scope->inline_depth ? "inlined " : "");
	buffer_printf(story->text, "%s %s (", variable->is_parameter ? "parameter" : "variable",
		      variable->name ? variable->name : "without a name");
	type_spell(variable->type, story->text);
	buffer_char(story->text, ')');
}

static void append_member(struct story *story, const struct answer *answer)
{
	if (!is_typed(answer)) {
		buffer_text(story->text, "memory");
		return;
	}
	type_spell(answer->type, story->text);
	if (answer->member_count && answer->members->depth) {
		buffer_text(story->text, ", member ");
		path_spell(answer->members, story->text);
		buffer_char(story->text, ',');
	}
}

static const char *callee_name(const struct call *call)
{
	return call->prototype && call->prototype->name ? call->prototype->name
							: "a function pointer";
}

static void append_clue(struct story *story, const struct clue *clue)
{
	struct buffer *text = story->text;

	switch (clue->evidence) {
	case EVIDENCE_VARIABLE:
		buffer_text(text, clue->is_address ? "is the address of "
				  : clue->is_part  ? "is part of "
						   : "is ");
		append_variable(story, clue->location->variable);
		break;
	case EVIDENCE_LOAD:
	case EVIDENCE_STORE:
		buffer_text(text,
			    clue->evidence == EVIDENCE_LOAD ? "is loaded from " : "is stored in ");
		append_member(story, clue->site->answer);
		break;
	case EVIDENCE_CALL_RESULT:
	case EVIDENCE_ARGUMENT:
		if (!clue->call) {
			buffer_text(text, "is a parameter of this function");
			return;
		}
		buffer_printf(text, "is %s %s",
			      clue->evidence == EVIDENCE_ARGUMENT ? "passed to" : "returned by",
			      callee_name(clue->call));
		break;
	case EVIDENCE_RETURN:
		buffer_text(text,
			    clue->is_origin ? "points at this function's result" : "is returned");
		break;
	case EVIDENCE_CAST:
		if (!clue->mention) {
			buffer_text(text, "is to the start of this struct, the only such one of "
					  "its unit that fits");
			return;
		}
		buffer_printf(text, "fits %s %s (",
			      clue->mention->is_call ? "the result of inlined"
						     : "optimised-out variable",
			      clue->mention->name ? clue->mention->name : "code");
		type_spell(clue->mention->type, text);
		buffer_char(text, ')');
		return;
	case EVIDENCE_MERGE:
		buffer_text(text, clue->is_origin ? "has this type on the paths that meet"
						  : "flows into a typed value");
		break;
	default:
		buffer_printf(text, "is %s, by the ABI",
			      clue->name ? clue->name : "a virtual base");
		return;
	}
	append_place(story, clue->at);
}

static void tell_answer(struct story *story, const struct answer *answer, const char *subject);

static void tell_clue(struct story *story, const struct clue *clue, const char *subject)
{
	for (; clue && story->count < LINE_LIMIT; clue = clue->cause, subject = "that") {
		buffer_printf(story->text, "%s ", subject);
		append_clue(story, clue);
		end_line(story);
		if (clue->evidence == EVIDENCE_LOAD && is_typed(clue->site->answer))
			tell_answer(story, clue->site->answer, "the pointer there");
	}
}

static void tell_content(struct story *story, const struct answer *answer)
{
	if (answer->content) {
		tell_clue(story,
			  claim_support(story->inference, answer->content,
					answer->content_site->instruction)
				  .clue,
			  "the value");
		return;
	}
	buffer_text(story->text, "the value is computed from values of this type");
	append_place(story, answer->content_site->instruction);
	end_line(story);
}

static void tell_answer(struct story *story, const struct answer *answer, const char *subject)
{
	const struct target *target = &answer->target;

	if (answer->content_site) {
		tell_content(story, answer);
	} else if (target->global) {
		buffer_printf(story->text, "the address is in %s variable %s",
			      storage_name(target->storage),
			      target->global->name ? target->global->name : "without a name");
		end_line(story);
	} else if (target->home) {
		buffer_text(story->text, "the stack slot is ");
		append_variable(story, target->home->location->variable);
		end_line(story);
	} else {
		tell_clue(story, answer->support.clue, subject);
	}
}

static void tell_origin(struct story *story, const struct node *node)
{
	static const char *const origins[] = {
		[NODE_ENTRY] = "comes from the caller",
		[NODE_LOAD] = "is loaded",
		[NODE_RESULT] = "is returned by the call",
		[NODE_JOIN] = "comes from the paths that meet",
		[NODE_SELECT] = "is chosen",
		[NODE_CELL] = NULL,
	};

	if (!node || node->kind == NODE_IMAGE || node->kind == NODE_FRAME ||
	    node->kind == NODE_FIXED)
		return;
	buffer_printf(story->text, "the pointer %s",
		      origins[node->kind] ? origins[node->kind] : "is computed");
	append_place(story, node->at);
	end_line(story);
}

static void tell_silence(struct story *story, const struct site *site, const struct answer *answer)
{
	buffer_printf(story->text, "no answer: %s", silence_name(answer->silence));
	if (answer->silence == SILENCE_NO_FIT && site) {
		buffer_printf(story->text, ": %" PRIu64 " bytes at offset %" PRId64, site->size,
			      answer->target.offset);
		if (answer->target.stride)
			buffer_printf(story->text, " plus a multiple of %" PRIu64,
				      answer->target.stride);
		buffer_text(story->text, " of ");
		type_spell(answer->target.type, story->text);
	}
	end_line(story);
	if (site)
		tell_origin(story, site->address.node);
}

static const char *const class_proofs[CLASS_COUNT] = {
	[CLASS_STACK_CANARY] = "it holds the stack protector's guard value",
	[CLASS_SAVED_REGISTER] = "the slot holds a register that the caller expects back",
	[CLASS_RETURN_ADDRESS] = "the slot holds where this function returns to",
	[CLASS_JUMP_TABLE] = "the entry gives the target of a jump within this function",
	[CLASS_GOT_ENTRY] = "the address is in the global offset table",
	[CLASS_VTABLE] = "the address is in a class's table of virtual functions",
	[CLASS_CONSTANT] = "the address is in read-only data that no variable covers",
};

void explain(struct inference *inference, const struct site *site, const struct answer *answer,
	     struct access *access)
{
	struct story story = { inference, &inference->text,
			       ARENA_NEW(inference->arena, const char *, LINE_LIMIT), 0 };

	if (access->role == ACCESS_CALL_TARGET && site) {
		buffer_text(story.text, "the target is loaded");
		append_place(&story, site->instruction);
		end_line(&story);
	}
	if (answer->rank == RANK_BEYOND) {
		buffer_printf(story.text,
			      "the access is past the end of the struct, and fits element %" PRId64
			      " exactly",
			      answer->element);
		end_line(&story);
	}
	if (answer->silence)
		tell_silence(&story, site, answer);
	else if (answer->memory_class)
		story.lines[story.count++] = class_proofs[answer->memory_class];
	else
		tell_answer(&story, answer, "the pointer");
	access->explanation = story.lines;
	access->explanation_count = story.count;
}
