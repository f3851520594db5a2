/* Settles the conditions that a proof leaves in doubt, by looking for an order that fails. */
#pragma once

#include "validate/proof.h"

/* HASSE_INVALID puts a failing order of all steps, Finish last, in `order`. HASSE_UNDECIDED puts
 * there the one step whose precondition is in doubt, unless the budget ran out. */
HasseVerdict settle_doubts(const Proof *proof, IntVec *order);

/* A part of a step's precondition that may be false. */
typedef struct {
    int step;
    Wire condition;
} Doubt;

/* Tries every order of the steps that bear on the condition, until the budget's work reaches
 * `work_limit`. HASSE_INVALID puts in `order` those to run before the doubted step. */
HasseVerdict search_orders(const Proof *proof, Doubt doubt, gint64 work_limit, IntVec *order);
