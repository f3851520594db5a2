/* Searches for a few changes to the initial state that give a plan, and checks them by planning. */
#pragma once

#include "explain/no_plan/diagnosis.h"

/* The changes in words, or NULL if the effort finds none. */
char *remedy_find(const Diagnosis *diagnosis, Effort *effort);
