/* One valid order, as VAL and other tools read it. */
#include "explain/phrases.h"
#include "format/writers.h"

GBytes *write_sequence(const Plan *plan)
{
    GString *out = g_string_new(NULL);
    if (plan->model->relaxation) {
        say_relaxation(g_string_append(out, "; "), plan->model);
        g_string_append_c(out, '\n');
    }
    FOR_EACH (step, plan->order) {
        g_autofree char *text = plan_describe_step(plan, step, WORDING_CANONICAL);
        g_string_append_c(g_string_append(out, text), '\n');
    }
    say_cost(g_string_append(out, "; cost: "), plan->cost);
    return g_string_free_to_bytes(g_string_append_c(out, '\n'));
}
