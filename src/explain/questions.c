/* The answers to "why is this step here?" and "why are these two in this order?". */
#include "explain/phrases.h"

enum { UNREACHED = -1 };

static gboolean check_step(const Plan *plan, int step, GError **error)
{
    if (step >= 1 && step <= plan->steps.count)
        return check_acyclic(plan, error);
    if (plan->steps.count)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "there is no step %d: the plan has steps 1 to %d", step, plan->steps.count);
    else
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "there is no step %d: the plan is empty",
                    step);
    return FALSE;
}

/* Breadth-first search backwards from `last`, along links and, if asked, orderings. Gives each
 * step's successor on a shortest path to `last`, or UNREACHED. */
static int *paths_to(const Rationale *rationale, int last, gboolean along_orderings)
{
    const Plan *plan = rationale->plan;
    int *next = g_new(int, (gsize)plan_finish(plan) + 1);
    g_auto(IntVec) queue = {0};
    g_auto(IntVec) earlier = {0};
    for (int step = 0; step <= plan_finish(plan); step++)
        next[step] = UNREACHED;
    vec_push(&queue, last);
    for (int i = 0; i < queue.count; i++) {
        earlier.count = 0;
        FOR_EACH (link, rationale->links_into[queue.at[i]])
            vec_push(&earlier, plan->links.at[link].from);
        if (along_orderings)
            int_vec_append(&earlier, plan->predecessors[queue.at[i]]);
        FOR_EACH (step, earlier)
            if (next[step] == UNREACHED) {
                next[step] = queue.at[i];
                vec_push(&queue, step);
            }
    }
    return next;
}

static void write_step(GString *out, const Plan *plan, int step)
{
    g_string_append_printf(out, "  %d. ", step);
    say_step(out, plan, step);
    g_string_append_c(out, '\n');
}

static void write_ordering(GString *out, Rationale *rationale, const char *indent, int before,
                           int after)
{
    g_string_append(out, indent);
    say_ordering(out, rationale, rationale_reasons(rationale, before, after), before, after);
    g_string_append_c(out, '\n');
}

/* The steps from `first` to `last`, with the reason between each two. */
static void write_path(GString *out, Rationale *rationale, const int *next, int first, int last)
{
    for (int step = first; step != last; step = next[step]) {
        write_step(out, rationale->plan, step);
        write_ordering(out, rationale, "       ", step, next[step]);
    }
    if (last != plan_finish(rationale->plan))
        write_step(out, rationale->plan, last);
}

static void write_purpose(GString *out, Rationale *rationale, int step)
{
    const Plan *plan = rationale->plan;
    g_autofree int *next = paths_to(rationale, plan_finish(plan), FALSE);
    if (next[step] == UNREACHED) {
        g_string_append(out, plan->links.count
                                 ? "No chain of causal links leads from it to a goal.\n"
                                 : "The plan has no causal links, so it does not say why.\n");
        return;
    }
    say_goals_by_name(g_string_append(out, "\nWhat it serves:\n"), rationale, step, "  ");
    g_string_append(out, "\nThe shortest chain of causal links to a goal:\n");
    write_path(out, rationale, next, step, plan_finish(plan));
}

static void write_needs(GString *out, Rationale *rationale, int step)
{
    const Plan *plan = rationale->plan;
    if (rationale->links_into[step].count)
        g_string_append(out, "\nWhat it needs:\n");
    FOR_EACH (link, rationale->links_into[step]) {
        int giver = plan->links.at[link].from;
        say_link_fact(g_string_append(out, "  "), rationale, link);
        if (giver) {
            g_string_append_printf(out, ", from step %d: ", giver);
            say_step(out, plan, giver);
        }
        g_string_append(out, giver ? "\n" : ", true at the start\n");
    }
}

static void write_waits(GString *out, Rationale *rationale, int step)
{
    Span predecessors = rationale->plan->predecessors[step];
    g_string_append(out,
                    predecessors.count ? "\nWhat it waits for:\n" : "\nIt waits for nothing.\n");
    FOR_EACH (before, predecessors)
        write_ordering(out, rationale, "  ", before, step);
}

static char *finish_answer(GString *out, const Model *model)
{
    if (model->relaxation) {
        say_relaxation(g_string_append_c(out, '\n'), model);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

char *hasse_plan_explain_step(const Plan *plan, int step, GError **error)
{
    if (!check_step(plan, step, error))
        return NULL;
    g_autoptr(Rationale) rationale = rationale_new(plan);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "Step %d: ", step);
    say_step(out, plan, step);
    g_string_append_c(out, '\n');
    write_purpose(out, rationale, step);
    write_needs(out, rationale, step);
    write_waits(out, rationale, step);
    return finish_answer(out, plan->model);
}

static void write_forced_order(GString *out, const Plan *plan, int before, int after)
{
    g_autoptr(Rationale) rationale = rationale_new(plan);
    g_autofree int *next = paths_to(rationale, after, TRUE);
    /* A sure threat between the two says more than a chain; a conditional one may be confronted. */
    Reasons direct = rationale_reasons(rationale, before, after);
    if (direct.count && !direct.at[0].conditional)
        next[before] = after;
    write_path(out, rationale, next, before, after);
}

char *hasse_plan_explain_order(const Plan *plan, int first, int second, GError **error)
{
    if (!check_step(plan, first, error) || !check_step(plan, second, error))
        return NULL;
    if (first == second) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "an order takes two different steps, not step %d twice", first);
        return NULL;
    }
    GString *out = g_string_new(NULL);
    if (hasse_plan_precedes(plan, first, second)) {
        g_string_append_printf(out, "Step %d must come before step %d:\n", first, second);
        write_forced_order(out, plan, first, second);
    } else if (hasse_plan_precedes(plan, second, first)) {
        g_string_append_printf(out, "The other way round: step %d must come before step %d:\n",
                               second, first);
        write_forced_order(out, plan, second, first);
    } else {
        g_string_append_printf(out, "Steps %d and %d are free: the plan works with either first.\n",
                               first, second);
        write_step(out, plan, first);
        write_step(out, plan, second);
    }
    return finish_answer(out, plan->model);
}
