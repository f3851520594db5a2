/* A ground task under construction. The passes of the grounder edit it in place. */
#pragma once

#include "task/grounding/meter.h"
#include "task/task.h"

/* One conjunct of the goal, kept apart so that it can be named if it is impossible. */
typedef struct {
    const Formula *formula;
    const int *binding;
    Span literals;
} GoalPart;

/* What the action being tidied does with a literal. Each is set if it equals the draft's stamp. */
typedef struct {
    int required, sure, deleted;
} LiteralMarks;

typedef struct {
    Task *task; /* Has the model, and the arena that holds every list. */
    Grounding grounding;
    Meter *meter;
    VEC(Atom) facts;
    int base_fact_count;
    IntVec strata; /* By fact. */
    Word *init;    /* Over the base facts. */
    Word *settled; /* The facts that never change, and that no list has any longer. */
    VEC(Atom) derived_constants;
    VEC(Action) actions;
    VEC(Effect) effects;
    VEC(Rule) rules; /* Those of an internal fact are together, and before any that use it. */
    VEC(GoalPart) goals;
    gboolean all_reachable; /* Every action and effect is known to be, in the relaxation. */

    VEC(LiteralMarks) marks;
    int stamp;
    IntVec merged;
} Draft;

int draft_add_fact(Draft *draft, Atom atom, int stratum);
Span draft_store(Draft *draft, const IntVec *literals);
/* Makes `list` a copy of `literals`, in its old place if that is large enough. */
void draft_overwrite(Draft *draft, Span *list, const IntVec *literals);
/* Gives the effects the normal form of task.h. Their number and their lists only shrink. */
void draft_tidy_effects(Draft *draft, Action *action);
/* Records a part of the goal that can never hold. Only the first is kept. */
void draft_reject_goal(Draft *draft, const GoalPart *part);
void draft_clear(Draft *draft);

/* Sorts a conjunction and drops repeats. FALSE if it holds a literal and its opposite. */
gboolean conjunction_tidy(IntVec *literals);
/* Shorter lists first, then in lexicographic order. */
int compare_spans(const void *first, const void *second);

/* By literal: the effects that make it true. */
Span *draft_index_givers(const Draft *draft, Arena *arena);
/* By fact: the rules that derive it. */
Span *draft_index_rules(const Draft *draft, Arena *arena);

/* The passes, in their order. */

/* Makes the facts, actions, rules and goal that relaxed reachability allows. */
void draft_instantiate(Draft *draft);
/* Compiles away the facts that never change, and drops what needs them otherwise. */
void draft_simplify(Draft *draft);
/* Drops the facts, and with GROUND_RELEVANT the actions, that are of no use. */
void draft_prune(Draft *draft);
/* Keeps the first of the cheapest among actions that need and do the same. */
void draft_drop_duplicates(Draft *draft);

/* Moves an action, with its effects, to a lower place while the lists are compacted. */
static inline void draft_move_action(Draft *draft, Action action, int place, int *effect_count)
{
    for (int i = 0; i < action.effect_count; i++) {
        Effect *effect = &draft->effects.at[*effect_count + i];
        *effect = draft->effects.at[action.first_effect + i];
        effect->action = place;
    }
    action.first_effect = *effect_count;
    *effect_count += action.effect_count;
    draft->actions.at[place] = action;
}
