/* The planning graph as JSON. Levels mostly repeat one another, so they share their values. */
#include "format/graph/view.h"
#include "format/json.h"

#include <math.h>

typedef struct {
    const GraphView *view;
    GHashTable *names;   /* By literal, or by member past the literals. */
    GHashTable *mutexes; /* By ShownMutex: its rule tells literals from members. */
} Writer;

static void release(gpointer value)
{
    json_decref(value);
}

static int member_key(const Writer *writer, Member member)
{
    return member < 0 ? member : member + 2 * writer->view->task->fact_count;
}

/* Borrowed. */
static json_t *name_of(const Writer *writer, int item, gboolean is_member)
{
    gpointer key = GINT_TO_POINTER(is_member ? member_key(writer, item) : item);
    json_t *name = g_hash_table_lookup(writer->names, key);
    if (!name) {
        name = json_take_string(is_member ? graph_view_name_member(writer->view, item)
                                          : graph_view_name_literal(writer->view, item));
        g_hash_table_insert(writer->names, key, name);
    }
    return name;
}

static json_t *names_json(const Writer *writer, const IntVec *items, gboolean are_members)
{
    json_t *list = json_array();
    FOR_EACH (item, *items)
        json_array_append(list, name_of(writer, item, are_members));
    return list;
}

static guint hash_mutex(gconstpointer key)
{
    const ShownMutex *mutex = key;
    return (guint)mutex->first * 65599U + (guint)mutex->second;
}

static gboolean equal_mutexes(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(ShownMutex)) == 0;
}

static json_t *mutexes_json(const Writer *writer, const ShownMutexes *mutexes, gboolean of_members)
{
    json_t *list = json_array();
    for (int i = 0; i < mutexes->count && budget_spend(writer->view->budget, 200); i++) {
        ShownMutex *mutex = &mutexes->at[i];
        json_t *value = g_hash_table_lookup(writer->mutexes, mutex);
        if (!value) {
            value = json_pack("{s[OO]ss}", "between", name_of(writer, mutex->first, of_members),
                              name_of(writer, mutex->second, of_members), "rule",
                              mutex_rule_name(mutex->rule));
            g_hash_table_insert(writer->mutexes, mutex, value);
        }
        json_array_append(list, value);
    }
    return list;
}

static json_t *level_json(const Writer *writer, int number)
{
    const GraphView *view = writer->view;
    const LevelView *level = &view->levels[number];
    gboolean has_actions = number + 1 < view->level_count;
    json_t *json =
        json_pack("{sisIsI}", "level", number, "literal_count", (json_int_t)level->literal_count,
                  "mutex_count", (json_int_t)level->mutex_count);
    if (has_actions)
        json_object_set_new(json, "action_count", json_integer(level->action_count));
    if (!view->has_lists)
        return json;
    json_object_set_new(json, "literals", names_json(writer, &level->literals, FALSE));
    json_object_set_new(json, "mutexes", mutexes_json(writer, &level->mutexes, FALSE));
    if (has_actions)
        json_object_set_new(json, "actions", names_json(writer, &level->members, TRUE));
    if (has_actions && view->has_action_mutexes)
        json_object_set_new(json, "action_mutexes",
                            mutexes_json(writer, &level->action_mutexes, TRUE));
    return json;
}

static json_t *levels_json(const GraphView *view)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, release);
    g_autoptr(GHashTable) mutexes = g_hash_table_new_full(hash_mutex, equal_mutexes, NULL, release);
    Writer writer = {view, names, mutexes};
    json_t *levels = json_array();
    for (int i = 0; i < view->level_count; i++)
        json_array_append_new(levels, level_json(&writer, i));
    return levels;
}

static json_t *estimates_json(const GraphView *view)
{
    json_t *estimates = json_object();
    for (int i = 0; i < view->estimates.count; i++) {
        const Estimate *row = &view->estimates.at[i];
        json_object_set_new(estimates, row->name,
                            isinf(row->value) ? json_null() : json_from_double(row->value));
    }
    return estimates;
}

GBytes *write_graph_json(const GraphView *view)
{
    const Model *model = view->task->model;
    return json_to_bytes(json_pack("{sissssss*sbsbsoso}", "format", JSON_FORMAT_VERSION, "domain",
                                   model->domain.spelling, "problem", model->problem.spelling,
                                   "relaxation", model->relaxation, "serial", view->serial,
                                   "summary", !view->has_lists, "levels", levels_json(view),
                                   "heuristics", estimates_json(view)));
}
