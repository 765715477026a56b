/* The stages that give a function's sites their answers. */
#pragma once

#include "infer/answer.h"

/* Runs them all: every site gets an answer, or a reason for none. */
void solve(struct inference *inference);

/* Starts from the variables, the ABI and the prototypes. */
void seed_beliefs(struct inference *inference);
/* Learns from the calls through pointers whose type has become known. */
void learn_from_indirect_calls(struct inference *inference);
/* Gives the inputs of each join the claims that are made of the join. */
void spread_to_inputs(struct inference *inference);
/* Types the nameless stack slots by what they hold. */
void type_spills(struct inference *inference);
