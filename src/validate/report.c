#include "validate/report.h"

enum { MAX_LISTED_STEPS = 12 };

/* The user's sentence, if there is one, and then the PDDL. */
static void append_wordings(GString *text, char *sentence, char *pddl)
{
    if (sentence)
        g_string_append_printf(text, "\"%s\" ", sentence);
    g_string_append(text, pddl);
    g_free(sentence);
    g_free(pddl);
}

static void append_action(GString *text, const Plan *plan, int step)
{
    gboolean has_sentence = plan->model->schemas.at[plan_step(plan, step)->schema].say != NULL;
    append_wordings(text, has_sentence ? plan_describe_step(plan, step, WORDING_PLAIN) : NULL,
                    plan_describe_step(plan, step, WORDING_PDDL));
}

static void append_step(GString *text, const Plan *plan, int step)
{
    if (step == plan_finish(plan)) {
        g_string_append(text, "the goal");
        return;
    }
    g_string_append_printf(text, "step %d ", step);
    append_action(text, plan, step);
}

char *report_valid(const Plan *plan)
{
    char cost[G_ASCII_DTOSTR_BUF_SIZE];
    int count = plan->steps.count;
    return g_strdup_printf("The plan is valid%s: %d step%s, cost %s.\n",
                           plan->depth < count ? " in every order that it allows" : "", count,
                           count == 1 ? "" : "s",
                           g_ascii_formatd(cost, sizeof cost, "%.15g", plan->cost));
}

static int unsorted_predecessor(const Plan *plan, const Word *sorted, int step)
{
    FOR_EACH (before, plan->predecessors[step])
        if (!bitset_has(sorted, before))
            return before;
    g_return_val_if_reached(step);
}

