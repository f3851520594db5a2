#include "plan/finish.h"

#include "base/heap.h"

typedef struct {
    const PartialPlan *partial;
    Plan *plan;
    int *number;      /* By step of the partial plan. */
    int *link_number; /* By link of the partial plan. */
} Finishing;

static int *stages_of(const Ordering *ordering)
{
    int *stage = g_new0(int, (gsize)ordering->step_count);
    g_auto(IntVec) order = {0};
    ordering_linearise(ordering, &order);
    FOR_EACH (step, order)
        for (int i = ordering->last_into.at[step]; i >= 0;
             i = ordering->constraints.at[i].next_into)
            stage[step] = MAX(stage[step], stage[ordering->constraints.at[i].before] + 1);
    return stage;
}

/* Within a stage, like steps stand together and follow the order in which the user declared them.
 */
static int compare_steps(gconstpointer a, gconstpointer b, gpointer data)
{
    const Finishing *finishing = data;
    int first = *(const int *)a, second = *(const int *)b;
    if (finishing->number[first] != finishing->number[second])
        return finishing->number[first] - finishing->number[second];
    const Task *task = finishing->partial->task;
    const Action *x = &task->actions[finishing->partial->steps.at[first].action];
    const Action *y = &task->actions[finishing->partial->steps.at[second].action];
    if (x->schema != y->schema)
        return x->schema - y->schema;
    for (int i = 0; i < task->model->schemas.at[x->schema].scope.parameter_count; i++)
        if (x->arguments[i] != y->arguments[i])
            return x->arguments[i] - y->arguments[i];
    return 0;
}

/* `number` comes in as the stages. */
static void add_steps(Finishing *finishing)
{
    const PartialPlan *partial = finishing->partial;
    g_auto(IntVec) steps = {0};
    for (int step = FIRST_STEP; step < partial->steps.count; step++)
        vec_push(&steps, step);
    g_qsort_with_data(steps.at, steps.count, sizeof(int), compare_steps, finishing);
    FOR_EACH (step, steps) {
        const Action *action = &partial->task->actions[partial->steps.at[step].action];
        finishing->number[step] = plan_add_step(finishing->plan, action->schema, action->arguments);
    }
    finishing->number[STEP_START] = 0;
    finishing->number[STEP_FINISH] = plan_finish(finishing->plan);
}

static void add_orderings(Finishing *finishing)
{
    const Ordering *ordering = &finishing->partial->ordering;
    for (int i = 0; i < ordering->constraints.count; i++) {
        const Constraint *constraint = &ordering->constraints.at[i];
        vec_push(&finishing->plan->orderings, (PlanOrdering){finishing->number[constraint->before],
                                                             finishing->number[constraint->after]});
    }
}

static gboolean is_linked(const Plan *plan, int first_link, PlanLink wanted)
{
    gsize size = sizeof(Term) * (gsize)plan->model->predicates.at[wanted.atom.symbol].arity;
    for (int i = first_link; i < plan->links.count; i++) {
        const PlanLink *link = &plan->links.at[i];
        if (link->atom.symbol == wanted.atom.symbol && link->negated == wanted.negated &&
            (!size || memcmp(link->atom.terms, wanted.atom.terms, size) == 0))
            return TRUE;
    }
    return FALSE;
}

/* Grounding drops a precondition that nothing can undo. If some effect names its predicate a
 * reader cannot tell that, so it gets its link from Start all the same. */
static void link_if_dropped(Plan *plan, int step, int first_link, const Formula *precondition)
{
    if (precondition->kind != FORMULA_LITERAL)
        return;
    const Predicate *predicate = &plan->model->predicates.at[precondition->atom.symbol];
    if (!predicate->changes || predicate->derived)
        return;
    const int *arguments = step < plan_finish(plan) ? plan_step(plan, step)->arguments : NULL;
    g_autofree Term *terms = g_new(Term, (gsize)predicate->arity);
    for (int i = 0; i < predicate->arity; i++)
        terms[i] = arguments ? term_object(precondition->atom.terms[i], arguments)
                             : precondition->atom.terms[i];
    PlanLink link = {
        0, step, {precondition->atom.symbol, terms}, precondition->negated, LINK_PRECONDITION};
    if (!is_linked(plan, first_link, link))
        plan_add_link(plan, link);
}

static void add_dropped_links(Plan *plan, int step, int first_link)
{
    const Model *model = plan->model;
    const Formula *precondition =
        step < plan_finish(plan) ? &model->schemas.at[plan_step(plan, step)->schema].precondition
                                 : &model->goal;
    link_if_dropped(plan, step, first_link, precondition);
    for (int i = 0; precondition->kind == FORMULA_AND && i < precondition->part_count; i++)
        link_if_dropped(plan, step, first_link, &precondition->parts[i]);
}

static void add_link(Finishing *finishing, int index)
{
    const PartialPlan *partial = finishing->partial;
    const Link *link = &partial->links.at[index];
    finishing->link_number[index] = finishing->plan->links.count;
    plan_add_link(finishing->plan,
                  (PlanLink){finishing->number[link->from], finishing->number[link->to],
                             partial->task->facts[literal_fact(link->literal)],
                             literal_negated(link->literal),
                             partial->needs.at[link->need].purpose});
}

/* By consumer, then by producer. */
static void add_links(Finishing *finishing)
{
    const PartialPlan *partial = finishing->partial;
    Heap links = {0};
    for (int i = 0; i < partial->links.count; i++) {
        const Link *link = &partial->links.at[i];
        heap_push(&links,
                  (guint64)finishing->number[link->to] << 32 | (guint)finishing->number[link->from],
                  i);
    }
    for (int step = 1; step <= plan_finish(finishing->plan); step++) {
        int first_link = finishing->plan->links.count;
        while (links.count && links.at[0].key >> 32 == (guint)step)
            add_link(finishing, heap_pop(&links).value);
        add_dropped_links(finishing->plan, step, first_link);
    }
    vec_clear(&links);
}

static void add_repairs(Finishing *finishing)
{
    static const RepairKind kinds[] = {[RESOLVE_LINK] = REPAIR_LINK,
                                       [RESOLVE_ADD_STEP] = REPAIR_ADD_STEP,
                                       [RESOLVE_PROMOTE] = REPAIR_PROMOTE,
                                       [RESOLVE_DEMOTE] = REPAIR_DEMOTE,
                                       [RESOLVE_CONFRONT] = REPAIR_CONFRONT};
    const PartialPlan *partial = finishing->partial;
    for (int i = 0, links = 0; i < partial->history.count; i++) {
        const Flaw *flaw = &partial->history.at[i].flaw;
        ResolverKind kind = partial->history.at[i].resolver.kind;
        if (kind == RESOLVE_LINK || kind == RESOLVE_ADD_STEP)
            vec_push(&finishing->plan->repairs,
                     (PlanRepair){kinds[kind], finishing->link_number[links++], -1});
        else if (flaw->kind == FLAW_THREAT)
            vec_push(&finishing->plan->repairs,
                     (PlanRepair){kinds[kind], finishing->link_number[flaw->link],
                                  finishing->number[flaw->step]});
    }
}

Plan *plan_from_partial(const PartialPlan *partial)
{
    g_autofree int *number = stages_of(&partial->ordering);
    g_autofree int *link_number = g_new(int, (gsize)partial->links.count);
    Finishing finishing = {partial, plan_new(partial->task->model), number, link_number};
    add_steps(&finishing);
    add_orderings(&finishing);
    add_links(&finishing);
    add_repairs(&finishing);
    plan_seal(finishing.plan);
    return finishing.plan;
}
