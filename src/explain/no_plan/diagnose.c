/* Why there is no plan.
 *
 * If the goal is out of reach even when deletes are ignored, it is traced to a root cause.
 * Otherwise planning for subsets of the goal finds a minimal conflict. Either points to changes of
 * the initial state, which are then checked by planning. All of it is bounded by work, and a limit
 * only makes the explanation shorter: the verdict stands.
 */
#include "explain/no_plan/conflict.h"
#include "explain/no_plan/remedy.h"
#include "solve/result.h"

enum { CAUSE_MILLISECONDS = 1000, REMEDY_MILLISECONDS = 1500 };

static void tell_unreachable(const Diagnosis *diagnosis, GPtrArray *sentences)
{
    Literal obstacle = diagnosis->chain.causes[0].obstacle;
    g_autofree char *fact = obstacle_describe(diagnosis->prospects, obstacle, WORDING_PLAIN);
    g_autofree char *pddl = obstacle_describe(diagnosis->prospects, obstacle, WORDING_PDDL);
    gboolean whole = g_str_equal(pddl, diagnosis->task->impossible_goal);
    g_ptr_array_add(sentences, g_strdup_printf(whole ? "The goal \"%s\" can never be reached."
                                                     : "The goal cannot be met in any way. The "
                                                       "nearest is by \"%s\", which never holds.",
                                               fact));
    root_cause_tell(diagnosis->prospects, diagnosis->chain, WORDING_PLAIN, sentences);
    int others = diagnosis->obstacle_count - 1;
    if (others)
        g_ptr_array_add(sentences,
                        g_strdup_printf("%d more %s of the goal %s out of reach too.", others,
                                        others > 1 ? "parts" : "part", others > 1 ? "are" : "is"));
}

static void tell_conflict(const Diagnosis *diagnosis, HasseResult *result, Effort *effort)
{
    const Task *task = diagnosis->relevant;
    Span goals = span_of(&diagnosis->conflict);
    if (!diagnosis->minimal && goals.count == task->goal.count)
        return;
    g_ptr_array_set_size(result->conflict, 0);
    for (int i = 0; goals.count > 1 && i < goals.count; i++)
        g_ptr_array_add(result->conflict, task_describe_literal(task, goals.at[i], WORDING_PDDL));
    conflict_tell(task, goals, diagnosis->minimal, effort, result->causes);
}

/* An invalid plan of the user's has the same status, but is turned down before any grounding. */
static gboolean has_no_plan(const HasseResult *result)
{
    for (int i = 0; i < result->phases.count; i++)
        if (g_str_equal(result->phases.at[i].name, "grounding"))
            return result->status == HASSE_UNSOLVABLE;
    return FALSE;
}

void hasse_result_diagnose(HasseResult *result, HasseLimits *limits)
{
    if (!has_no_plan(result) || result->causes->len || result->suggestion)
        return;
    Budget budget = budget_start(limits);
    Effort effort = effort_start(&budget, CAUSE_MILLISECONDS);
    g_autoptr(Diagnosis) diagnosis = diagnosis_new(result->model, result->conflict, &effort);
    if (!diagnosis)
        return;
    if (diagnosis->conflict.count)
        tell_conflict(diagnosis, result, &effort);
    effort = effort_start(&budget, REMEDY_MILLISECONDS);
    Remedy remedy = remedy_find(diagnosis, &effort);
    result->suggestion = remedy.words;
    if (!diagnosis->obstacle_count)
        return;
    if (remedy.cure >= 0)
        diagnosis->chain = root_cause_retrace(diagnosis->prospects, diagnosis->chain, remedy.cure);
    tell_unreachable(diagnosis, result->causes);
}
