/* The layout of pictures, on random plans: nothing overlaps, and every arrow joins its two boxes.
 */
#include "base/options.h"
#include "format/diagram.h"
#include "support/load.h"

#include <math.h>

static const char jobs[] = "(define (domain jobs) (:requirements :typing) (:types crew job)"
                           " (:predicates (done ?j - job))"
                           " (:action do :parameters (?c - crew ?j - job) :effect (done ?j)))"
                           "(define (problem work) (:domain jobs) (:objects a b c - crew"
                           " x a-job-with-quite-a-long-name - job) (:init) (:goal (done x)))";

typedef struct {
    Point low, high;
} Rectangle;
typedef VEC(Rectangle) RectangleVec;

static void add_random_link(Plan *plan, GRand *random, int from, int to)
{
    int job = model_find_object(plan->model, "x") + g_rand_int_range(random, 0, 2);
    Atom fact = {model_find_predicate(plan->model, "done"), &job};
    plan_add_link(plan, (PlanLink){.from = from, .to = to, .atom = fact});
    if (from > 0 && to <= plan->steps.count)
        vec_push(&plan->orderings, (PlanOrdering){from, to});
}

/* Each step takes links from up to three of the `reach` steps before it. */
static Plan *random_plan(const Model *model, guint32 seed, int count, int reach)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Plan *plan = plan_new(model);
    for (int step = 1; step <= count; step++) {
        int arguments[] = {model_find_object(model, "a") + g_rand_int_range(random, 0, 3),
                           model_find_object(model, "x") + g_rand_int_range(random, 0, 2)};
        plan_add_step(plan, 0, arguments);
    }
    for (int step = 1; step <= count; step++) {
        for (int links = g_rand_int_range(random, 1, 4); links > 0; links--)
            add_random_link(plan, random, g_rand_int_range(random, MAX(0, step - reach), step),
                            step);
        if (g_rand_int_range(random, 0, 4) == 0)
            add_random_link(plan, random, step, count + 1);
    }
    g_assert_true(plan_seal(plan));
    return plan;
}

/* A little smaller than it is, so that touching is not overlapping. */
static Rectangle rectangle(Point centre, Point size)
{
    return (Rectangle){{centre.x - size.x / 2 + 0.1, centre.y - size.y / 2 + 0.1},
                       {centre.x + size.x / 2 - 0.1, centre.y + size.y / 2 - 0.1}};
}

