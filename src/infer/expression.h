/* Answers in the source's own words. All strings live in the inference's arena. */
#pragma once

#include "infer/answer.h"

/* `a.b, c|d`, or NULL for a scalar. */
const char *spell_members(struct inference *inference, const struct answer *answer);
/* `file->f_op`, or NULL if nothing names the object. */
const char *spell_access(struct inference *inference, struct answer *answer, uint32_t at);
/* The best name for the value that a claim is about, or NULL. */
const char *spell_claim(struct inference *inference, const struct claim *claim, uint32_t at);
/* What an expression starts from. */
struct base {
	const char *name;
	bool is_pointer;
	bool has_moved; /* the name no longer stands for this value, so a subscript would mislead */
};

struct base name_pointer(struct inference *inference, const struct answer *answer, uint32_t at);
/* Adds the enumerator that is stored in, or compared with, an enum. */
const char *with_enumerator(struct inference *inference, const struct site *site,
			    const char *expression);
/* Takes what is in the scratch buffer. */
const char *take_text(struct inference *inference);
