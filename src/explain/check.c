/* Checks a model: its sizes, and the mistakes that show only when it is grounded. */
#include "explain/no_plan/attempts.h"
#include "explain/no_plan/root_cause.h"
#include "pddl/diagnostics.h"
#include "pddl/lint.h"

enum { QUERY_WORK = 10 * WORK_PER_MILLISECOND, CHECK_WORK = 1000 * WORK_PER_MILLISECOND };

typedef struct {
    const Model *model;
    Prospects *prospects;
    HasseDiagnostics *diagnostics;
    gint64 deadline; /* In work. Past it, warnings give no reasons. */
} Check;

/* The instance of a schema that comes nearest to running. */
typedef struct {
    const Schema *schema;
    gboolean found;
    const Formula *blocked;
    IntVec binding, obstacles;
} Nearest;

static void nearest_clear(Nearest *nearest)
{
    vec_clear(&nearest->binding);
    vec_clear(&nearest->obstacles);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Nearest, nearest_clear)

static int keep_nearest(const Attempt *attempt, gpointer data)
{
    Nearest *nearest = data;
    nearest->found = TRUE;
    nearest->blocked = attempt->blocked;
    int_vec_assign(&nearest->binding, (Span){attempt->binding, nearest->schema->scope.count});
    int_vec_assign(&nearest->obstacles, attempt->obstacles);
    return attempt->weight - 1;
}

/* FALSE if the work runs out, so that a nearer instance may have been missed. */
static gboolean find_nearest(const Check *check, int schema, const Formula *formula,
                             Nearest *nearest)
{
    nearest->schema = &check->model->schemas.at[schema];
    prospects_allow(check->prospects,
                    MIN(QUERY_WORK, check->deadline - check->prospects->budget->work));
    return attempts_to_run(
        (AttemptSearch){check->prospects, HOPELESS_WEIGHT, keep_nearest, nearest}, schema, formula);
}

static void note_causes(const Check *check, Position position, Literal obstacle)
{
    if (check->prospects->budget->work > check->deadline)
        return;
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
    root_cause_tell(check->prospects, root_cause_trace(check->prospects, obstacle), WORDING_PDDL,
                    sentences);
    for (guint i = 0; i < sentences->len; i++)
        diagnostics_note(check->diagnostics, position, "%s", (char *)sentences->pdata[i]);
}

/* Actions that can never run */

static gboolean blame_empty_type(const Check *check, const Schema *schema)
{
    for (int i = 0; i < schema->scope.parameter_count; i++) {
        const Variable *parameter = &schema->scope.variables[i];
        const Type *type = &check->model->types.at[parameter->type];
        if (type->objects.count)
            continue;
        diagnostics_warn(check->diagnostics, parameter->name.position,
                         "action '%s' can never run: there is no object of type %s",
                         schema->name.spelling, type->name.spelling);
        return TRUE;
    }
    return FALSE;
}

static void blame(const Check *check, const Nearest *nearest, const char *when)
{
    const Formula *blocked = nearest->blocked;
    g_autofree char *words =
        model_describe_formula(check->model, &nearest->schema->scope, blocked, NULL);
    diagnostics_warn(check->diagnostics, blocked->position,
                     "action '%s' can never run: its precondition %s never holds%s",
                     nearest->schema->name.spelling, words, when);
}

/* Blames the first conjunct that fails for all arguments, whatever the others do. */
static gboolean blame_conjunct(const Check *check, int schema, const Formula *formula)
{
    if (formula->kind == FORMULA_AND) {
        for (int i = 0; i < formula->part_count; i++)
            if (blame_conjunct(check, schema, &formula->parts[i]))
                return TRUE;
        return FALSE;
    }
    g_auto(Nearest) nearest = {0};
    if (!find_nearest(check, schema, formula, &nearest) || !nearest.blocked)
        return FALSE;
    blame(check, &nearest, "");
    return TRUE;
}

static gboolean blame_combination(const Check *check, int schema)
{
    g_auto(Nearest) nearest = {0};
    const Schema *action = &check->model->schemas.at[schema];
    gboolean complete = find_nearest(check, schema, &action->precondition, &nearest);
    double cost;
    if (!nearest.found || (nearest.blocked && !complete))
        return FALSE;
    g_autofree char *step =
        model_describe_step(check->model, schema, nearest.binding.at, WORDING_PDDL);
    if (nearest.blocked)
        blame(check, &nearest, " together with the others");
    else if (!model_step_cost(check->model, schema, nearest.binding.at, &cost))
        diagnostics_warn(check->diagnostics, action->name.position,
                         "action '%s' can never run: :init gives no value for its cost, as in %s",
                         action->name.spelling, step);
    else
        diagnostics_warn(check->diagnostics, action->precondition.position,
                         "action '%s' can never run: its preconditions contradict each other",
                         action->name.spelling);
    if (nearest.obstacles.count) {
        g_autofree char *fact =
            obstacle_describe(check->prospects, nearest.obstacles.at[0], WORDING_PDDL);
        diagnostics_note(check->diagnostics, (Position){0}, "%s comes nearest, but needs %s", step,
                         fact);
    }
    return TRUE;
}

