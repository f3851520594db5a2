/* Searches for a few changes to the initial state that give a plan, and checks them by planning. */
#pragma once

#include "explain/no_plan/diagnosis.h"

typedef struct {
    char *words;  /* NULL if the effort finds none. */
    Literal cure; /* The obstacle that the first change adds to mend a cause, or -1. */
} Remedy;

/* If no such change helps goals in conflict, it tries to give up one of them. */
Remedy remedy_find(const Diagnosis *diagnosis, Effort *effort);
