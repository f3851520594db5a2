/* A model with a slightly different initial state. */
#pragma once

#include "task/task.h"

/* Either some facts are made true or false, or there is one more object like another. */
typedef struct {
    int twin_of; /* An object, or -1. */
    Atom atom;
    gboolean negated;
    const Atom *displaced; /* The facts that are then no longer true. */
    int displaced_count;
} Edit;

/* It borrows from the model that it varies, and from the edit. */
typedef struct {
    Model model;
} Variant;

Variant *variant_new(const Model *model, const Edit *edit);
void variant_free(Variant *variant);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variant, variant_free)

/* A sentence in the imperative. */
char *edit_describe(const Model *model, const Edit *edit);
