#include "format/json.h"

#include "plan/plan.h"

#include <math.h>

const char *const LINK_PURPOSE_NAMES[] = {
    [LINK_PRECONDITION] = "precondition",
    [LINK_CONDITION] = "condition",
    [LINK_CONFRONTATION] = "confrontation",
    NULL,
};

const char *const REPAIR_KIND_NAMES[] = {
    [REPAIR_ADD_STEP] = "add",  [REPAIR_LINK] = "link",         [REPAIR_PROMOTE] = "promote",
    [REPAIR_DEMOTE] = "demote", [REPAIR_CONFRONT] = "confront", NULL,
};

json_t *json_from_double(double value)
{
    gboolean whole = fabs(value) < 1e15 && value == floor(value);
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *json_take_string(char *text)
{
    json_t *string = json_string(text);
    g_free(text);
    return string;
}

static int append_chunk(const char *chunk, size_t size, void *out)
{
    g_string_append_len(out, chunk, (gssize)size);
    return 0;
}

static void append_value(GString *out, const json_t *value)
{
    json_dump_callback(value, append_chunk, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static void append_rows(GString *out, const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        g_string_append(out, i ? ",\n    " : "[\n    ");
        append_value(out, json_array_get(rows, i));
    }
    g_string_append(out, "\n  ]");
}

static void append_member(GString *out, const char *key, const json_t *value)
{
    const json_t *first = json_array_get(value, 0);
    g_string_append_printf(out, "  \"%s\": ", key);
    if (json_is_object(first) || json_is_string(first))
        append_rows(out, value);
    else
        append_value(out, value);
}

GBytes *json_to_bytes(json_t *document)
{
    GString *out = g_string_new("{");
    for (void *at = json_object_iter(document); at; at = json_object_iter_next(document, at)) {
        g_string_append(out, out->len > 1 ? ",\n" : "\n");
        append_member(out, json_object_iter_key(at), json_object_iter_value(at));
    }
    json_decref(document);
    return g_string_free_to_bytes(g_string_append(out, "\n}\n"));
}
