#include "task/grounding/conditions.h"

/* What a condition came to, by the values of its free variables. */
typedef struct Memo {
    Table keys;
    VEC(Span) results; /* A count of -1 stands for false. */
} Memo;

static void memo_clear(gpointer data)
{
    Memo *memo = data;
    table_clear(&memo->keys);
    vec_clear(&memo->results);
}

static void instances_clear(gpointer data)
{
    join_clear(&((Instances *)data)->join);
}

/* The most variables of any scope, or arguments of any predicate. */
static int greatest_width(const Model *model)
{
    int width = model->goal_scope.count;
    for (int i = 0; i < model->schemas.count; i++)
        width = MAX(width, model->schemas.at[i].scope.count);
    for (int i = 0; i < model->axioms.count; i++)
        width = MAX(width, model->axioms.at[i].scope.count);
    for (int i = 0; i < model->predicates.count; i++)
        width = MAX(width, model->predicates.at[i].arity);
    return width;
}

void conditions_init(Conditions *conditions, Draft *draft, Reachability *reachability)
{
    const Model *model = reachability->model;
    *conditions = (Conditions){.draft = draft,
                               .reachability = reachability,
                               .memos = g_ptr_array_new_with_free_func(memo_clear),
                               .instances = g_ptr_array_new_with_free_func(instances_clear)};
    int width = greatest_width(model);
    conditions->binding = arena_new(&conditions->arena, int, width);
    conditions->cells = arena_new(&conditions->arena, int, width);
    conditions->first_fact = arena_new(&conditions->arena, int, model->predicates.count);
    conditions->rows = arena_new(&conditions->arena, Table *, model->predicates.count);
    for (int predicate = 0; predicate < model->predicates.count; predicate++) {
        conditions->first_fact[predicate] = -1;
        conditions->rows[predicate] = &datalog_predicate(reachability->datalog, predicate)->rows;
    }
    disjunctions_init(&conditions->disjunctions, draft);
}

void conditions_clear(Conditions *conditions)
{
    disjunctions_clear(&conditions->disjunctions);
    g_ptr_array_unref(conditions->memos);
    g_ptr_array_unref(conditions->instances);
    arena_clear(&conditions->arena);
}

/* Preparing */

Instances *conditions_prepare_instances(Conditions *conditions, const Scope *scope, Span bound,
                                        Span variables, const Formula *formula, gboolean negated)
{
    Instances *instances = arena_new(&conditions->arena, Instances, 1);
    instances->query =
        reachability_query(conditions->reachability, scope, bound, variables, formula, negated);
    g_ptr_array_add(conditions->instances, instances);
    return instances;
}

static Span find_free_variables(Conditions *conditions, const Condition *condition, Span bound)
{
    g_auto(IntVec) variables = {0};
    for (int i = 0; i < condition->formula->part_count; i++) {
        const Formula *part = condition->parts[i].formula;
        FOR_EACH (variable, condition->parts[i].free_variables)
            if (span_contains(bound, variable))
                vec_push(&variables, variable);
        if (part->kind != FORMULA_LITERAL)
            continue;
        FOR_EACH (term, ((Span){part->atom.terms, conditions->rows[part->atom.symbol]->width}))
            if (term < 0 && span_contains(bound, term_variable(term)))
                vec_push(&variables, term_variable(term));
    }
    int_vec_sort_unique(&variables);
    return span_copy(&conditions->arena, span_of(&variables));
}

static void add_memo(Conditions *conditions, Condition *condition)
{
    condition->memo = arena_new(&conditions->arena, Memo, 1);
    condition->memo->keys.width = condition->free_variables.count;
    g_ptr_array_add(conditions->memos, condition->memo);
}

static Condition prepare(Conditions *conditions, const Scope *scope, Span bound,
                         const Formula *formula)
{
    Condition condition = {.formula = formula};
    if (formula->kind == FORMULA_LITERAL)
        return condition;
    g_auto(IntVec) inner = {0};
    int_vec_assign(&inner, bound);
    if (formula->kind == FORMULA_FORALL || formula->kind == FORMULA_EXISTS) {
        condition.instances =
            conditions_prepare_instances(conditions, scope, bound, formula->variables,
                                         formula->parts, formula->kind == FORMULA_FORALL);
        int_vec_append(&inner, formula->variables);
    }
    condition.parts = arena_new(&conditions->arena, Condition, formula->part_count);
    for (int i = 0; i < formula->part_count; i++)
        condition.parts[i] = prepare(conditions, scope, span_of(&inner), &formula->parts[i]);
    condition.free_variables = find_free_variables(conditions, &condition, bound);
    if (formula->kind != FORMULA_AND && condition.free_variables.count < bound.count)
        add_memo(conditions, &condition);
    return condition;
}

