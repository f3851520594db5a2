#include "support/brute_force.h"

#include <math.h>

enum { MAX_VARIABLES = 128 };

/* A state has one byte for each atom over all objects. */
typedef guint8 *Truths;

static int atom_number(const StateSpace *space, Atom atom, const int *binding)
{
    int number = 0;
    for (int i = 0; i < space->model->predicates.at[atom.symbol].arity; i++)
        number = number * space->model->objects.count + term_object(atom.terms[i], binding);
    return space->first_atom[atom.symbol] + number;
}

static gsize atom_count(const StateSpace *space)
{
    return (gsize)space->first_atom[space->model->predicates.count];
}

/* Gives the variables their `index`-th assignment. FALSE past the last. */
static gboolean assign(const Model *model, const Scope *scope, Span variables, int index,
                       int *binding)
{
    g_assert_true(scope->count <= MAX_VARIABLES);
    FOR_EACH (variable, variables) {
        Span objects = model->types.at[scope->variables[variable].type].objects;
        if (!objects.count)
            return FALSE;
        binding[variable] = objects.at[index % objects.count];
        index /= objects.count;
    }
    return index == 0;
}

static gboolean assign_parameters(const Model *model, const Scope *scope, int index, int *binding)
{
    int parameters[MAX_VARIABLES];
    for (int i = 0; i < scope->parameter_count; i++)
        parameters[i] = i;
    return assign(model, scope, (Span){parameters, scope->parameter_count}, index, binding);
}

static gboolean holds(const StateSpace *space, const guint8 *state, const Scope *scope,
                      const Formula *formula, int *binding)
{
    if (formula->kind == FORMULA_LITERAL)
        return state[atom_number(space, formula->atom, binding)] != formula->negated;
    gboolean any = formula->kind == FORMULA_OR || formula->kind == FORMULA_EXISTS;
    for (int i = 0; assign(space->model, scope, formula->variables, i, binding); i++)
        for (int part = 0; part < formula->part_count; part++)
            if (holds(space, state, scope, &formula->parts[part], binding) == any)
                return any;
    return !any;
}

static gboolean apply_axiom(const StateSpace *space, Truths state, const Axiom *axiom)
{
    gboolean changed = FALSE;
    int binding[MAX_VARIABLES];
    for (int i = 0; assign_parameters(space->model, &axiom->scope, i, binding); i++) {
        int head = atom_number(space, (Atom){axiom->predicate, binding}, binding);
        if (!state[head] && holds(space, state, &axiom->scope, &axiom->body, binding))
            changed = state[head] = TRUE;
    }
    return changed;
}

static gboolean apply_stratum(const StateSpace *space, Truths state, int stratum)
{
    const Model *model = space->model;
    gboolean changed = FALSE;
    for (int i = 0; i < model->axioms.count; i++)
        if (model->predicates.at[model->axioms.at[i].predicate].stratum == stratum)
            changed |= apply_axiom(space, state, &model->axioms.at[i]);
    return changed;
}

static void derive(const StateSpace *space, Truths state)
{
    int highest = -1;
    for (int i = 0; i < space->model->predicates.count; i++) {
        if (!space->model->predicates.at[i].derived)
            continue;
        highest = MAX(highest, space->model->predicates.at[i].stratum);
        memset(state + space->first_atom[i], 0, space->first_atom[i + 1] - space->first_atom[i]);
    }
    for (int stratum = 0; stratum <= highest;)
        stratum += !apply_stratum(space, state, stratum);
}

static void make_changes(const StateSpace *space, const guint8 *state, const Schema *schema,
                         int *binding, gboolean adds, Truths next)
{
    for (int e = 0; e < schema->effect_count; e++) {
        const SchemaEffect *effect = &schema->effects[e];
        for (int i = 0; assign(space->model, &schema->scope, effect->variables, i, binding); i++) {
            if (!holds(space, state, &schema->scope, &effect->condition, binding))
                continue;
            for (int c = 0; c < effect->change_count; c++)
                if (effect->changes[c].negated != adds)
                    next[atom_number(space, effect->changes[c].atom, binding)] = (guint8)adds;
        }
    }
}

