#include "validate/instance.h"

/* One add or delete, before those of a fact are joined. */
typedef struct {
    Wire literal, condition;
} Outcome;

typedef struct {
    Circuit *circuit;
    const SchemaEffect *effect;
    Join join;
    VEC(Outcome) outcomes;
    IntVec wires;
} Builder;

static int *bind_parameters(const Scope *scope, const int *arguments)
{
    int *binding = g_new(int, (gsize)scope->count + 1);
    for (int i = 0; i < scope->count; i++)
        binding[i] = i < scope->parameter_count ? arguments[i] : -1;
    return binding;
}

const Formula *step_condition(const Plan *plan, int step, const Scope **scope, int **binding)
{
    const Model *model = plan->model;
    if (step == plan_finish(plan)) {
        *scope = &model->goal_scope;
        *binding = g_new0(int, (gsize)model->goal_scope.count + 1);
        return &model->goal;
    }
    const Schema *schema = &model->schemas.at[plan_step(plan, step)->schema];
    *scope = &schema->scope;
    *binding = bind_parameters(*scope, plan_step(plan, step)->arguments);
    return &schema->precondition;
}

static gboolean is_conditional(const SchemaEffect *effect)
{
    return effect->condition.kind != FORMULA_AND || effect->condition.part_count;
}

/* Visits each instance of the action's effects that may fire. TRUE if any has a condition. */
static gboolean each_effect(Builder *builder, const AtomEntry *action, JoinFunc visit)
{
    Relations *relations = &builder->circuit->relations;
    const Schema *schema = &relations->model->schemas.at[action->symbol];
    g_autofree int *binding = bind_parameters(&schema->scope, action->objects);
    gboolean conditional = FALSE;
    for (int i = 0; i < schema->effect_count; i++) {
        const SchemaEffect *effect = builder->effect = &schema->effects[i];
        builder->join = (Join){
            &schema->scope, binding, effect->variables, &effect->condition, FALSE, visit, builder};
        if (effect->change_count)
            relations_join(relations, &builder->join);
        conditional |= is_conditional(effect);
    }
    return conditional;
}

static gboolean note_changes(gpointer data)
{
    Builder *builder = data;
    Relations *relations = &builder->circuit->relations;
    for (int i = 0; i < builder->effect->change_count; i++) {
        const Change *change = &builder->effect->changes[i];
        Span objects = relations_bind(relations, change->atom, builder->join.binding);
        Atom atom = {change->atom.symbol, objects.at};
        if (model_holds_initially(relations->model, atom) == change->negated)
            atom_table_add(&relations->facts, atom.symbol, objects);
    }
    return budget_spend(relations->budget, 12 * (gint64)builder->effect->change_count);
}

/* A new fact may let a conditional effect fire, so those are visited until none comes. */
static void find_changing_facts(Builder *builder, const AtomTable *actions)
{
    const AtomTable *facts = &builder->circuit->relations.facts;
    g_auto(IntVec) conditional = {0};
    for (int i = 0; i < actions->atoms.count; i++)
        if (each_effect(builder, &actions->atoms.at[i], note_changes))
            vec_push(&conditional, i);
    for (int known = 0; known < facts->atoms.count;) {
        known = facts->atoms.count;
        FOR_EACH (action, conditional)
            each_effect(builder, &actions->atoms.at[action], note_changes);
    }
}

static gboolean add_outcomes(gpointer data)
{
    Builder *builder = data;
    const Join *join = &builder->join;
    Relations *relations = &builder->circuit->relations;
    Wire condition = circuit_add_formula(builder->circuit, join->scope, join->binding, join->body);
    for (int i = 0; condition != WIRE_FALSE && i < builder->effect->change_count; i++) {
        const Change *change = &builder->effect->changes[i];
        int fact = atom_table_find(&relations->facts, change->atom.symbol,
                                   relations_bind(relations, change->atom, join->binding));
        if (fact >= 0)
            vec_push(&builder->outcomes, (Outcome){literal_wire(fact, change->negated), condition});
    }
    return budget_spend(relations->budget, 12 * (gint64)builder->effect->change_count);
}

static int compare_outcomes(const void *a, const void *b)
{
    return ((const Outcome *)a)->literal - ((const Outcome *)b)->literal;
}

/* Joins the conditions of the sorted outcomes from `*next` on that give `literal`. */
static Wire take_outcomes(Builder *builder, int *next, Wire literal)
{
    builder->wires.count = 0;
    while (*next < builder->outcomes.count && builder->outcomes.at[*next].literal == literal)
        vec_push(&builder->wires, builder->outcomes.at[(*next)++].condition);
    return circuit_add_or(builder->circuit, span_of(&builder->wires));
}

static void add_updates(Builder *builder, const AtomEntry *action, StepBody *body)
{
    builder->outcomes.count = 0;
    each_effect(builder, action, add_outcomes);
    int count = builder->outcomes.count;
    if (count)
        qsort(builder->outcomes.at, (gsize)count, sizeof(Outcome), compare_outcomes);
    Update *updates = arena_new(&builder->circuit->arena, Update, count);
    for (int next = 0; next < count;) {
        Update *update = &updates[body->update_count++];
        update->fact = builder->outcomes.at[next].literal / 2;
        update->adds = take_outcomes(builder, &next, literal_wire(update->fact, FALSE));
        update->deletes = take_outcomes(builder, &next, literal_wire(update->fact, TRUE));
    }
    body->updates = updates;
}