Condition *conditions_prepare(Conditions *conditions, const Scope *scope, Span bound,
                              const Formula *formula)
{
    Condition condition = prepare(conditions, scope, bound, formula);
    return arena_copy(&conditions->arena, &condition, sizeof condition);
}

void conditions_plan_joins(Conditions *conditions)
{
    for (guint i = 0; i < conditions->instances->len; i++) {
        Instances *instances = g_ptr_array_index(conditions->instances, i);
        Query *query = instances->query;
        for (int j = 0; j < query->atoms.count; j++)
            query->atoms.at[j].to = query->atoms.at[j].relation->rows.count;
        join_plan(&instances->join, query, conditions->reachability->model,
                  conditions->draft->meter);
    }
}

/* Grounding */

static inline gboolean ground_literal(Conditions *conditions, const Formula *formula,
                                      IntVec *literals)
{
    Atom atom = formula->atom;
    if (atom.symbol == EQUALITY)
        return (term_object(atom.terms[0], conditions->binding) ==
                term_object(atom.terms[1], conditions->binding)) != formula->negated;
    int row = conditions_find(conditions, atom), first = conditions->first_fact[atom.symbol];
    if (row < 0 || first < 0)
        return (row >= 0) != formula->negated;
    vec_push(literals, literal_of(first + row, formula->negated));
    return TRUE;
}

static gboolean ground_for_all(Conditions *conditions, const Condition *condition, IntVec *literals)
{
    Join *join = &condition->instances->join;
    for (join_start(join); join_next(join, conditions->binding);) {
        if (!conditions_ground(conditions, condition->parts, literals))
            return FALSE;
        meter_foresee(join->meter, literals->count);
    }
    return TRUE;
}

void conditions_ground_disjuncts(Conditions *conditions, const Condition *condition,
                                 Disjuncts *disjuncts)
{
    if (condition->formula->kind == FORMULA_OR) {
        for (int i = 0; i < condition->formula->part_count && !disjuncts->always; i++)
            conditions_ground_disjuncts(conditions, &condition->parts[i], disjuncts);
    } else if (condition->formula->kind == FORMULA_EXISTS) {
        Join *join = &condition->instances->join;
        for (join_start(join); !disjuncts->always && join_next(join, conditions->binding);)
            conditions_ground_disjuncts(conditions, condition->parts, disjuncts);
    } else {
        disjuncts->next.count = 0;
        if (conditions_ground(conditions, condition, &disjuncts->next))
            disjuncts_add_next(disjuncts);
        meter_foresee(conditions->draft->meter, disjuncts->literals.count);
    }
}

static gboolean ground_compound(Conditions *conditions, const Condition *condition,
                                IntVec *literals)
{
    if (condition->formula->kind == FORMULA_FORALL)
        return ground_for_all(conditions, condition, literals);
    Disjuncts *disjuncts = disjunctions_open(&conditions->disjunctions);
    conditions_ground_disjuncts(conditions, condition, disjuncts);
    return disjunctions_close(&conditions->disjunctions, literals);
}

static gboolean ground_remembered(Conditions *conditions, const Condition *condition,
                                  IntVec *literals)
{
    Memo *memo = condition->memo;
    for (int i = 0; i < memo->keys.width; i++)
        conditions->cells[i] = conditions->binding[condition->free_variables.at[i]];
    int key = table_intern(&memo->keys, conditions->cells), start = literals->count;
    if (key < memo->results.count) {
        Span result = memo->results.at[key];
        if (result.count > 0)
            int_vec_append(literals, result);
        return result.count >= 0;
    }
    gboolean possible = ground_compound(conditions, condition, literals);
    Span result = {NULL, possible ? literals->count - start : -1};
    if (result.count > 0)
        result = span_copy(&conditions->arena, (Span){literals->at + start, result.count});
    meter_count(conditions->draft->meter, 0, memo->keys.width + result.count + 1);
    vec_push(&memo->results, result);
    return possible;
}

gboolean conditions_ground(Conditions *conditions, const Condition *condition, IntVec *literals)
{
    const Formula *formula = condition->formula;
    if (formula->kind == FORMULA_LITERAL)
        return ground_literal(conditions, formula, literals);
    if (formula->kind != FORMULA_AND)
        return condition->memo ? ground_remembered(conditions, condition, literals)
                               : ground_compound(conditions, condition, literals);
    for (int i = 0; i < formula->part_count; i++)
        if (!conditions_ground(conditions, &condition->parts[i], literals))
            return FALSE;
    return meter_spend(conditions->draft->meter, 2 * (gint64)formula->part_count);
}
