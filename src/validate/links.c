#include "validate/links.h"

#include "validate/instance.h"

/* A link, seen from the step at one of its ends. */
typedef struct {
    const Model *model;
    const PlanLink *link;
    Span arguments;
    gboolean negated; /* The sign to look for. */
    gboolean found;
} Match;

static Match match_at(const Plan *plan, const PlanLink *link, int step, const Schema **schema)
{
    Match match = {.model = plan->model, .link = link, .negated = link->negated};
    *schema = NULL;
    if (step != plan_finish(plan)) {
        *schema = &plan->model->schemas.at[plan_step(plan, step)->schema];
        match.arguments =
            (Span){plan_step(plan, step)->arguments, (*schema)->scope.parameter_count};
    }
    return match;
}

/* A quantified variable fits any object. */
static gboolean fits(const Match *match, Atom atom, gboolean negated)
{
    if (atom.symbol != match->link->atom.symbol || negated != match->negated)
        return FALSE;
    for (int i = 0; i < match->model->predicates.at[atom.symbol].arity; i++) {
        Term term = atom.terms[i];
        if ((term >= 0 || term_variable(term) < match->arguments.count) &&
            term_object(term, match->arguments.at) != match->link->atom.terms[i])
            return FALSE;
    }
    return TRUE;
}

static gboolean may_give(const Plan *plan, const PlanLink *link)
{
    if (link->from == 0)
        return model_holds_initially(plan->model, link->atom) != link->negated;
    const Schema *schema;
    Match match = match_at(plan, link, link->from, &schema);
    for (int e = 0; schema && e < schema->effect_count; e++)
        for (int c = 0; c < schema->effects[e].change_count; c++)
            if (fits(&match, schema->effects[e].changes[c].atom,
                     schema->effects[e].changes[c].negated))
                return TRUE;
    return FALSE;
}

/* Any fact may stand behind a derived one. */
static void match_literal(const Formula *literal, gpointer data)
{
    Match *match = data;
    match->found |= match->model->predicates.at[literal->atom.symbol].derived ||
                    fits(match, literal->atom, literal->negated);
}

static gboolean may_need(const Plan *plan, const PlanLink *link)
{
    const Schema *schema;
    Match match = match_at(plan, link, link->to, &schema);
    formula_each_literal(schema ? &schema->precondition : &plan->model->goal, match_literal,
                         &match);
    /* A condition may be needed either way: to make its effect fire, or to keep it from firing. */
    for (int e = 0; schema && !match.found && e < 2 * schema->effect_count; e++) {
        match.negated = e % 2;
        formula_each_literal(&schema->effects[e / 2].condition, match_literal, &match);
    }
    return match.found;
}

static const char *find_fault_at_ends(const Plan *plan, const PlanLink *link)
{
    if (!hasse_plan_precedes(plan, link->from, link->to))
        return "the orderings do not put its giver before its taker";
    if (!may_give(plan, link))
        return "its giver does not give the fact";
    return may_need(plan, link) ? NULL : "its taker does not need the fact";
}

/* `since` has, for each fact, the rank of the step that last changed it, or -1. */
static gboolean has_held(const Instance *instance, const int *since, const PlanLink *link)
{
    const Model *model = instance->plan->model;
    Span objects = {link->atom.terms, model->predicates.at[link->atom.symbol].arity};
    int fact = atom_table_find(&instance->circuit.relations.facts, link->atom.symbol, objects);
    if (fact < 0)
        return model_holds_initially(model, link->atom) != link->negated;
    return instance->circuit.values.at[fact] == (link->negated ? NO : YES) &&
           since[fact] <= instance->rank[link->from];
}

static void run_step(Instance *instance, int step, guint8 *last, int *since)
{
    const StepBody *body = instance->bodies[step];
    instance_run(instance, step);
    for (int i = 0; i < body->update_count; i++) {
        int fact = body->updates[i].fact;
        if (last[fact] != instance->circuit.values.at[fact])
            since[fact] = instance->rank[step];
        last[fact] = instance->circuit.values.at[fact];
    }
}

/* A link whose fact does not last from giver to taker in the plan's own order, or -1. */
static int find_broken_link(const Plan *plan)
{
    Budget budget = budget_start(NULL);
    g_auto(Instance) instance;
    instance_init(&instance, plan, &budget);
    Arena *arena = &instance.circuit.arena;
    g_auto(IntVec) pairs = {0};
    for (int i = 0; i < plan->links.count; i++)
        int_vec_append(&pairs, (Span){(int[]){plan->links.at[i].to, i}, 2});
    const Span *links_into = spans_by_key(arena, plan_finish(plan) + 1, span_of(&pairs));
    gsize count = (gsize)instance.circuit.base_count;
    guint8 *last = arena_copy(arena, instance.initial, count);
    int *since = memset(arena_new(arena, int, count), -1, sizeof(int) * count);
    instance_reset(&instance);
    FOR_EACH (step, instance.order) {
        FOR_EACH (link, links_into[step])
            if (!has_held(&instance, since, &plan->links.at[link]))
                return link;
        run_step(&instance, step, last, since);
    }
    return -1;
}

int plan_find_false_link(const Plan *plan, const char **fault)
{
    for (int i = 0; i < plan->links.count; i++) {
        *fault = find_fault_at_ends(plan, &plan->links.at[i]);
        if (*fault)
            return i;
    }
    *fault = "the fact does not hold all the way from its giver to its taker";
    return plan->links.count ? find_broken_link(plan) : -1;
}
