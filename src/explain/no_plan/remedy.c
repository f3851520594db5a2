#include "explain/no_plan/remedy.h"

#include "explain/no_plan/edits.h"

enum { MAX_EDITS = 3 };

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

static char *find_edits(const Diagnosis *diagnosis, int edits_left, Effort *effort);

static char *go_on_from(const Model *model, const Edit *edit, int edits_left, Effort *effort)
{
    g_autoptr(Variant) variant = variant_new(model, edit);
    g_autoptr(Diagnosis) diagnosis = diagnosis_new(&variant->model, NULL, effort);
    g_autofree char *rest = diagnosis ? find_edits(diagnosis, edits_left, effort) : NULL;
    g_autofree char *first = edit_describe(model, edit);
    return rest ? g_strconcat(first, " ", rest, NULL) : NULL;
}

/* One edit of these ranks that is enough, or else the first that helps and what it still needs. */
static char *try_ranks(const Diagnosis *diagnosis, const Edits *edits, Rank first, Rank last,
                       int edits_left, Effort *effort)
{
    const Edit *helpful = NULL;
    Effort half = {effort->budget, effort->budget->work + effort_left(effort) / 2};
    for (Rank rank = first; rank <= last; rank++)
        for (int i = 0; i < edits->ranked[rank].count && effort_left(&half); i++) {
            const Edit *edit = &edits->ranked[rank].at[i];
            Outcome outcome = try_edit(diagnosis, edit, &half);
            if (outcome == EDIT_SOLVES)
                return edit_describe(diagnosis->model, edit);
            if (outcome == EDIT_HELPS && !helpful)
                helpful = edit;
        }
    return helpful && edits_left > 1 ? go_on_from(diagnosis->model, helpful, edits_left - 1, effort)
                                     : NULL;
}

/* Several edits that mend causes are better than one that merely skips the work. */
static char *find_edits(const Diagnosis *diagnosis, int edits_left, Effort *effort)
{
    g_autoptr(Edits) edits = edits_propose(diagnosis, effort);
    char *found = try_ranks(diagnosis, edits, RANK_OVERSIGHT, RANK_NOVELTY, edits_left, effort);
    return found ? found
                 : try_ranks(diagnosis, edits, RANK_SHORTCUT, RANK_GOAL, edits_left, effort);
}

char *remedy_find(const Diagnosis *diagnosis, Effort *effort)
{
    return find_edits(diagnosis, MAX_EDITS, effort);
}
