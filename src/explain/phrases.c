/* Facts are always quoted, so that a sentence reads well around a domain's @say clause and around a
 * bare `at C1 SFO` alike. */
#include "explain/phrases.h"

#include "explain/derived.h"

/* More runs of goal numbers than this tell a reader nothing, and would make the text quadratic. */
enum { MOST_GOAL_RUNS = 6, MOST_GOALS_NAMED = 8 };

void say_count(GString *out, int count, const char *noun)
{
    g_string_append_printf(out, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

void say_cost(GString *out, double cost)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.15g", cost));
}

void say_numbers(GString *out, const char *prefix, Span numbers)
{
    for (int first = 0, last = 0; first < numbers.count; first = ++last) {
        while (last + 1 < numbers.count && numbers.at[last + 1] == numbers.at[last] + 1)
            last++;
        g_string_append_printf(out, "%s%s%d", first ? ", " : "", prefix, numbers.at[first]);
        if (last > first)
            g_string_append_printf(out, "%s%s%d", last > first + 1 ? "-" : ", ", prefix,
                                   numbers.at[last]);
    }
}

void say_step(GString *out, const Plan *plan, int step)
{
    g_autofree char *text = plan_describe_step(plan, step, WORDING_PLAIN);
    g_string_append(out, text);
}

void say_title(GString *out, const Plan *plan)
{
    g_string_append_printf(out, "Plan for %s (domain %s)", plan->model->problem.spelling,
                           plan->model->domain.spelling);
}

void say_figures(GString *out, const Plan *plan)
{
    char flex[G_ASCII_DTOSTR_BUF_SIZE];
    say_count(out, plan->steps.count, "step");
    g_string_append(out, ", cost ");
    say_cost(out, plan->cost);
    g_string_append_printf(out, ", depth %d (longest chain), flex %s (share of pairs unordered).",
                           plan->depth,
                           g_ascii_formatd(flex, sizeof flex, "%.2f", hasse_plan_flex(plan)));
}

static const char *search_name(const char *found_by)
{
    static const char *const names[][2] = {
        {"pop", "plan-space search (pop)"}, {"forward", "forward search"},
        {"backward", "backward search"},    {"graphplan", "planning-graph search (graphplan)"},
        {"sat", "a SAT solver (sat)"},      {"csp", "constraint search (csp)"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(found_by, names[i][0]))
            return names[i][1];
    return NULL;
}

void say_origin(GString *out, const Plan *plan, const char *separator)
{
    const char *search = search_name(plan->found_by);
    if (g_str_equal(plan->found_by, "user"))
        g_string_append(out, "Steps given by the user");
    else
        g_string_append_printf(out, "Steps chosen by %s", search ? search : plan->found_by);
    if (!g_str_equal(plan->found_by, "pop") && plan->steps.count && (search || plan->repairs.count))
        g_string_append(out, "; flaw repair followed that sequence as a guide");
    g_string_append_c(out, '.');
    if (plan->improved)
        g_string_append_printf(out, "%sA least-commitment search then changed the steps.",
                               separator);
    if (plan->optimal)
        g_string_append_printf(out, "%sOptimal: no cheaper plan exists.", separator);
    if (plan->steps.count && !plan->links.count)
        g_string_append_printf(out, "%sThe plan has no causal links, so no reasons can be given.",
                               separator);
}

void say_relaxation(GString *out, const Model *model)
{
    g_string_append_printf(out,
                           "This is a plan for a relaxed task (%s). It may fail in the real one.",
                           model->relaxation);
}

void say_link_fact(GString *out, Rationale *rationale, int link)
{
    static const char *const purposes[] = {
        [LINK_PRECONDITION] = "\"",
        [LINK_CONDITION] = "\" (for a wanted effect)",
        [LINK_CONFRONTATION] = "\" (against a harmful side effect)",
    };
    const PlanLink *given = &rationale->plan->links.at[link];
    g_autofree char *derived = derived_fact_behind(rationale->plan, given);
    g_string_append(g_string_append_c(out, '"'), rationale_fact(rationale, link));
    g_string_append(out, purposes[given->purpose]);
    if (derived)
        g_string_append_printf(out, " (towards \"%s\")", derived);
}

static void say_list_separator(GString *out, int index, int count)
{
    g_string_append(out, index == 0 ? "" : index + 1 < count ? ", " : " and ");
}

static void say_facts(GString *out, Rationale *rationale, Reasons reasons)
{
    for (int i = 0; i < reasons.count; i++) {
        say_list_separator(out, i, reasons.count);
        say_link_fact(out, rationale, reasons.at[i].link);
    }
}

static void say_threat(GString *out, Rationale *rationale, Reason reason, int after,
                       gboolean plural)
{
    const char *fact = rationale_fact(rationale, reason.link);
    int taker = rationale->plan->links.at[reason.link].to;
    if (reason.kind == REASON_PROMOTION) {
        g_string_append_printf(out, "%s \"%s\" before step %d %s it", plural ? "need" : "needs",
                               fact, after, reason.conditional ? "can undo" : "undoes");
        return;
    }
    g_string_append_printf(out, "%s otherwise undo \"%s\" between step %d and ",
                           reason.conditional ? "could" : "would", fact, after);
    if (taker == plan_finish(rationale->plan))
        g_string_append(out, "the finish");
    else
        g_string_append_printf(out, "step %d", taker);
}

void say_reasons(GString *out, Rationale *rationale, Reasons reasons, int after, gboolean plural)
{
    if (!reasons.count) {
        g_string_append(out, "for no reason that the plan records");
    } else if (reasons.at[0].kind == REASON_LINK) {
        g_string_append(out, plural ? "which ensure " : "which ensures ");
        say_facts(out, rationale, reasons);
    } else {
        for (int i = 0; i < reasons.count; i++) {
            g_string_append(out, i ? ", and " : "which ");
            say_threat(out, rationale, reasons.at[i], after, plural);
        }
    }
}

static gboolean same_reasons(const Rationale *rationale, Reasons a, Reasons b)
{
    gboolean same = a.count == b.count;
    for (int i = 0; same && i < a.count; i++)
        same = a.at[i].kind == b.at[i].kind && a.at[i].conditional == b.at[i].conditional &&
               rationale->fact[a.at[i].link] == rationale->fact[b.at[i].link];
    return same;
}

void say_waits(GString *out, Rationale *rationale, int step, const char *indent)
{
    Span earlier = rationale->plan->predecessors[step];
    g_autofree Reasons *reasons = g_new(Reasons, (gsize)earlier.count);
    for (int i = 0; i < earlier.count; i++)
        reasons[i] = rationale_reasons(rationale, earlier.at[i], step);
    for (int first = 0, end = 1; first < earlier.count; first = end++) {
        while (end < earlier.count && same_reasons(rationale, reasons[first], reasons[end]))
            end++;
        g_string_append_printf(out, "%safter ", indent);
        say_numbers(out, "", (Span){earlier.at + first, end - first});
        if (rationale->plan->links.count)
            say_reasons(g_string_append(out, ", "), rationale, reasons[first], step,
                        end - first > 1);
        g_string_append_c(out, '\n');
    }
}

static void say_start_ordering(GString *out, Rationale *rationale, Reasons reasons, int after)
{
    if (after == plan_finish(rationale->plan))
        g_string_append(out, "The goal");
    else
        g_string_append_printf(out, "Step %d", after);
    g_string_append(out, reasons.count ? " relies on " : " waits for nothing");
    say_facts(out, rationale, reasons);
    g_string_append(out, reasons.count ? " from the start" : "");
}

static void say_finish_ordering(GString *out, Rationale *rationale, Reasons reasons, int before)
{
    g_string_append_printf(out, reasons.count ? "Step %d achieves " : "Nothing waits for step %d",
                           before);
    for (int i = 0; i < reasons.count; i++) {
        say_list_separator(out, i, reasons.count);
        say_goal(out, rationale, reasons.at[i].link);
    }
}

void say_ordering(GString *out, Rationale *rationale, Reasons reasons, int before, int after)
{
    if (before == 0) {
        say_start_ordering(out, rationale, reasons, after);
    } else if (after == plan_finish(rationale->plan)) {
        say_finish_ordering(out, rationale, reasons, before);
    } else {
        g_string_append_printf(out, "Step %d waits for step %d, ", after, before);
        say_reasons(out, rationale, reasons, after, FALSE);
    }
    g_string_append_c(out, '.');
}

void say_goal(GString *out, Rationale *rationale, int link)
{
    g_string_append_printf(out, "G%d ", rationale->goal_of[link] + 1);
    say_link_fact(out, rationale, link);
}

/* Collects the numbers of the first few runs of goals in `served`. */
static void first_goal_runs(const Word *served, int words, IntVec *numbers)
{
    int runs = 0;
    FOR_EACH_BIT (goal, served, words) {
        if ((!numbers->count || vec_last(numbers) != goal) && ++runs > MOST_GOAL_RUNS)
            return;
        vec_push(numbers, goal + 1);
    }
}

gboolean say_goals_served(GString *out, Rationale *rationale, int step)
{
    const Word *served = rationale_goals_served(rationale, step);
    int count = bitset_count(served, rationale->goal_words);
    g_auto(IntVec) numbers = {0};
    if (count == 1) {
        say_goal(out, rationale,
                 rationale->goals.at[bitset_next(served, rationale->goal_words, 0)]);
    } else if (count > 2 && count == rationale->goals.count) {
        g_string_append_printf(out, "all %d goals", count);
    } else {
        first_goal_runs(served, rationale->goal_words, &numbers);
        say_numbers(out, "G", span_of(&numbers));
        if (numbers.count < count)
            g_string_append_printf(out, " and %d more", count - numbers.count);
    }
    return count > 0;
}

void say_goals_by_name(GString *out, Rationale *rationale, int step, const char *indent)
{
    const Word *served = rationale_goals_served(rationale, step);
    int count = bitset_count(served, rationale->goal_words), named = 0;
    FOR_EACH_BIT (goal, served, rationale->goal_words) {
        if (named++ == MOST_GOALS_NAMED) {
            g_string_append_printf(out, "%sand %d more\n", indent, count - MOST_GOALS_NAMED);
            return;
        }
        say_goal(g_string_append(out, indent), rationale, rationale->goals.at[goal]);
        g_string_append_c(out, '\n');
    }
}
