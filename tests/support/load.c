#include "support/load.h"

static Model *load_sources(const HasseSource *sources, int count)
{
    g_autoptr(GError) error = NULL;
    Model *model = hasse_model_read(sources, count, NULL, NULL, &error);
    if (!model)
        g_error("%s\n%s", error->message, sources->text ? sources->text : "");
    return model;
}

Model *load_text(const char *text)
{
    return load_sources(&(HasseSource){"test.pddl", text, strlen(text)}, 1);
}

Model *load_folder(const char *folder)
{
    g_autofree char *domain = g_test_build_filename(G_TEST_DIST, folder, "domain.pddl", NULL);
    g_autofree char *problem = g_test_build_filename(G_TEST_DIST, folder, "problem.pddl", NULL);
    return load_sources((HasseSource[]){{.name = domain}, {.name = problem}}, 2);
}

Task *load_task(const Model *model, Grounding grounding)
{
    g_autoptr(GError) error = NULL;
    Budget budget = budget_start(NULL);
    Task *task = task_ground(model, grounding, &budget, &error);
    g_assert_no_error(error);
    return task;
}

static int find(const Task *task, int count, char *(*describe)(const Task *, int, Wording),
                const char *text)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *words = describe(task, i, WORDING_CANONICAL);
        if (g_str_equal(words, text))
            return i;
    }
    return -1;
}

int find_action(const Task *task, const char *text)
{
    return find(task, task->action_count, task_describe_action, text);
}

Literal find_literal(const Task *task, const char *text)
{
    return find(task, 2 * task->fact_count, task_describe_literal, text);
}
