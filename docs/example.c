/* Plans for a task, then carries the plan out in waves of steps that may run side by side.
 *
 *     cc example.c -o example $(pkg-config --cflags --libs hasse)
 *     ./example domain.pddl problem.pddl
 */
#include <hasse.h>
#include <stdio.h>

static void print_step(const HassePlan *plan, int wave, int step)
{
    printf("wave %d: %s", wave, hasse_plan_step_action(plan, step));
    for (int i = 0; hasse_plan_step_argument(plan, step, i); i++)
        printf(" %s", hasse_plan_step_argument(plan, step, i));
    printf("\n");
}

static void execute(const HassePlan *plan)
{
    int count = hasse_plan_step_count(plan);
    g_autofree gboolean *done = g_new0(gboolean, count + 1);
    done[0] = TRUE; /* Start */
    for (int wave = 1; wave <= hasse_plan_depth(plan); wave++) {
        g_autofree gboolean *done_before = g_memdup2(done, sizeof *done * (count + 1));
        for (int step = 1; step <= count; step++) {
            if (!done[step] && hasse_plan_step_ready(plan, step, done_before)) {
                print_step(plan, wave, step);
                done[step] = TRUE;
            }
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    g_autoptr(GError) error = NULL;
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    hasse_limits_set_time(limits, 60);

    const HasseSource files[] = {{.name = argv[1]}, {.name = argv[2]}};
    g_autoptr(HasseModel) model = hasse_model_read(files, 2, limits, NULL, &error);
    g_autoptr(HasseResult) result = model ? hasse_solve(model, NULL, limits, &error) : NULL;
    if (!result || hasse_result_status(result) != HASSE_SOLVED) {
        fprintf(stderr, "%s\n", result ? hasse_result_reason(result) : error->message);
        return 1;
    }
    execute(hasse_result_plan(result));
    return 0;
}
