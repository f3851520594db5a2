/* Plans, verdicts and sizes as JSON. docs/formats.md describes the fields. */
#include "format/json.h"
#include "format/writers.h"

#include <math.h>

static json_t *document_new(const Model *model, const char *status)
{
    return json_pack("{si ss ss ss* ss*}", "format", JSON_FORMAT_VERSION, "status", status,
                     "domain", model->domain.spelling, "problem", model->problem.spelling,
                     "relaxation", model->relaxation);
}

static json_t *step_json(const Plan *plan, int step)
{
    json_t *arguments = json_array();
    const char *argument = NULL;
    for (int i = 0; (argument = hasse_plan_step_argument(plan, step, i)); i++)
        json_array_append_new(arguments, json_string(argument));
    return json_pack("{si ss so}", "id", step, "action", hasse_plan_step_action(plan, step), "args",
                     arguments);
}

static json_t *ordering_json(const Plan *plan, int index)
{
    PlanOrdering ordering = plan->orderings.at[index];
    return json_pack("{si si}", "before", ordering.before, "after", ordering.after);
}

static json_t *link_json(const Plan *plan, int index)
{
    const PlanLink *link = &plan->links.at[index];
    g_autofree char *fact =
        model_describe_fact(plan->model, link->atom, link->negated, WORDING_PDDL);
    return json_pack("{si si ss ss*}", "from", link->from, "to", link->to, "fact", fact, "purpose",
                     link->purpose == LINK_PRECONDITION ? NULL : LINK_PURPOSE_NAMES[link->purpose]);
}

static json_t *repair_json(const Plan *plan, int index)
{
    PlanRepair repair = plan->repairs.at[index];
    return json_pack(repair.threat < 0 ? "[si]" : "[sii]", REPAIR_KIND_NAMES[repair.kind],
                     repair.link, repair.threat);
}

static json_t *list_json(const Plan *plan, int first, int count, json_t *(*item)(const Plan *, int))
{
    json_t *list = json_array();
    for (int i = first; i < first + count; i++)
        json_array_append_new(list, item(plan, i));
    return list;
}

json_t *repairs_json(const Plan *plan)
{
    return list_json(plan, 0, plan->repairs.count, repair_json);
}

GBytes *write_plan_json(const Plan *plan)
{
    json_t *document = document_new(plan->model, "solved");
    json_object_update_new(document,
                           json_pack("{ss sb sb so si so}", "found_by", plan->found_by, "optimal",
                                     plan->optimal, "improved", plan->improved, "cost",
                                     json_from_double(plan->cost), "depth", plan->depth, "flex",
                                     json_real(round(hasse_plan_flex(plan) * 1e4) / 1e4)));
    json_object_set_new(document, "steps", list_json(plan, 1, plan->steps.count, step_json));
    json_object_set_new(document, "orderings",
                        list_json(plan, 0, plan->orderings.count, ordering_json));
    json_object_set_new(document, "links", list_json(plan, 0, plan->links.count, link_json));
    json_object_set_new(document, "repairs", repairs_json(plan));
    return json_to_bytes(document);
}

/* NULL if there are none, so that the field is left out. */
static json_t *strings_json(const GPtrArray *strings)
{
    json_t *list = strings && strings->len ? json_array() : NULL;
    for (guint i = 0; list && i < strings->len; i++)
        json_array_append_new(list, json_string(strings->pdata[i]));
    return list;
}

GBytes *write_verdict_json(const HasseResult *result)
{
    json_t *document =
        document_new(result->model, result->status == HASSE_UNSOLVABLE ? "unsolvable" : "unknown");
    json_object_update_new(document, json_pack("{ss? so* so* ss*}", "reason", result->reason,
                                               "conflict", strings_json(result->conflict), "causes",
                                               strings_json(result->causes), "suggestion",
                                               result->suggestion));
    return json_to_bytes(document);
}

static json_t *diagnostics_json(const HasseDiagnostics *diagnostics)
{
    json_t *list = json_array();
    for (int i = 0; diagnostics && i < hasse_diagnostics_count(diagnostics); i++) {
        const HasseDiagnostic *said = hasse_diagnostics_get(diagnostics, i);
        json_t *file = said->file ? json_take_string(g_filename_display_name(said->file)) : NULL;
        json_array_append_new(list, json_pack("{ss so? si si ss}", "severity",
                                              said->is_error ? "error" : "warning", "file", file,
                                              "line", said->line, "column", said->column, "message",
                                              said->message));
    }
    return list;
}

static json_t *count_json(int count)
{
    return count < 0 ? json_null() : json_integer(count);
}

GBytes *write_sizes_json(const HasseSizes *sizes, const HasseDiagnostics *diagnostics)
{
    return json_to_bytes(
        json_pack("{si si si si si so so so}", "format", JSON_FORMAT_VERSION, "types", sizes->types,
                  "predicates", sizes->predicates, "actions", sizes->actions, "objects",
                  sizes->objects, "ground_facts", count_json(sizes->ground_facts), "ground_actions",
                  count_json(sizes->ground_actions), "diagnostics", diagnostics_json(diagnostics)));
}
