#include "explain/no_plan/remedy.h"

#include "explain/no_plan/edits.h"

enum { MAX_EDITS = 3 };

static const Remedy NO_REMEDY = {NULL, -1};

/* What a search for edits may still use. */
typedef struct {
    int edits;
    gboolean shortcuts; /* Edits that skip work, rather than mend a cause. */
} Leeway;

typedef enum {
    EDIT_FAILS,
    EDIT_HELPS, /* It removes the trouble that was diagnosed, but there is more. */
    EDIT_SOLVES,
} Outcome;

/* The goals of a variant's task that were in conflict. Disjunctions cannot be told apart. */
static void find_old_conflict(const Diagnosis *diagnosis, const Task *task, IntVec *goals)
{
    FOR_EACH (goal, task->goal)
        FOR_EACH (old, diagnosis->conflict) {
            Atom atom = diagnosis->relevant->facts[literal_fact(old)];
            if (atom.symbol < 0 ? task_is_internal(task, literal_fact(goal))
                                : atom_equal(task->model, task->facts[literal_fact(goal)], atom)) {
                vec_push(goals, goal);
                break;
            }
        }
}

/* Whether the edit brings an obstacle of the chain, other than its own fact, within reach. */
static gboolean shortens_chain(const Diagnosis *diagnosis, const Model *model, const Edit *edit,
                               Effort *effort)
{
    enum { MAX_COMPARED = 16 };
    g_autoptr(Task) task =
        task_ground_within(model, GROUND_AS_WRITTEN, effort_left(effort), effort->budget);
    Chain chain = diagnosis->chain;
    for (int i = MAX(0, chain.count - MAX_COMPARED); task && i < chain.count; i++) {
        Atom atom = obstacle_atom(diagnosis->prospects, chain.causes[i].obstacle);
        for (int fact = 0; fact < task->fact_count && !atom_equal(model, atom, edit->atom); fact++)
            if (atom_equal(model, atom, task->facts[fact]))
                return TRUE;
    }
    return FALSE;
}

static Outcome try_edit(const Diagnosis *diagnosis, const Edit *edit, Effort *effort)
{
    g_autoptr(Variant) variant = variant_new(diagnosis->model, edit);
    budget_spend(effort->budget, 10 * (gint64)variant->model.init.count);
    g_autoptr(Task) task =
        task_ground_within(&variant->model, GROUND_RELEVANT, effort_left(effort), effort->budget);
    if (!task)
        return EDIT_FAILS;
    if (task->impossible_goal)
        return diagnosis->obstacle_count && shortens_chain(diagnosis, &variant->model, edit, effort)
                   ? EDIT_HELPS
                   : EDIT_FAILS;
    g_auto(IntVec) goals = {0};
    find_old_conflict(diagnosis, task, &goals);
    if (goals.count && effort_solve(effort, task, span_of(&goals)) != HASSE_SOLVED)
        return EDIT_FAILS;
    HasseStatus status =
        goals.count == task->goal.count ? HASSE_SOLVED : effort_solve(effort, task, task->goal);
    if (status == HASSE_UNKNOWN)
        return EDIT_FAILS;
    return status == HASSE_SOLVED ? EDIT_SOLVES : EDIT_HELPS;
}

static Remedy remedy_by(const Diagnosis *diagnosis, const Edit *edit)
{
    const Model *model = diagnosis->model;
    int fact = edit->twin_of >= 0 || edit->displaced_count
                   ? -1
                   : atom_table_find(&diagnosis->prospects->atoms, edit->atom.symbol,
                                     atom_terms(model, edit->atom));
    return (Remedy){edit_describe(model, edit), fact < 0 ? -1 : literal_of(fact, edit->negated)};
}

static Remedy find_edits(const Diagnosis *diagnosis, Leeway leeway, Effort *effort);

static Remedy go_on_from(const Diagnosis *diagnosis, const Edit *edit, Leeway leeway,
                         Effort *effort)
{
    g_autoptr(Variant) variant = variant_new(diagnosis->model, edit);
    g_autoptr(Diagnosis) next = diagnosis_new(&variant->model, NULL, effort);
    g_autofree char *rest = next ? find_edits(next, leeway, effort).words : NULL;
    if (!rest)
        return NO_REMEDY;
    Remedy remedy = remedy_by(diagnosis, edit);
    g_autofree char *first = remedy.words;
    remedy.words = g_strconcat(first, " ", rest, NULL);
    return remedy;
}

/* One edit of these ranks that is enough, or else the first that helps and what it still needs. */
static Remedy try_ranks(const Diagnosis *diagnosis, const Edits *edits, Rank first, Rank last,
                        Leeway leeway, Effort *effort)
{
    const Edit *helpful = NULL;
    Effort half = {effort->budget, effort->budget->work + effort_left(effort) / 2};
    for (Rank rank = first; rank <= last; rank++)
        for (int i = 0; i < edits->ranked[rank].count && effort_left(&half); i++) {
            const Edit *edit = &edits->ranked[rank].at[i];
            Outcome outcome = try_edit(diagnosis, edit, &half);
            if (outcome == EDIT_SOLVES)
                return remedy_by(diagnosis, edit);
            if (outcome == EDIT_HELPS && !helpful)
                helpful = edit;
        }
    leeway.edits--;
    return helpful && leeway.edits ? go_on_from(diagnosis, helpful, leeway, effort) : NO_REMEDY;
}

/* Several edits that mend causes are better than one that merely skips the work. */
static Remedy find_edits(const Diagnosis *diagnosis, Leeway leeway, Effort *effort)
{
    g_autoptr(Edits) edits = edits_propose(diagnosis, effort);
    Remedy found = try_ranks(diagnosis, edits, RANK_OVERSIGHT, RANK_NOVELTY, leeway, effort);
    if (found.words || !leeway.shortcuts)
        return found;
    return (Remedy){try_ranks(diagnosis, edits, RANK_SHORTCUT, RANK_GOAL, leeway, effort).words,
                    -1};
}

static char *give_up_a_goal(const Task *task, Span conflict, Effort *effort)
{
    for (int i = conflict.count - 1; i >= 0; i--) {
        g_auto(IntVec) rest = {0};
        FOR_EACH (goal, task->goal)
            if (goal != conflict.at[i])
                vec_push(&rest, goal);
        if (effort_solve(effort, task, span_of(&rest)) == HASSE_SOLVED) {
            g_autofree char *goal = task_describe_literal(task, conflict.at[i], WORDING_PLAIN);
            return g_strdup_printf("Give up the goal \"%s\".", goal);
        }
    }
    return NULL;
}

/* Goals that clash are often meant to, as safety demands. A shortcut would only cheat that. */
Remedy remedy_find(const Diagnosis *diagnosis, Effort *effort)
{
    gboolean clash = diagnosis->conflict.count > 1;
    Remedy remedy = find_edits(diagnosis, (Leeway){MAX_EDITS, .shortcuts = !clash}, effort);
    if (!remedy.words && clash)
        remedy.words = give_up_a_goal(diagnosis->relevant, span_of(&diagnosis->conflict), effort);
    return remedy;
}
