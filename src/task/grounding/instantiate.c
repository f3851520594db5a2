/* Turns what relaxed reachability finds into a draft of the task.
 *
 * Facts are numbered by predicate and then by arguments, and actions by schema and then by
 * arguments, so the numbers do not depend on the order in which they were found.
 */
#include "task/grounding/conditions.h"

typedef struct {
    const Condition *condition;
    Instances *instances; /* NULL for a plain effect. */
} PreparedEffect;

typedef struct {
    VEC(const Condition *) precondition; /* Without the parts that the join has decided. */
    PreparedEffect *effects;
} PreparedSchema;

typedef struct {
    const Model *model;
    Draft *draft;
    Reachability reachability;
    Conditions conditions;
    PreparedSchema *schemas;
    Condition **axioms, *goal;
    IntVec literals, changes, sure;
    IntVec goal_binding; /* Only the variables of the goal's outer `forall`s; the rest are -1. */
} Instantiator;

/* Preparing */

static void list_parameters(const Scope *scope, IntVec *variables)
{
    for (variables->count = 0; variables->count < scope->parameter_count;)
        vec_push(variables, variables->count);
}

static PreparedEffect prepare_effect(Conditions *conditions, const Scope *scope,
                                     const SchemaEffect *effect)
{
    PreparedEffect prepared = {0};
    if (schema_effect_is_plain(effect) || !effect->change_count)
        return prepared;
    g_auto(IntVec) bound = {0};
    list_parameters(scope, &bound);
    const Formula always = {.kind = FORMULA_AND};
    prepared.instances =
        conditions_prepare_instances(conditions, scope, span_of(&bound), effect->variables,
                                     effect->variables.count ? &effect->condition : &always, FALSE);
    int_vec_append(&bound, effect->variables);
    prepared.condition = conditions_prepare(conditions, scope, span_of(&bound), &effect->condition);
    return prepared;
}

static void prepare_precondition(Instantiator *instantiator, const Scope *scope,
                                 const Formula *formula, PreparedSchema *prepared)
{
    if (formula->kind == FORMULA_AND) {
        for (int i = 0; i < formula->part_count; i++)
            prepare_precondition(instantiator, scope, &formula->parts[i], prepared);
    } else if (formula->kind != FORMULA_LITERAL ||
               !is_static(instantiator->model, formula->atom.symbol)) {
        list_parameters(scope, &instantiator->literals);
        const Condition *part = conditions_prepare(&instantiator->conditions, scope,
                                                   span_of(&instantiator->literals), formula);
        vec_push(&prepared->precondition, part);
    }
}

static void prepare_schema(Instantiator *instantiator, const Schema *schema,
                           PreparedSchema *prepared)
{
    Conditions *conditions = &instantiator->conditions;
    prepare_precondition(instantiator, &schema->scope, &schema->precondition, prepared);
    prepared->effects = arena_new(&conditions->arena, PreparedEffect, schema->effect_count);
    for (int i = 0; i < schema->effect_count; i++)
        prepared->effects[i] = prepare_effect(conditions, &schema->scope, &schema->effects[i]);
}

static void prepare(Instantiator *instantiator)
{
    const Model *model = instantiator->model;
    Conditions *conditions = &instantiator->conditions;
    instantiator->schemas = arena_new(&conditions->arena, PreparedSchema, model->schemas.count);
    for (int i = 0; i < model->schemas.count; i++)
        prepare_schema(instantiator, &model->schemas.at[i], &instantiator->schemas[i]);
    instantiator->axioms = arena_new(&conditions->arena, Condition *, model->axioms.count);
    for (int i = 0; i < model->axioms.count; i++) {
        const Axiom *axiom = &model->axioms.at[i];
        list_parameters(&axiom->scope, &instantiator->literals);
        instantiator->axioms[i] = conditions_prepare(
            conditions, &axiom->scope, span_of(&instantiator->literals), &axiom->body);
    }
    instantiator->goal =
        conditions_prepare(conditions, &model->goal_scope, (Span){0}, &model->goal);
}

/* Facts */

static void add_facts(Instantiator *instantiator, gboolean derived)
{
    const Model *model = instantiator->model;
    Draft *draft = instantiator->draft;
    for (int predicate = 0; predicate < model->predicates.count; predicate++) {
        if (is_static(model, predicate) || model->predicates.at[predicate].derived != derived)
            continue;
        const Table *rows = instantiator->conditions.rows[predicate];
        const int *cells = span_copy(&draft->task->arena, span_of(&rows->cells)).at;
        instantiator->conditions.first_fact[predicate] = draft->facts.count;
        for (int row = 0; row < rows->count && meter_spend(draft->meter, 4); row++)
            draft_add_fact(draft, (Atom){predicate, cells + (gsize)row * (gsize)rows->width},
                           model->predicates.at[predicate].stratum);
    }
}

