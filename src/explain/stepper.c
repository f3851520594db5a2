#include "explain/stepper.h"

#include "explain/breakpoint.h"
#include "explain/snapshot.h"

typedef struct {
    guint64 number;
    RepairChoice choice;
} Imposed;

typedef enum { RUNNING, ABANDONING, REPLAYING } Mode;

struct HasseStepper {
    const Model *model;
    const HasseOptions *options;
    HasseLimits *limits;
    HasseStopFunc stop;
    gpointer stop_data;
    GPtrArray *breakpoints;

    Mode mode;
    guint64 next_stop;
    VEC(Imposed) imposed; /* In the order made. */
    int replayed;         /* How many of them this run has made. */

    /* During a stop. */
    const RepairView *view;
    const Breakpoint *hit;
    RepairChoice choice;
};

static RepairChoice own_choice(const RepairView *view)
{
    return (RepairChoice){.resolver = view->taken};
}

static RepairChoice replay(HasseStepper *stepper, const RepairView *view)
{
    if (stepper->replayed < stepper->imposed.count &&
        stepper->imposed.at[stepper->replayed].number == view->number)
        return stepper->imposed.at[stepper->replayed++].choice;
    return own_choice(view);
}

static const Breakpoint *find_hit(const HasseStepper *stepper, const RepairView *view)
{
    for (guint i = 0; i < stepper->breakpoints->len; i++)
        if (breakpoint_hit(stepper->breakpoints->pdata[i], view))
            return stepper->breakpoints->pdata[i];
    return NULL;
}

static void abandon(HasseStepper *stepper)
{
    while (stepper->imposed.count && vec_last(&stepper->imposed).number >= stepper->next_stop)
        stepper->imposed.count--;
    hasse_limits_cancel(stepper->limits);
}

static RepairChoice stop_at(HasseStepper *stepper, const RepairView *view)
{
    stepper->mode = RUNNING;
    stepper->view = view;
    hasse_stepper_move(stepper, 1);
    stepper->stop(stepper, stepper->stop_data);
    if (stepper->mode == ABANDONING)
        abandon(stepper);
    else if (stepper->choice.flaw || stepper->choice.insist)
        vec_push(&stepper->imposed, (Imposed){view->number, stepper->choice});
    return stepper->choice;
}

/* A stop costs time but no work, so the search may be slow to notice a limit. */
static gboolean is_past_a_limit(const HasseStepper *stepper)
{
    Budget budget = budget_start(stepper->limits);
    return !budget_poll(&budget);
}

static RepairChoice before_repair(const RepairView *view, gpointer data)
{
    HasseStepper *stepper = data;
    if (stepper->mode == ABANDONING || is_past_a_limit(stepper))
        return own_choice(view);
    if (stepper->mode == REPLAYING && view->number < stepper->next_stop)
        return replay(stepper, view);
    stepper->hit = find_hit(stepper, view);
    return stepper->hit || view->number >= stepper->next_stop ? stop_at(stepper, view)
                                                              : own_choice(view);
}

static void pass_on_event(const HasseTrace *event, gpointer data)
{
    const HasseStepper *stepper = data;
    if (stepper->mode == RUNNING)
        stepper->options->trace(event, stepper->options->trace_data);
}

static HasseResult *run_once(HasseStepper *stepper, const HassePlan *plan, GError **error)
{
    HasseOptions options = *stepper->options;
    options.threads = 1;
    options.repair_hook = (void (*)(void))before_repair;
    options.repair_hook_data = stepper;
    if (options.trace)
        hasse_options_set_trace(&options, pass_on_event, stepper);
    stepper->replayed = 0;
    return plan ? hasse_relax(plan, &options, stepper->limits, error)
                : hasse_solve(stepper->model, &options, stepper->limits, error);
}

HasseResult *hasse_step_through(const HasseModel *model, const HassePlan *plan,
                                const HasseOptions *options, HasseLimits *limits,
                                HasseStopFunc stop, gpointer data, GError **error)
{
    g_autoptr(HasseLimits) own_limits = limits ? NULL : hasse_limits_new();
    g_autoptr(GPtrArray) breakpoints =
        g_ptr_array_new_with_free_func((GDestroyNotify)breakpoint_free);
    HasseStepper stepper = {.model = model,
                            .options = options_or_defaults(options),
                            .limits = limits ? limits : own_limits,
                            .stop = stop,
                            .stop_data = data,
                            .breakpoints = breakpoints};
    HasseResult *result = run_once(&stepper, plan, error);
    while (result && stepper.mode == ABANDONING) {
        hasse_result_free(result);
        limits_resume(stepper.limits);
        stepper.mode = REPLAYING;
        result = run_once(&stepper, plan, error);
    }
    vec_clear(&stepper.imposed);
    return result;
}

