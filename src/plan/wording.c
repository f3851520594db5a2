#include "plan/wording.h"

static void append_taken(GString *text, char *part)
{
    g_string_append(text, part);
    g_free(part);
}

char *describe_literal(const Task *task, Literal literal)
{
    g_autofree char *words = task_describe_literal(task, literal, WORDING_PLAIN);
    return g_strdup_printf("(%s)", words);
}

char *describe_action(const Task *task, int action)
{
    g_autofree char *words = task_describe_action(task, action, WORDING_PLAIN);
    return g_strdup_printf("(%s)", words);
}

static void append_literal(GString *text, const Task *task, Literal literal)
{
    append_taken(text, describe_literal(task, literal));
}

static void append_conjunction(GString *text, const Task *task, Span literals)
{
    if (!literals.count)
        g_string_append(text, "facts that never change");
    for (int i = 0; i < literals.count; i++) {
        g_string_append(text, i ? " and " : "");
        append_literal(text, task, literals.at[i]);
    }
}

static void append_condition(GString *text, const Task *task, int effect)
{
    if (effect < 0 || !task->effects[effect].condition.count)
        return;
    g_string_append(text, " when ");
    append_conjunction(text, task, task->effects[effect].condition);
}

static char *describe_action_as(const Task *task, int action, int step)
{
    g_autofree char *words = describe_action(task, action);
    return g_strdup_printf("#%d %s", step - FIRST_STEP + 1, words);
}

char *describe_step(const PartialPlan *plan, int step)
{
    if (step < FIRST_STEP)
        return g_strdup(step == STEP_START ? "Start" : "Finish");
    return describe_action_as(plan->task, plan->steps.at[step].action, step);
}

char *describe_link(const PartialPlan *plan, int index)
{
    const Link *link = &plan->links.at[index];
    GString *text = g_string_new(NULL);
    append_literal(text, plan->task, link->literal);
    append_taken(g_string_append(text, " from "), describe_step(plan, link->from));
    append_taken(g_string_append(text, " to "), describe_step(plan, link->to));
    return g_string_free(text, FALSE);
}

static void append_need(GString *text, const PartialPlan *plan, const Need *need)
{
    static const char *const purposes[] = {
        [LINK_PRECONDITION] = "",
        [LINK_CONDITION] = " for an effect to fire",
        [LINK_CONFRONTATION] = " to keep an effect from firing",
    };
    append_taken(text, describe_step(plan, need->step));
    append_literal(g_string_append(text, " needs "), plan->task, need->literal);
    g_string_append(text, purposes[need->purpose]);
    if (need->rule >= 0)
        append_conjunction(g_string_append(text, ", which is false given "), plan->task,
                           plan->task->rules[need->rule].body);
}

static void append_threat(GString *text, const PartialPlan *plan, Flaw flaw)
{
    append_taken(text, describe_step(plan, flaw.step));
    append_taken(g_string_append(text, " threatens the link "), describe_link(plan, flaw.link));
    if (flaw.kind == FLAW_MUTEX)
        append_literal(g_string_append(text, ": it cannot hold with "), plan->task, flaw.literal);
    else
        append_condition(text, plan->task, flaw.effect);
}

char *describe_flaw(const PartialPlan *plan, Flaw flaw)
{
    GString *text = g_string_new(NULL);
    if (flaw.kind == FLAW_OPEN)
        append_need(text, plan, &plan->needs.at[flaw.need]);
    else
        append_threat(text, plan, flaw);
    return g_string_free(text, FALSE);
}

static void append_order(GString *text, const PartialPlan *plan, int step, const char *side,
                         int other)
{
    append_taken(text, describe_step(plan, step));
    g_string_append_printf(text, " %s ", side);
    append_taken(text, describe_step(plan, other));
}

char *describe_resolver(const PartialPlan *plan, Flaw flaw, Resolver resolver)
{
    static const char *const verbs[] = {
        [RESOLVE_LINK] = "link from ",
        [RESOLVE_ADD_STEP] = "add ",
        [RESOLVE_DERIVE] = "rely on ",
        [RESOLVE_BLOCK] = "require ",
        [RESOLVE_PROMOTE] = "promote: put ",
        [RESOLVE_DEMOTE] = "demote: put ",
        [RESOLVE_CONFRONT] = "confront: require ",
    };
    const Task *task = plan->task;
    GString *text = g_string_new(verbs[resolver.kind]);
    switch (resolver.kind) {
    case RESOLVE_LINK:
        append_taken(text, describe_step(plan, resolver.step));
        append_condition(text, task, resolver.effect);
        break;
    case RESOLVE_ADD_STEP:
        append_taken(text, describe_action_as(task, task->effects[resolver.effect].action,
                                              plan->steps.count));
        append_condition(text, task, resolver.effect);
        break;
    case RESOLVE_DERIVE:
        append_conjunction(text, task, task->rules[resolver.rule].body);
        break;
    case RESOLVE_BLOCK:
    case RESOLVE_CONFRONT:
        append_literal(text, task, resolver.literal);
        break;
    case RESOLVE_PROMOTE:
        append_order(text, plan, flaw.step, "after", plan->links.at[flaw.link].to);
        break;
    case RESOLVE_DEMOTE:
        append_order(text, plan, flaw.step, "before", plan->links.at[flaw.link].from);
        break;
    }
    return g_string_free(text, FALSE);
}