/* -1 if the atom is static or never true. */
static inline int fact_of(Conditions *conditions, Atom atom)
{
    int first = conditions->first_fact[atom.symbol];
    int row = first < 0 ? -1 : conditions_find(conditions, atom);
    return row < 0 ? -1 : first + row;
}

static void add_initial_state(Instantiator *instantiator)
{
    Draft *draft = instantiator->draft;
    draft->init = bitset_new(draft->base_fact_count);
    for (int i = 0; i < instantiator->model->init.count && meter_spend(draft->meter, 2); i++) {
        int fact = fact_of(&instantiator->conditions, instantiator->model->init.at[i]);
        if (fact >= 0)
            bitset_add(draft->init, fact);
    }
}

/* Actions */

static void ground_changes(Conditions *conditions, const SchemaEffect *effect, IntVec *literals)
{
    for (int i = 0; i < effect->change_count; i++) {
        int fact = fact_of(conditions, effect->changes[i].atom);
        if (fact >= 0)
            vec_push(literals, literal_of(fact, effect->changes[i].negated));
    }
    meter_spend(conditions->draft->meter, 2 * (gint64)effect->change_count);
}

static void add_effect_instance(Instantiator *instantiator, const SchemaEffect *effect,
                                const Condition *condition)
{
    Draft *draft = instantiator->draft;
    IntVec *literals = &instantiator->literals, *changes = &instantiator->changes;
    literals->count = changes->count = 0;
    if (!conditions_ground(&instantiator->conditions, condition, literals) ||
        !conjunction_tidy(literals))
        return;
    ground_changes(&instantiator->conditions, effect,
                   literals->count ? changes : &instantiator->sure);
    if (!changes->count)
        return;
    int_vec_sort_unique(changes);
    meter_count(draft->meter, 1, 0);
    Span stored = draft_store(draft, literals);
    vec_push(&draft->effects, (Effect){draft->actions.count, stored, draft_store(draft, changes)});
}

static void add_effect(Instantiator *instantiator, const SchemaEffect *effect,
                       const PreparedEffect *prepared)
{
    if (!prepared->instances) {
        ground_changes(&instantiator->conditions, effect, &instantiator->sure);
        return;
    }
    Join *join = &prepared->instances->join;
    for (join_start(join); join_next(join, instantiator->conditions.binding);)
        add_effect_instance(instantiator, effect, prepared->condition);
}

static void add_effects(Instantiator *instantiator, Action *action)
{
    Draft *draft = instantiator->draft;
    const Schema *schema = &instantiator->model->schemas.at[action->schema];
    action->first_effect = draft->effects.count;
    vec_push(&draft->effects, (Effect){.action = draft->actions.count});
    instantiator->sure.count = 0;
    for (int i = 0; i < schema->effect_count; i++)
        add_effect(instantiator, &schema->effects[i],
                   &instantiator->schemas[action->schema].effects[i]);
    int_vec_sort_unique(&instantiator->sure);
    draft->effects.at[action->first_effect].literals = draft_store(draft, &instantiator->sure);
    action->effect_count = draft->effects.count - action->first_effect;
    draft_tidy_effects(draft, action);
    draft->effects.count = action->first_effect + action->effect_count;
}

static gboolean ground_precondition(Instantiator *instantiator, const PreparedSchema *schema)
{
    IntVec *literals = &instantiator->literals;
    literals->count = 0;
    for (int i = 0; i < schema->precondition.count; i++)
        if (!conditions_ground(&instantiator->conditions, schema->precondition.at[i], literals))
            return FALSE;
    return conjunction_tidy(literals);
}

static void add_action(Instantiator *instantiator, int schema, const int *arguments)
{
    Draft *draft = instantiator->draft;
    Action action = {.schema = schema, .arguments = arguments};
    if (!ground_precondition(instantiator, &instantiator->schemas[schema]) ||
        !model_step_cost(instantiator->model, schema, arguments, &action.cost)) {
        draft->all_reachable = FALSE;
        return;
    }
    action.precondition = draft_store(draft, &instantiator->literals);
    add_effects(instantiator, &action);
    vec_push(&draft->actions, action);
}

static void bind_parameters(Instantiator *instantiator, const int *arguments, int count)
{
    for (int i = 0; i < count; i++)
        instantiator->conditions.binding[i] = arguments[i];
}

static void add_actions_of(Instantiator *instantiator, int schema)
{
    Draft *draft = instantiator->draft;
    Table *rows = &instantiator->reachability.actions[schema]->rows;
    const int *arguments = span_copy(&draft->task->arena, span_of(&rows->cells)).at;
    int count = rows->count, work = 8 + 2 * instantiator->schemas[schema].precondition.count;
    table_clear(rows);
    meter_enter(draft->meter, &instantiator->model->schemas.at[schema].scope);
    for (; count && meter_spend(draft->meter, work); count--, arguments += rows->width) {
        bind_parameters(instantiator, arguments, rows->width);
        add_action(instantiator, schema, arguments);
    }
}