const RepairView *stepper_view(const HasseStepper *stepper)
{
    return stepper->view;
}

guint64 hasse_stepper_position(const HasseStepper *stepper)
{
    return stepper->view->number;
}

void hasse_stepper_move(HasseStepper *stepper, int repairs)
{
    gint64 target = (gint64)stepper->view->number + repairs;
    stepper->next_stop = (guint64)MAX(target, 1);
    stepper->mode = repairs > 0 ? RUNNING : ABANDONING;
    stepper->choice = own_choice(stepper->view);
}

static gboolean can_choose(const RepairView *view, const char *what, int number, int count,
                           GError **error)
{
    if (!view->steerable)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "a guide dictates this repair; only the engine pop lets you choose");
    else if (number < 1 || number > count)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "there is no %s %d", what, number);
    return view->steerable && number >= 1 && number <= count;
}

gboolean hasse_stepper_choose_flaw(HasseStepper *stepper, int number, GError **error)
{
    if (!can_choose(stepper->view, "flaw", number, stepper->view->flaw_count, error))
        return FALSE;
    if (number == 1) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "flaw 1 is the one picked already");
        return FALSE;
    }
    hasse_stepper_move(stepper, 1);
    stepper->next_stop = stepper->view->number;
    stepper->choice.flaw = number - 1;
    return TRUE;
}

gboolean hasse_stepper_choose_resolver(HasseStepper *stepper, int number, GError **error)
{
    if (!can_choose(stepper->view, "resolver", number, stepper->view->resolver_count, error))
        return FALSE;
    hasse_stepper_move(stepper, 1);
    stepper->choice = (RepairChoice){.resolver = number - 1, .insist = TRUE};
    return TRUE;
}

gboolean hasse_stepper_break(HasseStepper *stepper, const char *pattern, GError **error)
{
    if (!pattern) {
        stepper->hit = NULL;
        g_ptr_array_set_size(stepper->breakpoints, 0);
        return TRUE;
    }
    Breakpoint *breakpoint = breakpoint_parse(stepper->model, pattern, error);
    if (breakpoint)
        g_ptr_array_add(stepper->breakpoints, breakpoint);
    return breakpoint != NULL;
}

GStrv hasse_stepper_names(const HasseStepper *stepper)
{
    const Model *model = stepper->model;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; i < model->schemas.count; i++)
        g_strv_builder_add(names, model->schemas.at[i].name.key);
    for (int i = EQUALITY + 1; i < model->predicates.count; i++)
        g_strv_builder_add(names, model->predicates.at[i].name.key);
    for (int i = 0; i < model->objects.count; i++)
        g_strv_builder_add(names, model->objects.at[i].name.key);
    return g_strv_builder_end(names);
}

static void list_breakpoints(GString *text, const GPtrArray *breakpoints)
{
    g_string_append(text, breakpoints->len ? "Breakpoints:" : "There are no breakpoints.");
    for (guint i = 0; i < breakpoints->len; i++)
        g_string_append_printf(text, " %s", ((const Breakpoint *)breakpoints->pdata[i])->text);
    g_string_append_c(text, '\n');
}

char *hasse_stepper_describe(const HasseStepper *stepper, HasseView view)
{
    static void (*const writers[])(GString *, const RepairView *) = {
        [HASSE_VIEW_REPAIR] = snapshot_repair,       [HASSE_VIEW_FLAWS] = snapshot_flaws,
        [HASSE_VIEW_RESOLVERS] = snapshot_resolvers, [HASSE_VIEW_PLAN] = snapshot_plan,
        [HASSE_VIEW_LINKS] = snapshot_links,
    };
    GString *text = g_string_new(NULL);
    if (view == HASSE_VIEW_REPAIR && stepper->hit)
        g_string_append_printf(text, "Breakpoint %s\n", stepper->hit->text);
    if (view == HASSE_VIEW_BREAKPOINTS)
        list_breakpoints(text, stepper->breakpoints);
    else
        writers[view](text, stepper->view);
    return g_string_free(text, FALSE);
}
