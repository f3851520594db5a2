/* Short messages for scripts: a verdict on a plan, and an event of the trace. */
#include "format/json.h"
#include "hasse.h"

#include <string.h>

static json_t *text_json(const char *text)
{
    return json_take_string(g_strchomp(g_utf8_make_valid(text, -1)));
}

static json_t *verdict_json(const HassePlan *plan, HasseVerdict verdict, const char *report)
{
    static const char *const names[] = {
        [HASSE_VALID] = "valid", [HASSE_INVALID] = "invalid", [HASSE_UNDECIDED] = "unknown"};
    json_t *object = json_pack("{si ss so}", "format", JSON_FORMAT_VERSION, "status",
                               names[verdict], "reason", text_json(report));
    if (verdict == HASSE_VALID)
        json_object_set_new(object, "cost", json_from_double(hasse_plan_cost(plan)));
    return object;
}

GBytes *hasse_verdict_render(const HassePlan *plan, HasseVerdict verdict, const char *report,
                             HasseFormat format)
{
    if (format == HASSE_FORMAT_JSON)
        return json_to_bytes(verdict_json(plan, verdict, report));
    char *text = g_strconcat(report, g_str_has_suffix(report, "\n") ? "" : "\n", NULL);
    return g_bytes_new_take(text, strlen(text));
}

static json_t *repair_json(const HasseTrace *event)
{
    json_t *resolvers = json_array();
    for (int i = 0; event->resolvers && event->resolvers[i]; i++)
        json_array_append_new(resolvers, text_json(event->resolvers[i]));
    return json_pack("{sI so so so so so}", "number", (json_int_t)event->number, "flaw",
                     text_json(event->flaw), "level_cost",
                     event->level_cost < 0 ? json_null() : json_integer(event->level_cost), "why",
                     event->why ? text_json(event->why) : json_null(), "resolvers", resolvers,
                     "taken", event->taken < 0 ? json_null() : json_integer(event->taken));
}

char *hasse_trace_to_json(const HasseTrace *event)
{
    static const char *const names[] = {[HASSE_TRACE_REPAIR] = "repair",
                                        [HASSE_TRACE_DEAD_END] = "dead-end",
                                        [HASSE_TRACE_NOTE] = "note"};
    json_t *object = json_pack("{ss}", "event", names[event->kind]);
    if (event->kind == HASSE_TRACE_NOTE)
        json_object_set_new(object, "text", text_json(event->text));
    else
        json_object_update_new(object, repair_json(event));
    char *line = json_dumps(object, 0);
    json_decref(object);
    return line;
}