/* `action` is NULL for Finish. */
static void build_body(Builder *builder, const Plan *plan, int step, const AtomEntry *action,
                       StepBody *body)
{
    const Scope *scope;
    g_autofree int *binding = NULL;
    const Formula *condition = step_condition(plan, step, &scope, &binding);
    body->precondition = circuit_add_formula(builder->circuit, scope, binding, condition);
    if (action)
        add_updates(builder, action, body);
    builder->wires.count = 0;
    vec_push(&builder->wires, body->precondition);
    for (int i = 0; i < body->update_count; i++) {
        vec_push(&builder->wires, body->updates[i].adds);
        vec_push(&builder->wires, body->updates[i].deletes);
    }
    body->cone = circuit_cone(builder->circuit, span_of(&builder->wires));
}

static void build_bodies(Instance *instance)
{
    const Plan *plan = instance->plan;
    Circuit *circuit = &instance->circuit;
    Builder builder = {.circuit = circuit};
    AtomTable actions = {0};
    StepBody *bodies = arena_new(&circuit->arena, StepBody, plan_finish(plan));
    instance->bodies = arena_new(&circuit->arena, const StepBody *, plan_finish(plan) + 1);
    g_auto(IntVec) firsts = {0};
    FOR_EACH (step, plan->order) {
        const PlanStep *taken = plan_step(plan, step);
        int arity = plan->model->schemas.at[taken->schema].scope.parameter_count;
        int action = atom_table_add(&actions, taken->schema, (Span){taken->arguments, arity});
        instance->bodies[step] = &bodies[action];
        if (action == firsts.count)
            vec_push(&firsts, step);
    }
    find_changing_facts(&builder, &actions);
    circuit_start(circuit);
    for (int i = 0; i < firsts.count && !instance->budget->stopped; i++)
        build_body(&builder, plan, firsts.at[i], &actions.atoms.at[i], &bodies[i]);
    build_body(&builder, plan, plan_finish(plan), NULL, &bodies[firsts.count]);
    instance->bodies[plan_finish(plan)] = &bodies[firsts.count];
    atom_table_clear(&actions);
    vec_clear(&builder.outcomes);
    vec_clear(&builder.wires);
}

static void rank_steps(Instance *instance)
{
    const Plan *plan = instance->plan;
    int count = plan_finish(plan);
    int *order = arena_new(&instance->circuit.arena, int, count);
    int *rank = arena_new(&instance->circuit.arena, int, count + 1);
    for (int i = 0; i < count; i++) {
        order[i] = i < plan->order.count ? plan->order.at[i] : count;
        rank[order[i]] = i;
    }
    rank[0] = -1;
    instance->order = (Span){order, count};
    instance->rank = rank;
}

gboolean instance_init(Instance *instance, const Plan *plan, Budget *budget)
{
    *instance = (Instance){.plan = plan, .budget = budget};
    Circuit *circuit = &instance->circuit;
    relations_init(&circuit->relations, plan->model, budget);
    rank_steps(instance);
    build_bodies(instance);
    instance->initial = arena_new(&circuit->arena, guint8, circuit->base_count);
    for (int fact = 1; fact < circuit->base_count; fact++)
        if (model_holds_initially(plan->model, circuit_atom(circuit, fact)))
            instance->initial[fact] = YES;
    return !budget->stopped;
}

void instance_clear(Instance *instance)
{
    circuit_clear(&instance->circuit);
    vec_clear(&instance->pending);
}

void instance_reset(Instance *instance)
{
    memcpy(instance->circuit.values.at, instance->initial, (gsize)instance->circuit.base_count);
}

/* All conditions read the state before the step, and an add beats a delete. */
void instance_apply(Instance *instance, int step)
{
    Circuit *circuit = &instance->circuit;
    const StepBody *body = instance->bodies[step];
    instance->pending.count = 0;
    for (int i = 0; i < body->update_count; i++) {
        const Update *update = &body->updates[i];
        gboolean added = circuit_evaluate(circuit, update->adds) == YES;
        if (added || circuit_evaluate(circuit, update->deletes) == YES)
            vec_push(&instance->pending, literal_wire(update->fact, !added));
    }
    FOR_EACH (literal, instance->pending)
        circuit->values.at[literal / 2] = literal & 1 ? NO : YES;
    budget_spend(instance->budget, 4 + 2 * (gint64)body->update_count);
}

void instance_run(Instance *instance, int step)
{
    circuit_derive(&instance->circuit, &instance->bodies[step]->cone);
    instance_apply(instance, step);
}

int instance_execute(Instance *instance, Span order)
{
    instance_reset(instance);
    for (int i = 0; i < order.count && !instance->budget->stopped; i++) {
        const StepBody *body = instance->bodies[order.at[i]];
        if (!circuit_holds(&instance->circuit, body->precondition, &body->cone))
            return i;
        instance_apply(instance, order.at[i]);
    }
    return -1;
}