/* Each step that could not be sorted waits for another such step, so going back must loop. */
char *report_cycle(const Plan *plan)
{
    g_autofree Word *sorted = bitset_new(plan_finish(plan));
    g_autofree int *next = g_new0(int, (gsize)plan_finish(plan));
    FOR_EACH (step, plan->order)
        bitset_add(sorted, step);
    int step = 1;
    while (bitset_has(sorted, step))
        step++;
    for (gboolean looped = FALSE; !looped;) {
        int before = unsorted_predecessor(plan, sorted, step);
        looped = next[before] != 0;
        next[before] = step;
        step = before;
    }
    GString *text = g_string_new("The plan is invalid: its orderings form a cycle.\n  ");
    append_step(text, plan, step);
    for (int at = next[step], last = 0; last != step; last = at, at = next[at]) {
        g_string_append(text, "\n  before ");
        append_step(text, plan, at);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

char *report_bad_step(const Plan *plan, int step, const char *fault)
{
    GString *text = g_string_new("The plan is invalid: ");
    append_step(text, plan, step);
    g_string_append_printf(text, " %s.\n", fault);
    return g_string_free(text, FALSE);
}

char *report_doubt(const Plan *plan, int step)
{
    GString *text = g_string_new("No verdict: no failing order was found, but there are too many "
                                 "to prove that what ");
    append_step(text, plan, step);
    return g_string_free(g_string_append(text, " needs holds in each.\n"), FALSE);
}

/* A condition under a binding, in the circuit's state. */
typedef struct {
    Circuit *circuit;
    const Scope *scope;
    int *binding;
    const Formula *formula;
} Condition;

static Wire condition_wire(const Condition *condition)
{
    return circuit_add_formula(condition->circuit, condition->scope, condition->binding,
                               condition->formula);
}

static gboolean holds(gpointer data)
{
    const Condition *condition = data;
    Wire wire = condition_wire(condition);
    Cone cone = circuit_cone(condition->circuit, (Span){&wire, 1});
    return circuit_holds(condition->circuit, wire, &cone);
}

/* Moves from a false condition to the part of it that is false. FALSE if no one part is to blame.
 */
static gboolean narrow(Condition *condition)
{
    const Formula *whole = condition->formula;
    if (whole->kind == FORMULA_FORALL) {
        condition->formula = whole->parts;
        Join join = {
            condition->scope, condition->binding, whole->variables, whole->parts, TRUE, holds,
            condition};
        if (!relations_join(&condition->circuit->relations, &join) &&
            !condition->circuit->relations.budget->stopped)
            return TRUE;
    }
    for (int i = 0; whole->kind == FORMULA_AND && i < whole->part_count; i++) {
        condition->formula = &whole->parts[i];
        if (!holds(condition))
            return TRUE;
    }
    condition->formula = whole;
    return FALSE;
}

static void append_condition(GString *text, const Condition *condition)
{
    Relations *relations = &condition->circuit->relations;
    const Model *model = relations->model;
    const Formula *formula = condition->formula;
    char *sentence = NULL;
    if (formula->kind == FORMULA_LITERAL && formula->atom.symbol != EQUALITY &&
        model->predicates.at[formula->atom.symbol].say) {
        Atom atom = {formula->atom.symbol,
                     relations_bind(relations, formula->atom, condition->binding).at};
        sentence = model_describe_fact(model, atom, formula->negated, WORDING_PLAIN);
    }
    append_wordings(text, sentence,
                    model_describe_formula(model, condition->scope, formula, condition->binding));
}

/* The steps that turn a condition false before the failure, and true after it; 0 for none. */
typedef struct {
    int culprit, helper;
} Cause;

/* A helper is one of the steps that need not wait for the one that fails. */
static Cause find_cause(Instance *instance, Wire wire, Span order, int failure)
{
    Circuit *circuit = &instance->circuit;
    Cone cone = circuit_cone(circuit, (Span){&wire, 1});
    Cause cause = {0};
    instance_reset(instance);
    for (int i = 0; i < order.count - 1 && !cause.helper; i++) {
        int step = order.at[i];
        if (i == failure || precedes(instance->plan, order.at[failure], step))
            continue;
        if (circuit_holds(circuit, wire, &cone))
            cause.culprit = step;
        instance_run(instance, step);
        if (i > failure && circuit_holds(circuit, wire, &cone))
            cause.helper = step;
    }
    return cause;
}

static void append_cause(GString *text, const Plan *plan, Cause cause)
{
    if (cause.culprit) {
        g_string_append(text, "It is made false by ");
        append_step(text, plan, cause.culprit);
        g_string_append(text, ".\n");
    } else {
        g_string_append(text, "It is false at the start, and no step before makes it true.\n");
    }
    if (cause.helper) {
        g_string_append(text, "It would be made true by ");
        append_step(text, plan, cause.helper);
        g_string_append(text, ", but the plan lets that come later.\n");
    }
}

/* As "1-4, 7, 5". */
static void append_numbers(GString *text, Span steps)
{
    for (int first = 0, last; first < steps.count; first = last + 1) {
        for (last = first; last + 1 < steps.count && steps.at[last + 1] == steps.at[last] + 1;)
            last++;
        last = last - first < 3 ? first : last;
        g_string_append_printf(text, first ? ", %d" : "%d", steps.at[first]);
        if (last > first)
            g_string_append_printf(text, "-%d", steps.at[last]);
    }
}

/* The order up to the failure, and its last steps in full. */
static void append_order(GString *text, const Plan *plan, Span order, int failure)
{
    Span steps = {order.at, MIN(failure + 1, plan->steps.count)};
    if (!steps.count)
        return;
    g_string_append(text, "An order that shows it: ");
    append_numbers(text, steps);
    g_string_append(text, steps.count > MAX_LISTED_STEPS ? "\n   ...\n" : "\n");
    for (int i = MAX(0, steps.count - MAX_LISTED_STEPS); i < steps.count; i++) {
        g_string_append_printf(text, "%6d  ", steps.at[i]);
        append_action(text, plan, steps.at[i]);
        g_string_append(text, i == failure ? "  <- cannot run\n" : "\n");
    }
}

char *report_failure(Instance *instance, Span order)
{
    const Plan *plan = instance->plan;
    int failure = instance_execute(instance, order);
    if (failure < 0)
        return NULL;
    Condition condition = {.circuit = &instance->circuit};
    condition.formula =
        step_condition(plan, order.at[failure], &condition.scope, &condition.binding);
    while (narrow(&condition))
        continue;
    GString *text = g_string_new("The plan is invalid: ");
    append_step(text, plan, order.at[failure]);
    g_string_append(text, " needs ");
    append_condition(text, &condition);
    g_string_append(text, plan->depth < plan->steps.count
                              ? ", which does not hold in every order.\n"
                              : ", which does not hold.\n");
    append_cause(text, plan, find_cause(instance, condition_wire(&condition), order, failure));
    append_order(text, plan, order, failure);
    g_free(condition.binding);
    return g_string_free(text, FALSE);
}
