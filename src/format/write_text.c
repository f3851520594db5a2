/* A plan as a procedure: its goals, then stage by stage each step with what it waits for, why, and
 * which goals it serves. */
#include "explain/derived.h"
#include "explain/phrases.h"
#include "format/writers.h"

typedef struct {
    GString *out;
    Rationale *rationale;
    int digits;         /* Of the largest step number. */
    const char *indent; /* Of the notes under a step. */
} Procedure;

static int digits_of(int number)
{
    int digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

static void write_heading(GString *out, const Plan *plan)
{
    say_title(out, plan);
    if (plan->model->relaxation)
        say_relaxation(g_string_append_c(out, '\n'), plan->model);
    say_figures(g_string_append_c(out, '\n'), plan);
    say_origin(g_string_append_c(out, '\n'), plan, "\n");
    g_string_append_c(out, '\n');
}

static void write_goals(GString *out, Rationale *rationale)
{
    Span goals = rationale->goals;
    g_auto(GStrv) stated = stated_goals(rationale->plan->model);
    for (int i = 0; stated[i]; i++)
        g_string_append_printf(out, "%s  %s\n", i ? "" : "\nThe problem asks for\n", stated[i]);
    if (goals.count)
        g_string_append_printf(out, "\n%s%s\n", goals.count == 1 ? "Goal" : "Goals",
                               *stated ? " from which that follows" : "");
    for (int goal = 0; goal < goals.count; goal++) {
        int giver = rationale->plan->links.at[goals.at[goal]].from;
        g_string_append_printf(out, "  G%-*d  %s", digits_of(goals.count), goal + 1,
                               rationale_fact(rationale, goals.at[goal]));
        if (giver)
            g_string_append_printf(out, " (step %d)\n", giver);
        else
            g_string_append(out, " (true from the start)\n");
    }
}

static GString *start_note(const Procedure *procedure, const char *verb)
{
    return g_string_append(g_string_append(procedure->out, procedure->indent), verb);
}

static void write_purpose(const Procedure *procedure, int step)
{
    Rationale *rationale = procedure->rationale;
    const Plan *plan = rationale->plan;
    Reasons achieved = rationale_reasons(rationale, step, plan_finish(plan));
    int served = bitset_count(rationale_goals_served(rationale, step), rationale->goal_words);
    for (int i = 0; i < achieved.count; i++) {
        say_goal(start_note(procedure, "achieves "), rationale, achieved.at[i].link);
        g_string_append_c(procedure->out, '\n');
    }
    if (served > achieved.count) {
        say_goals_served(start_note(procedure, "serves "), rationale, step);
        g_string_append_c(procedure->out, '\n');
    } else if (!served && plan->links.count) {
        start_note(procedure, "serves no goal by the plan's links\n");
    }
}

static void write_stage(const Procedure *procedure, int stage, Span steps)
{
    GString *out = procedure->out;
    g_string_append_printf(out, "\nStage %d", stage);
    if (steps.count > 1)
        g_string_append_printf(out, ": %d steps, in any order or side by side", steps.count);
    g_string_append_c(out, '\n');
    FOR_EACH (step, steps) {
        g_string_append_printf(out, "  %*d. ", procedure->digits, step);
        say_step(out, procedure->rationale->plan, step);
        g_string_append_c(out, '\n');
        say_waits(out, procedure->rationale, step, procedure->indent);
        write_purpose(procedure, step);
    }
}

static void write_stages(GString *out, Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    int digits = digits_of(plan->steps.count);
    g_autofree char *indent = g_strnfill((gsize)digits + 6, ' ');
    Procedure procedure = {out, rationale, digits, indent};
    g_auto(IntVec) pairs = {0};
    FOR_EACH (step, plan->order)
        int_vec_append(&pairs, (Span){(int[]){plan->stage[step], step}, 2});
    const Span *stages = spans_by_key(&rationale->arena, plan->depth + 1, span_of(&pairs));
    for (int stage = 1; stage <= plan->depth; stage++)
        write_stage(&procedure, stage, stages[stage]);
}

static void write_closing(GString *out, const Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    if (!plan->steps.count) {
        g_string_append(out, "\nNothing to do: the goal already holds.\n");
    } else if (plan->depth > 1 && plan->depth < plan->steps.count) {
        g_string_append(out, "\nA step waits only for the steps named under it, not for a whole "
                             "stage.\nOne longest chain: ");
        say_numbers(out, "", rationale->chain);
        g_string_append(out, ".\n");
    }
}

GBytes *write_plan_text(const Plan *plan)
{
    g_autoptr(Rationale) rationale = rationale_new(plan);
    GString *out = g_string_new(NULL);
    write_heading(out, plan);
    write_goals(out, rationale);
    write_stages(out, rationale);
    write_closing(out, rationale);
    return g_string_free_to_bytes(out);
}