static void add_actions(Instantiator *instantiator)
{
    Draft *draft = instantiator->draft;
    int count = 0;
    for (int schema = 0; schema < instantiator->model->schemas.count; schema++)
        count += instantiator->reachability.actions[schema]->rows.count;
    budget_report(draft->meter->budget, "%d facts and %d actions found", draft->facts.count, count);
    if (!budget_reserve(draft->meter->budget, (sizeof(Action) + sizeof(Effect)) * (gsize)count))
        return;
    vec_reserve(&draft->actions, count);
    vec_reserve(&draft->effects, count);
    for (int schema = 0; schema < instantiator->model->schemas.count; schema++)
        add_actions_of(instantiator, schema);
}

/* Rules and the goal */

static gboolean fits_types(const Model *model, const Scope *scope, const int *arguments)
{
    for (int i = 0; i < scope->parameter_count; i++)
        if (!bitset_has(model->types.at[scope->variables[i].type].members, arguments[i]))
            return FALSE;
    return TRUE;
}

static void add_rules(Instantiator *instantiator, const Axiom *axiom, const Condition *body)
{
    Conditions *conditions = &instantiator->conditions;
    const Table *rows = conditions->rows[axiom->predicate];
    meter_enter(instantiator->draft->meter, &axiom->scope);
    for (int row = 0; row < rows->count && meter_spend(instantiator->draft->meter, 4); row++) {
        if (!fits_types(instantiator->model, &axiom->scope, table_row(rows, row)))
            continue;
        bind_parameters(instantiator, table_row(rows, row), rows->width);
        conditions_ground_disjuncts(conditions, body, disjunctions_open(&conditions->disjunctions));
        disjunctions_close_as_rules(&conditions->disjunctions,
                                    conditions->first_fact[axiom->predicate] + row);
    }
}

static void add_goal_part(Instantiator *instantiator, const Condition *condition)
{
    Draft *draft = instantiator->draft;
    GoalPart part = {condition->formula, draft_store(draft, &instantiator->goal_binding).at, {0}};
    instantiator->literals.count = 0;
    if (conditions_ground(&instantiator->conditions, condition, &instantiator->literals) &&
        conjunction_tidy(&instantiator->literals)) {
        part.literals = draft_store(draft, &instantiator->literals);
        vec_push(&draft->goals, part);
    } else {
        draft_reject_goal(draft, &part);
    }
}

static void add_goal(Instantiator *instantiator, const Condition *condition)
{
    if (condition->formula->kind == FORMULA_AND) {
        for (int i = 0; i < condition->formula->part_count; i++)
            add_goal(instantiator, &condition->parts[i]);
    } else if (condition->formula->kind == FORMULA_FORALL) {
        Join *join = &condition->instances->join;
        for (join_start(join); join_next(join, instantiator->conditions.binding);) {
            FOR_EACH (variable, condition->formula->variables)
                instantiator->goal_binding.at[variable] =
                    instantiator->conditions.binding[variable];
            add_goal(instantiator, condition->parts);
        }
    } else {
        add_goal_part(instantiator, condition);
    }
}

static void instantiate(Instantiator *instantiator)
{
    const Model *model = instantiator->model;
    Draft *draft = instantiator->draft;
    draft->all_reachable = instantiator->reachability.exact;
    add_facts(instantiator, FALSE);
    draft->base_fact_count = draft->facts.count;
    add_facts(instantiator, TRUE);
    add_initial_state(instantiator);
    conditions_plan_joins(&instantiator->conditions);
    add_actions(instantiator);
    for (int i = 0; i < model->axioms.count; i++)
        add_rules(instantiator, &model->axioms.at[i], instantiator->axioms[i]);
    while (instantiator->goal_binding.count < model->goal_scope.count)
        vec_push(&instantiator->goal_binding, -1);
    meter_enter(draft->meter, &model->goal_scope);
    if (!meter_stopped(draft->meter))
        add_goal(instantiator, instantiator->goal);
}

static void instantiator_clear(Instantiator *instantiator)
{
    for (int i = 0; i < instantiator->model->schemas.count; i++)
        vec_clear(&instantiator->schemas[i].precondition);
    conditions_clear(&instantiator->conditions);
    reachability_clear(&instantiator->reachability);
    vec_clear(&instantiator->literals);
    vec_clear(&instantiator->changes);
    vec_clear(&instantiator->sure);
    vec_clear(&instantiator->goal_binding);
}

void draft_instantiate(Draft *draft)
{
    Instantiator instantiator = {.model = draft->task->model, .draft = draft};
    reachability_init(&instantiator.reachability, instantiator.model,
                      draft->grounding == GROUND_AS_WRITTEN, draft->meter);
    conditions_init(&instantiator.conditions, draft, &instantiator.reachability);
    prepare(&instantiator);
    reachability_run(&instantiator.reachability);
    if (!meter_stopped(draft->meter))
        instantiate(&instantiator);
    instantiator_clear(&instantiator);
}
