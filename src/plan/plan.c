#include "plan/plan.h"

#include "base/heap.h"

Plan *plan_new(const Model *model)
{
    Plan *plan = g_new0(Plan, 1);
    plan->model = model;
    plan->found_by = "user";
    return plan;
}

void hasse_plan_free(Plan *plan)
{
    if (!plan)
        return;
    vec_clear(&plan->steps);
    vec_clear(&plan->orderings);
    vec_clear(&plan->links);
    vec_clear(&plan->repairs);
    arena_clear(&plan->arena);
    g_free(plan);
}

int plan_add_step(Plan *plan, int schema, const int *arguments)
{
    Span given = {arguments, plan->model->schemas.at[schema].scope.parameter_count};
    vec_push(&plan->steps, (PlanStep){schema, span_copy(&plan->arena, given).at});
    return plan->steps.count;
}

void plan_add_link(Plan *plan, PlanLink link)
{
    Span given = {link.atom.terms, plan->model->predicates.at[link.atom.symbol].arity};
    link.atom.terms = span_copy(&plan->arena, given).at;
    vec_push(&plan->links, link);
}

static void index_orderings(Plan *plan)
{
    g_auto(IntVec) forward = {0};
    g_auto(IntVec) backward = {0};
    for (int i = 0; i < plan->orderings.count; i++) {
        PlanOrdering ordering = plan->orderings.at[i];
        int_vec_append(&forward, (Span){(int[]){ordering.before, ordering.after}, 2});
        int_vec_append(&backward, (Span){(int[]){ordering.after, ordering.before}, 2});
    }
    plan->successors = spans_by_key(&plan->arena, plan_finish(plan) + 1, span_of(&forward));
    plan->predecessors = spans_by_key(&plan->arena, plan_finish(plan) + 1, span_of(&backward));
}

static void sort_topologically(Plan *plan)
{
    int *order = arena_new(&plan->arena, int, plan->steps.count), count = 0;
    g_autofree int *waiting = g_new(int, (gsize)plan_finish(plan));
    Heap ready = {0};
    for (int step = 1; step <= plan->steps.count; step++) {
        waiting[step] = plan->predecessors[step].count;
        if (!waiting[step])
            heap_push(&ready, (guint64)step, step);
    }
    while (ready.count) {
        int step = order[count++] = heap_pop(&ready).value;
        FOR_EACH (next, plan->successors[step])
            if (--waiting[next] == 0)
                heap_push(&ready, (guint64)next, next);
    }
    vec_clear(&ready);
    plan->order = (Span){order, count};
}

/* Fills in a step's ancestors, and keeps only the orderings into it that no others imply. */
static void close_step(Plan *plan, int step)
{
    Word *ancestors = bitset_row(plan->ancestors, plan->words, step);
    g_auto(IntVec) given = {0};
    int_vec_assign(&given, plan->predecessors[step]);
    int_vec_sort_unique(&given);
    FOR_EACH (before, given)
        bitset_unite(ancestors, bitset_row(plan->ancestors, plan->words, before), plan->words);
    FOR_EACH (before, given) {
        if (!bitset_has(ancestors, before))
            vec_push(&plan->orderings, (PlanOrdering){before, step});
        bitset_add(ancestors, before);
    }
    plan->ordered_pairs += bitset_count(ancestors, plan->words);
}

static void assign_stages(Plan *plan)
{
    int *stage = arena_new(&plan->arena, int, plan_finish(plan) + 1);
    FOR_EACH (step, plan->order) {
        stage[step] = 1;
        FOR_EACH (before, plan->predecessors[step])
            stage[step] = MAX(stage[step], stage[before] + 1);
        plan->depth = MAX(plan->depth, stage[step]);
    }
    stage[plan_finish(plan)] = plan->depth + 1;
    plan->stage = stage;
}

static void add_up_cost(Plan *plan)
{
    FOR_EACH (step, plan->order) {
        const PlanStep *taken = plan_step(plan, step);
        double cost = 0;
        if (model_step_cost(plan->model, taken->schema, taken->arguments, &cost))
            plan->cost += cost;
    }
}

gboolean plan_seal(Plan *plan)
{
    index_orderings(plan);
    sort_topologically(plan);
    if (plan->order.count < plan->steps.count)
        return FALSE;
    plan->words = bitset_words(plan_finish(plan));
    plan->ancestors = arena_new(&plan->arena, Word, (gsize)plan->words * (gsize)plan_finish(plan));
    plan->orderings.count = 0;
    FOR_EACH (step, plan->order)
        close_step(plan, step);
    index_orderings(plan);
    assign_stages(plan);
    add_up_cost(plan);
    return TRUE;
}

char *plan_describe_step(const Plan *plan, int step, Wording wording)
{
    if (step == 0 || step == plan_finish(plan))
        return g_strdup(step == 0 ? "Start" : "Finish");
    const PlanStep *taken = plan_step(plan, step);
    return model_describe_step(plan->model, taken->schema, taken->arguments, wording);
}

const char *hasse_plan_found_by(const Plan *plan)
{
    return plan->found_by;
}

double hasse_plan_cost(const Plan *plan)
{
    return plan->cost;
}

int hasse_plan_depth(const Plan *plan)
{
    return plan->depth;
}

double hasse_plan_flex(const Plan *plan)
{
    double count = plan->steps.count;
    return count > 1 ? 1 - (double)plan->ordered_pairs / (count * (count - 1) / 2) : 0;
}

int hasse_plan_step_count(const Plan *plan)
{
    return plan->steps.count;
}

static gboolean is_step(const Plan *plan, int step)
{
    return step >= 1 && step <= plan->steps.count;
}

const char *hasse_plan_step_action(const Plan *plan, int step)
{
    g_return_val_if_fail(is_step(plan, step), NULL);
    return plan->model->schemas.at[plan_step(plan, step)->schema].name.spelling;
}

const char *hasse_plan_step_argument(const Plan *plan, int step, int index)
{
    g_return_val_if_fail(is_step(plan, step) && index >= 0, NULL);
    const PlanStep *taken = plan_step(plan, step);
    if (index >= plan->model->schemas.at[taken->schema].scope.parameter_count)
        return NULL;
    return plan->model->objects.at[taken->arguments[index]].name.spelling;
}

int hasse_plan_ordering_count(const Plan *plan)
{
    return plan->orderings.count;
}

void hasse_plan_ordering(const Plan *plan, int index, int *before, int *after)
{
    g_return_if_fail(index >= 0 && index < plan->orderings.count);
    *before = plan->orderings.at[index].before;
    *after = plan->orderings.at[index].after;
}

int hasse_plan_link_count(const Plan *plan)
{
    return plan->links.count;
}

char *hasse_plan_link(const Plan *plan, int index, int *from, int *to)
{
    g_return_val_if_fail(index >= 0 && index < plan->links.count, NULL);
    const PlanLink *link = &plan->links.at[index];
    *from = link->from;
    *to = link->to;
    return model_describe_fact(plan->model, link->atom, link->negated, WORDING_PDDL);
}

gboolean hasse_plan_precedes(const Plan *plan, int before, int after)
{
    if (!is_step(plan, before) || !is_step(plan, after))
        return before >= 0 && before < after && after <= plan_finish(plan);
    return plan->ancestors && bitset_has(bitset_row(plan->ancestors, plan->words, after), before);
}

gboolean hasse_plan_step_ready(const Plan *plan, int step, const gboolean *done)
{
    g_return_val_if_fail(is_step(plan, step), FALSE);
    FOR_EACH (before, plan->predecessors[step])
        if (!done[before])
            return FALSE;
    return !done[step];
}