static const guint8 *truths_of(const StateSpace *space, int state)
{
    return g_bytes_get_data(g_ptr_array_index(space->states, state), NULL);
}

/* NULL if the step cannot run. */
static Truths successor(const StateSpace *space, int state, PlanStep step)
{
    const Schema *schema = &space->model->schemas.at[step.schema];
    const guint8 *before = truths_of(space, state);
    int binding[MAX_VARIABLES];
    double cost;
    for (int i = 0; i < schema->scope.parameter_count; i++)
        binding[i] = step.arguments[i];
    if (!holds(space, before, &schema->scope, &schema->precondition, binding) ||
        !model_step_cost(space->model, step.schema, step.arguments, &cost))
        return NULL;
    Truths next = g_memdup2(before, atom_count(space));
    make_changes(space, before, schema, binding, FALSE, next);
    make_changes(space, before, schema, binding, TRUE, next);
    derive(space, next);
    return next;
}

/* Takes `truths`. */
static int number_state(const StateSpace *space, Truths truths)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(truths, atom_count(space));
    gpointer number = NULL;
    if (g_hash_table_lookup_extended(space->numbers, bytes, NULL, &number))
        return GPOINTER_TO_INT(number);
    g_hash_table_insert(space->numbers, bytes, GUINT_TO_POINTER(space->states->len));
    g_ptr_array_add(space->states, g_bytes_ref(bytes));
    return (int)space->states->len - 1;
}

static void number_atoms(StateSpace *space)
{
    const Model *model = space->model;
    space->first_atom = arena_new(&space->arena, int, model->predicates.count + 1);
    for (int i = 0; i < model->predicates.count; i++)
        space->first_atom[i + 1] =
            space->first_atom[i] + (int)pow(model->objects.count, model->predicates.at[i].arity);
    space->first_atom[model->predicates.count]++;
}

static void list_steps(StateSpace *space)
{
    int binding[MAX_VARIABLES];
    for (int schema = 0; schema < space->model->schemas.count; schema++) {
        const Scope *scope = &space->model->schemas.at[schema].scope;
        for (int i = 0; assign_parameters(space->model, scope, i, binding); i++)
            vec_push(
                &space->steps,
                (PlanStep){schema,
                           span_copy(&space->arena, (Span){binding, scope->parameter_count}).at});
    }
}

static void add_initial_state(StateSpace *space)
{
    Truths state = g_malloc0(atom_count(space));
    for (int object = 0; object < space->model->objects.count; object++)
        state[atom_number(space, (Atom){EQUALITY, (int[]){object, object}}, &object)] = TRUE;
    for (int i = 0; i < space->model->init.count; i++)
        state[atom_number(space, space->model->init.at[i], &i)] = TRUE;
    derive(space, state);
    number_state(space, state);
}

static void expand(StateSpace *space, int state)
{
    for (int step = 0; step < space->steps.count; step++) {
        Truths next = successor(space, state, space->steps.at[step]);
        if (next)
            vec_push(&space->transitions, (Transition){state, number_state(space, next), step});
    }
}

static gboolean lower_distances(StateSpace *space, Transition transition)
{
    PlanStep step = space->steps.at[transition.step];
    double cost = 0;
    int *steps = space->steps_to_goal;
    if (steps[transition.to] < 0 ||
        !model_step_cost(space->model, step.schema, step.arguments, &cost))
        return FALSE;
    cost += space->cost_to_goal[transition.to];
    gboolean shorter =
        steps[transition.from] < 0 || steps[transition.to] + 1 < steps[transition.from];
    gboolean cheaper = cost < space->cost_to_goal[transition.from];
    if (shorter)
        steps[transition.from] = steps[transition.to] + 1;
    if (cheaper)
        space->cost_to_goal[transition.from] = cost;
    return shorter || cheaper;
}

