#include "explain/snapshot.h"

#include "explain/phrases.h"
#include "plan/wording.h"

enum { RESOLVERS_IN_BRIEF = 5 };

gboolean directly_precedes(const PartialPlan *plan, int before, int after)
{
    const Ordering *ordering = &plan->ordering;
    if (!ordering_precedes(ordering, before, after))
        return FALSE;
    for (int step = FIRST_STEP; step < plan->steps.count; step++)
        if (ordering_precedes(ordering, before, step) && ordering_precedes(ordering, step, after))
            return FALSE;
    return TRUE;
}

char *describe_taken(const RepairView *view)
{
    return view->taken < 0
               ? NULL
               : describe_resolver(view->plan, view->flaws[0].flaw, view->resolvers[view->taken]);
}

static void append_item(GString *text, int index, gboolean picked, const char *words)
{
    g_string_append_printf(text, "  %s %d. %s\n", picked ? "=>" : "  ", index + 1, words);
}

static void append_resolvers(GString *text, const RepairView *view, int most)
{
    int hidden = view->resolver_count;
    for (int i = 0; i < view->resolver_count; i++) {
        if (i >= most && i != view->taken)
            continue;
        g_autofree char *words =
            describe_resolver(view->plan, view->flaws[0].flaw, view->resolvers[i]);
        append_item(text, i, i == view->taken, words);
        hidden--;
    }
    if (hidden)
        g_string_append_printf(text, "     and %d more\n", hidden);
    if (view->taken < 0)
        g_string_append(text, "  dead end: nothing repairs it\n");
}

void snapshot_repair(GString *text, const RepairView *view)
{
    g_autofree char *flaw = describe_flaw(view->plan, view->flaws[0].flaw);
    g_string_append_printf(text, "Repair %" G_GUINT64_FORMAT ": %s\n  ", view->number, flaw);
    if (view->flaws[0].level_cost >= 0)
        g_string_append_printf(text, "level cost %d; ", view->flaws[0].level_cost);
    g_string_append_printf(text, "picked because %s\n", view->why);
    append_resolvers(text, view, RESOLVERS_IN_BRIEF);
}

void snapshot_resolvers(GString *text, const RepairView *view)
{
    append_resolvers(text, view, G_MAXINT);
}

void snapshot_flaws(GString *text, const RepairView *view)
{
    for (int i = 0; i < view->flaw_count; i++) {
        g_autofree char *flaw = describe_flaw(view->plan, view->flaws[i].flaw);
        g_autofree char *costed =
            g_strdup_printf("%s; level cost %d", flaw, view->flaws[i].level_cost);
        append_item(text, i, i == 0, view->flaws[i].level_cost >= 0 ? costed : flaw);
    }
}

static void append_predecessors(GString *text, const PartialPlan *plan, int step)
{
    const char *separator = ", after ";
    for (int other = FIRST_STEP; other < plan->steps.count; other++) {
        if (directly_precedes(plan, other, step)) {
            g_string_append_printf(text, "%s#%d", separator, other - FIRST_STEP + 1);
            separator = " and ";
        }
    }
}

static void append_flaw_of(GString *text, const PartialPlan *plan, Flaw flaw, int step)
{
    if (flaw.kind == FLAW_OPEN && plan->needs.at[flaw.need].step == step) {
        g_autofree char *fact =
            task_describe_literal(plan->task, plan->needs.at[flaw.need].literal, WORDING_PLAIN);
        g_string_append_printf(text, "      open: (%s)\n", fact);
    } else if (flaw.kind != FLAW_OPEN && flaw.step == step) {
        g_autofree char *link = describe_link(plan, flaw.link);
        g_string_append_printf(text, "      threatens: %s\n", link);
    }
}

static void append_step(GString *text, const RepairView *view, int step)
{
    g_autofree char *words = describe_step(view->plan, step);
    g_string_append_printf(text, "  %s", words);
    if (step >= FIRST_STEP)
        append_predecessors(text, view->plan, step);
    g_string_append_c(text, '\n');
    for (int i = 0; i < view->flaw_count; i++)
        append_flaw_of(text, view->plan, view->flaws[i].flaw, step);
}

void snapshot_plan(GString *text, const RepairView *view)
{
    g_auto(IntVec) order = {0};
    ordering_linearise(&view->plan->ordering, &order);
    say_count(text, order.count, "step");
    say_count(g_string_append(text, ", "), view->plan->links.count, "link");
    say_count(g_string_append(text, ", "), view->flaw_count, "flaw");
    g_string_append_c(text, '\n');
    append_step(text, view, STEP_START);
    FOR_EACH (step, order)
        append_step(text, view, step);
    append_step(text, view, STEP_FINISH);
}

static void append_threats_to(GString *text, const RepairView *view, int link)
{
    for (int i = 0; i < view->flaw_count; i++) {
        Flaw flaw = view->flaws[i].flaw;
        if (flaw.kind != FLAW_OPEN && flaw.link == link) {
            g_autofree char *step = describe_step(view->plan, flaw.step);
            g_string_append_printf(text, "      threatened by %s\n", step);
        }
    }
}

void snapshot_links(GString *text, const RepairView *view)
{
    if (!view->plan->links.count)
        g_string_append(text, "There are no causal links yet.\n");
    for (int link = 0; link < view->plan->links.count; link++) {
        g_autofree char *words = describe_link(view->plan, link);
        g_string_append_printf(text, "  %s\n", words);
        append_threats_to(text, view, link);
    }
}
