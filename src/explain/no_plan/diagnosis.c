#include "explain/no_plan/diagnosis.h"

#include "explain/no_plan/conflict.h"

static void trace_goal(Diagnosis *diagnosis, Effort *effort)
{
    const Model *model = diagnosis->model;
    g_autofree int *binding = g_new0(int, (gsize)model->goal_scope.count + 1);
    g_auto(IntVec) obstacles = {0};
    prospects_allow(diagnosis->prospects, effort_left(effort) / 2);
    int weight = prospects_weigh(diagnosis->prospects, &model->goal_scope, &model->goal, binding,
                                 &obstacles);
    if (!weight || !obstacles.count)
        return;
    diagnosis->chain = root_cause_trace(diagnosis->prospects, obstacles.at[0]);
    int_vec_sort_unique(&obstacles);
    diagnosis->obstacle_count = obstacles.count;
}

static gboolean is_suspect(const Task *task, Literal goal, const GPtrArray *suspects)
{
    if (!suspects || !suspects->len)
        return TRUE;
    g_autofree char *words = task_describe_literal(task, goal, WORDING_PDDL);
    return g_ptr_array_find_with_equal_func((GPtrArray *)suspects, words, g_str_equal, NULL);
}

static void find_conflict(Diagnosis *diagnosis, const GPtrArray *suspects, Effort *effort)
{
    Task *task = diagnosis->relevant =
        task_ground_within(diagnosis->model, GROUND_RELEVANT, effort_left(effort), effort->budget);
    if (!task || task->impossible_goal)
        return;
    FOR_EACH (goal, task->goal)
        if (is_suspect(task, goal, suspects))
            vec_push(&diagnosis->conflict, goal);
    Effort half = {effort->budget, effort->budget->work + effort_left(effort) / 2};
    diagnosis->minimal = conflict_minimise(task, &diagnosis->conflict, &half);
}

Diagnosis *diagnosis_new(const Model *model, const GPtrArray *suspects, Effort *effort)
{
    Task *task = task_ground_within(model, GROUND_AS_WRITTEN, effort_left(effort), effort->budget);
    if (!task)
        return NULL;
    Diagnosis *diagnosis = g_new0(Diagnosis, 1);
    diagnosis->model = model;
    diagnosis->task = task;
    diagnosis->prospects = prospects_new(task, effort->budget);
    if (task->impossible_goal)
        trace_goal(diagnosis, effort);
    else
        find_conflict(diagnosis, suspects, effort);
    return diagnosis;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    if (!diagnosis)
        return;
    prospects_free(diagnosis->prospects);
    task_free(diagnosis->task);
    task_free(diagnosis->relevant);
    vec_clear(&diagnosis->conflict);
    g_free(diagnosis);
}