static void warn_of_dead_action(const Check *check, int number)
{
    const Schema *schema = &check->model->schemas.at[number];
    if (!blame_empty_type(check, schema) && !blame_conjunct(check, number, &schema->precondition) &&
        !blame_combination(check, number))
        diagnostics_warn(check->diagnostics, schema->name.position,
                         "action '%s' can never run: its precondition never holds",
                         schema->name.spelling);
}

static void warn_of_dead_actions(const Check *check, const Task *task)
{
    g_autofree Word *alive = bitset_new(check->model->schemas.count);
    for (int action = 0; action < task->action_count; action++)
        bitset_add(alive, task->actions[action].schema);
    for (int schema = 0; schema < check->model->schemas.count; schema++)
        if (!bitset_has(alive, schema))
            warn_of_dead_action(check, schema);
}

/* Goals that can never hold. Returns how many it finds. */
static int warn_of_goals(const Check *check, const Formula *goal, int *binding)
{
    int count = 0;
    if (goal->kind == FORMULA_AND) {
        for (int i = 0; i < goal->part_count; i++)
            count += warn_of_goals(check, &goal->parts[i], binding);
        return count;
    }
    const Scope *scope = &check->model->goal_scope;
    g_auto(IntVec) obstacles = {0};
    prospects_allow(check->prospects, QUERY_WORK);
    if (!prospects_weigh(check->prospects, scope, goal, binding, &obstacles) ||
        !prospects_spend(check->prospects, 1))
        return 0;
    g_autofree char *words = model_describe_formula(check->model, scope, goal, NULL);
    diagnostics_warn(check->diagnostics, goal->position, "the goal %s can never be reached", words);
    if (obstacles.count && goal->kind != FORMULA_LITERAL) {
        g_autofree char *fact = obstacle_describe(check->prospects, obstacles.at[0], WORDING_PDDL);
        diagnostics_note(check->diagnostics, (Position){0}, "The nearest way to it needs %s.",
                         fact);
    }
    if (obstacles.count)
        note_causes(check, (Position){0}, obstacles.at[0]);
    return 1;
}

static void warn_of_task(const Task *task, HasseDiagnostics *diagnostics, Budget *budget)
{
    const Model *model = task->model;
    g_autoptr(Prospects) prospects = prospects_new(task, budget);
    g_autofree int *binding = g_new0(int, (gsize)model->goal_scope.count + 1);
    Check check = {model, prospects, diagnostics, budget->work + CHECK_WORK};
    warn_of_dead_actions(&check, task);
    check.deadline = budget->work + CHECK_WORK;
    if (task->impossible_goal && !warn_of_goals(&check, &model->goal, binding))
        diagnostics_warn(diagnostics, model->goal.position, "the goal %s can never be reached",
                         task->impossible_goal);
}

/* Neither `object` nor any `either`. */
static int count_declared_types(const Model *model)
{
    int count = 0;
    for (int type = 1; type < model->types.count; type++)
        count += model->types.at[type].name.key[0] != '(';
    return count;
}

gboolean hasse_model_check(const HasseModel *model, HasseLimits *limits,
                           HasseDiagnostics *diagnostics, HasseSizes *sizes, GError **error)
{
    /* Equality is built in. */
    *sizes = (HasseSizes){count_declared_types(model),
                          model->predicates.count - 1,
                          model->schemas.count,
                          model->objects.count,
                          -1,
                          -1};
    model_lint(model, diagnostics);
    if (!hasse_model_has_problem(model))
        return TRUE;
    Budget budget = budget_start(limits);
    g_autoptr(Task) task = task_ground(model, GROUND_AS_WRITTEN, &budget, error);
    if (!task)
        return FALSE;
    sizes->ground_actions = task->action_count;
    sizes->ground_facts = 0;
    for (int fact = 0; fact < task->fact_count; fact++)
        sizes->ground_facts += !task_is_internal(task, fact);
    budget_enter(&budget, "checking");
    if (diagnostics)
        warn_of_task(task, diagnostics, &budget);
    return !budget.stopped || budget_fail(&budget, error);
}
