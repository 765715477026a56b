/* From answers to what the views are given. */
#pragma once

#include "infer/analysis.h"
#include "infer/answer.h"

struct records {
	LIST(struct access) accesses;
	LIST(struct holding) holdings;
};

void record_accesses(struct inference *inference, const struct analysis_request *request,
		     struct records *records);
void record_holdings(struct inference *inference, struct records *records);
/* Fills in the record's chain of evidence, or its reason for having no answer. */
void explain(struct inference *inference, const struct site *site, const struct answer *answer,
	     struct access *access);

/* Where an indirect call's target came from. Returns the load, or NULL for a variable or nothing.
 */
const struct site *trace_call_target(struct inference *inference, const struct call *call,
				     struct answer *answer);
/* The member whose address a value is. `pointee` is the type that it is used as, or NULL. */
bool answer_address(struct inference *inference, struct value address, uint32_t at,
		    const struct type *pointee, struct answer *answer);

/* Keeps the whole function's records of the instructions in the part, and numbers them as there. */
void keep_records_of_part(const struct binary *binary, struct instructions part,
			  struct instructions whole, struct records *records);
/* Leaves only what the instructions show by themselves. */
void withhold_answers(struct records *records);