static void measure_distances(StateSpace *space)
{
    const Model *model = space->model;
    space->steps_to_goal = arena_new(&space->arena, int, space->state_count);
    space->cost_to_goal = arena_new(&space->arena, double, space->state_count);
    for (int state = 0, binding[MAX_VARIABLES]; state < space->state_count; state++) {
        gboolean goal =
            holds(space, truths_of(space, state), &model->goal_scope, &model->goal, binding);
        space->steps_to_goal[state] = goal ? 0 : -1;
        space->cost_to_goal[state] = goal ? 0 : INFINITY;
    }
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        for (int i = space->transitions.count - 1; i >= 0; i--)
            changed |= lower_distances(space, space->transitions.at[i]);
    }
    space->fewest_steps = space->steps_to_goal[0];
    space->least_cost = space->cost_to_goal[0];
    space->solvable = space->fewest_steps >= 0;
}

StateSpace *state_space_new_bounded(const Model *model, int max_states)
{
    g_autoptr(StateSpace) space = g_new0(StateSpace, 1);
    space->model = model;
    space->states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    space->numbers = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    number_atoms(space);
    list_steps(space);
    add_initial_state(space);
    while (space->state_count < (int)space->states->len) {
        if ((int)space->states->len > max_states)
            return NULL;
        expand(space, space->state_count++);
    }
    measure_distances(space);
    return g_steal_pointer(&space);
}

StateSpace *state_space_new(const Model *model)
{
    return state_space_new_bounded(model, G_MAXINT);
}

void state_space_free(StateSpace *space)
{
    if (!space)
        return;
    g_hash_table_unref(space->numbers);
    g_ptr_array_unref(space->states);
    vec_clear(&space->steps);
    vec_clear(&space->transitions);
    arena_clear(&space->arena);
    g_free(space);
}

gboolean state_space_holds(const StateSpace *space, int state, Atom atom)
{
    return truths_of(space, state)[atom_number(space, atom, &state)];
}

int state_space_apply(const StateSpace *space, int state, int schema, const int *arguments)
{
    Truths next = successor(space, state, (PlanStep){schema, arguments});
    return next ? number_state(space, next) : -1;
}

Word *state_space_project(const StateSpace *space, int state, const Task *task)
{
    Word *facts = bitset_new(task->fact_count);
    for (int fact = 0; fact < task->fact_count; fact++)
        if (!task_is_internal(task, fact) && state_space_holds(space, state, task->facts[fact]))
            bitset_add(facts, fact);
    return facts;
}

gboolean state_space_accepts_sequence(const StateSpace *space, const Task *task, Span actions)
{
    int state = 0;
    FOR_EACH (action, actions)
        if (state >= 0)
            state = state_space_apply(space, state, task->actions[action].schema,
                                      task->actions[action].arguments);
    return state >= 0 && space->steps_to_goal[state] == 0;
}

static gboolean is_ready(const Plan *plan, const char *done, int step)
{
    for (int i = 0; i < plan->orderings.count; i++)
        if (plan->orderings.at[i].after == step && done[plan->orderings.at[i].before - 1] == '0')
            return FALSE;
    return done[step - 1] == '0';
}

/* `done` has a '1' for each step that has run; `seen` has the positions already found good. */
static gboolean accepts_rest(const StateSpace *space, const Plan *plan, char *done, int state,
                             GHashTable *seen)
{
    if (state < 0 || !strchr(done, '0'))
        return state >= 0 && space->steps_to_goal[state] == 0;
    if (!g_hash_table_add(seen, g_strdup_printf("%s %d", done, state)))
        return TRUE;
    int ready = 0;
    for (int step = 1; step <= plan->steps.count; step++) {
        if (!is_ready(plan, done, step))
            continue;
        ready++;
        const PlanStep *next = plan_step(plan, step);
        done[step - 1] = '1';
        if (!accepts_rest(space, plan, done,
                          state_space_apply(space, state, next->schema, next->arguments), seen))
            return FALSE;
        done[step - 1] = '0';
    }
    return ready > 0;
}

gboolean state_space_accepts_plan(const StateSpace *space, const Plan *plan)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *done = g_strnfill((gsize)plan->steps.count, '0');
    return accepts_rest(space, plan, done, 0, seen);
}