static gboolean overlap(Rectangle a, Rectangle b)
{
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

/* A cubic curve stays within the bounds of its four points. */
static Rectangle bounds_of_curve(const Point *points)
{
    Rectangle bounds = {points[0], points[0]};
    for (int i = 1; i < 4; i++) {
        bounds.low = (Point){fmin(bounds.low.x, points[i].x), fmin(bounds.low.y, points[i].y)};
        bounds.high = (Point){fmax(bounds.high.x, points[i].x), fmax(bounds.high.y, points[i].y)};
    }
    return bounds;
}

static void check_arrow(const Layout *layout, int index, const RectangleVec *taken)
{
    const Arrow *arrow = &layout->arrows.at[index];
    g_assert_true(overlap(taken->at[arrow->from], rectangle(arrow->path.at[0], (Point){1, 1})));
    g_assert_true(overlap(taken->at[arrow->to], rectangle(arrow->tip, (Point){1, 6})));
    g_assert_cmpint(arrow->path.count % 3, ==, 1);
    for (int i = 0; i + 3 < arrow->path.count; i += 3) {
        Rectangle bounds = bounds_of_curve(&arrow->path.at[i]);
        for (int j = 0; j < taken->count; j++)
            if (j != layout->boxes.count + index && taken->at[j].low.x < taken->at[j].high.x)
                g_assert_false(overlap(bounds, taken->at[j]));
    }
}

static void check_layout(const Layout *layout)
{
    RectangleVec taken = {0};
    for (int i = 0; i < layout->boxes.count; i++)
        vec_push(&taken, rectangle(layout->boxes.at[i].centre, layout->boxes.at[i].size));
    for (int i = 0; i < layout->arrows.count; i++)
        vec_push(&taken,
                 rectangle(layout->arrows.at[i].label_centre, layout->arrows.at[i].label_size));
    for (int i = 0; i < taken.count; i++)
        for (int j = 0; j < i; j++)
            g_assert_false(overlap(taken.at[i], taken.at[j]));
    for (int i = 0; i < layout->arrows.count; i++)
        check_arrow(layout, i, &taken);
    for (int i = 1; layout->lane_count > 1 && i + 1 < layout->boxes.count; i++) {
        g_assert_cmpfloat(taken.at[i].low.x, >, layout->borders.at[layout->boxes.at[i].lane]);
        g_assert_cmpfloat(taken.at[i].high.x, <, layout->borders.at[layout->boxes.at[i].lane + 1]);
    }
    vec_clear(&taken);
}

/* Returns the drawing's length. */
static double check_drawing(const Plan *plan, const HasseOptions *options, gboolean may_fold)
{
    g_autoptr(Rationale) rationale = rationale_new(plan);
    g_autoptr(Diagram) diagram = diagram_new(rationale, options, NULL);
    Budget budget = budget_start(NULL);
    diagram->layout.may_fold = may_fold;
    g_assert_true(layout_run(&diagram->layout, &budget));
    check_layout(&diagram->layout);
    return diagram->layout.length;
}

static void test_nothing_overlaps(void)
{
    g_autoptr(HasseModel) model = load_text(jobs);
    for (int seed = 0; seed < 160; seed++) {
        g_autoptr(HassePlan) plan = random_plan(model, (guint32)seed, seed / 2, 2 + seed * 7 % 40);
        char crew[] = "crew", right[] = "right";
        HasseOptions options = {.all_links = seed % 2,
                                .lanes = seed % 3 ? NULL : crew,
                                .direction = seed % 5 ? NULL : right};
        check_drawing(plan, &options, FALSE);
    }
}

static void test_long_drawing_folds(void)
{
    g_autoptr(HasseModel) model = load_text(jobs);
    g_autoptr(HassePlan) plan = random_plan(model, 1, 300, 3);
    const HasseOptions *options = options_or_defaults(NULL);
    g_assert_cmpfloat(check_drawing(plan, options, TRUE), <,
                      check_drawing(plan, options, FALSE) / 2);
}

static void test_two_thousand_steps(void)
{
    g_autoptr(HasseModel) model = load_text(jobs);
    for (int reach = 1; reach <= 2000; reach *= 2000) {
        g_autoptr(HassePlan) plan = random_plan(model, 1, 2000, reach);
        g_autoptr(GBytes) svg = hasse_plan_render(plan, HASSE_FORMAT_SVG, NULL, NULL, NULL);
        gsize size = 0;
        const char *text = g_bytes_get_data(svg, &size);
        g_assert_nonnull(g_strstr_len(text, (gssize)size, "id=\"s2000\""));
    }
}

static void test_limits_stop_drawing(void)
{
    g_autoptr(HasseModel) model = load_text(jobs);
    g_autoptr(HassePlan) plan = random_plan(model, 1, 300, 30);
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    g_autoptr(GError) error = NULL;
    hasse_limits_cancel(limits);
    g_assert_null(hasse_plan_render(plan, HASSE_FORMAT_PNG, NULL, limits, &error));
    g_assert_error(error, HASSE_ERROR, HASSE_ERROR_LIMIT);
    g_autoptr(GBytes) text = hasse_plan_render(plan, HASSE_FORMAT_TEXT, NULL, limits, NULL);
    g_assert_nonnull(text);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/drawing/nothing-overlaps", test_nothing_overlaps);
    g_test_add_func("/drawing/long-drawing-folds", test_long_drawing_folds);
    g_test_add_func("/drawing/two-thousand-steps", test_two_thousand_steps);
    g_test_add_func("/drawing/limits-stop-drawing", test_limits_stop_drawing);
    return g_test_run();
}
