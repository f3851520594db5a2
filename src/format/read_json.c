/* Plans in JSON. The steps and orderings are the plan. All else only describes it, and is checked
 * or computed afresh: what turns out false is dropped with a warning. */
#include "format/json.h"
#include "format/read_json_place.h"
#include "format/read_plan.h"
#include "validate/links.h"

#include <math.h>

enum { WHOLE = -1 };

static JsonPath member_path(const char *member)
{
    return (JsonPath){member, WHOLE, NULL};
}

static JsonPath field_path(JsonPath element, const char *field)
{
    return (JsonPath){element.member, element.index, field};
}

/* Takes `message`. */
static gboolean fail(PlanReader *reader, JsonPath path, char *message)
{
    errors_add(&reader->errors, json_place(reader->file, path), "%s", message);
    g_free(message);
    return FALSE;
}

/* Takes `message`. */
static void warn(PlanReader *reader, JsonPath path, char *message)
{
    diagnostics_warn(reader->errors.diagnostics, json_place(reader->file, path), "%s", message);
    g_free(message);
}

static gboolean is_between(const json_t *value, int least, int most)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= least && number <= most && number == floor(number);
}

/* Returns -1 after an error. */
static int read_step_number(PlanReader *reader, const json_t *object, JsonPath path, int least,
                            int most)
{
    const json_t *value = json_object_get(object, path.field);
    if (is_between(value, least, most))
        return (int)json_number_value(value);
    fail(reader, path,
         g_strdup_printf("expected \"%s\" to be a step number from %d to %d", path.field, least,
                         most));
    return -1;
}

/* Returns -1 after an error. */
static int read_name(PlanReader *reader, const char *name, Namespace space, JsonPath path)
{
    char *mistake =
        name ? NULL : g_strdup_printf("expected a name, as a string, in \"%s\"", path.field);
    int meaning = name ? plan_reader_resolve(reader, space, name, &mistake) : -1;
    if (mistake)
        fail(reader, path, mistake);
    return meaning;
}

static gboolean read_object(PlanReader *reader, const char *name, JsonPath path)
{
    vec_push(&reader->objects, read_name(reader, name, NAMES_OBJECT, path));
    return vec_last(&reader->objects) >= 0;
}

static void read_step(PlanReader *reader, const json_t *step, JsonPath path)
{
    const json_t *arguments = json_object_get(step, "args");
    int schema = read_name(reader, json_string_value(json_object_get(step, "action")), NAMES_SCHEMA,
                           field_path(path, "action"));
    if (schema < 0)
        return;
    if (arguments && !json_is_array(arguments)) {
        fail(reader, field_path(path, "args"), g_strdup("expected \"args\" to be a list"));
        return;
    }
    reader->objects.count = 0;
    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (!read_object(reader, json_string_value(json_array_get(arguments, i)),
                         field_path(path, "args")))
            return;
    char *mistake = plan_reader_add_step(reader, schema);
    if (mistake)
        fail(reader, path, mistake);
}

/* The steps may be listed in any order. One without an id has the number of its place. */
static void number_steps(PlanReader *reader, const json_t *steps)
{
    Plan *plan = reader->plan;
    int count = plan->steps.count;
    g_autofree PlanStep *listed = g_memdup2(plan->steps.at, sizeof(PlanStep) * (gsize)count);
    g_autofree Word *taken = bitset_new(count + 1);
    for (int i = 0; i < count && reader->errors.count < MAX_ERRORS; i++) {
        const json_t *step = json_array_get(steps, (size_t)i);
        JsonPath path = {"steps", i, "id"};
        int id =
            json_object_get(step, "id") ? read_step_number(reader, step, path, 1, count) : i + 1;
        if (id < 0)
            continue;
        if (bitset_has(taken, id))
            fail(reader, path, g_strdup_printf("two steps have the id %d", id));
        bitset_add(taken, id);
        plan->steps.at[id - 1] = listed[i];
    }
}

/* That Start is first and Finish last goes without saying, but may be said. */
static void read_ordering(PlanReader *reader, const json_t *ordering, JsonPath path)
{
    int finish = plan_finish(reader->plan);
    int before = read_step_number(reader, ordering, field_path(path, "before"), 0, finish - 1);
    int after = read_step_number(reader, ordering, field_path(path, "after"), 1, finish);
    if (before > 0 && after > 0 && after < finish)
        vec_push(&reader->plan->orderings, (PlanOrdering){before, after});
}

/* Reads `(p a b)` or `(not (p a b))`. The atom's terms are the reader's objects. */
static gboolean read_fact(PlanReader *reader, const char *text, JsonPath path, PlanLink *link)
{
    g_auto(GStrv) words = g_strsplit_set(text ? text : "", "() \t", -1);
    link->atom.symbol = -1;
    reader->objects.count = 0;
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (link->atom.symbol >= 0) {
            if (!read_object(reader, *word, path))
                return FALSE;
        } else if (!link->negated && g_ascii_strcasecmp(*word, "not") == 0) {
            link->negated = TRUE;
        } else {
            link->atom.symbol = read_name(reader, *word, NAMES_PREDICATE, path);
            if (link->atom.symbol < 0)
                return FALSE;
        }
    }
    link->atom.terms = reader->objects.at;
    return (link->atom.symbol >= 0 &&
            reader->objects.count == reader->model->predicates.at[link->atom.symbol].arity) ||
           fail(reader, path,
                g_strdup("expected a fact of the domain, such as \"(at flat axle)\""));
}

/* The place of a string in a table, or -1. */
static int find_word(const json_t *value, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (g_strcmp0(json_string_value(value), words[i]) == 0)
            return i;
    return -1;
}

static void read_link(PlanReader *reader, const json_t *object, JsonPath path)
{
    int finish = plan_finish(reader->plan);
    int purpose = find_word(json_object_get(object, "purpose"), LINK_PURPOSE_NAMES);
    PlanLink link = {.purpose = purpose < 0 ? LINK_PRECONDITION : (LinkPurpose)purpose};
    link.from = read_step_number(reader, object, field_path(path, "from"), 0, finish - 1);
    link.to = read_step_number(reader, object, field_path(path, "to"), 1, finish);
    if (read_fact(reader, json_string_value(json_object_get(object, "fact")),
                  field_path(path, "fact"), &link))
        plan_add_link(reader->plan, link);
}

static void read_repair(PlanReader *reader, const json_t *row, JsonPath path)
{
    Plan *plan = reader->plan;
    int kind = find_word(json_array_get(row, 0), REPAIR_KIND_NAMES);
    const json_t *link = json_array_get(row, 1), *threat = json_array_get(row, 2);
    gboolean has_threat = kind != REPAIR_ADD_STEP && kind != REPAIR_LINK;
    if (kind < 0 || !is_between(link, 0, G_MAXINT) ||
        (has_threat && !is_between(threat, 1, plan->steps.count)))
        fail(reader, path,
             g_strdup("expected a repair such as [\"add\", LINK] or [\"promote\", LINK, STEP]"));
    else
        vec_push(&plan->repairs, (PlanRepair){(RepairKind)kind, (int)json_number_value(link),
                                              has_threat ? (int)json_number_value(threat) : -1});
}

typedef void (*ElementFunc)(PlanReader *reader, const json_t *element, JsonPath path);

/* A list is read only if those before it were sound, as it refers to them. */
static void read_list(PlanReader *reader, const json_t *document, const char *member,
                      gboolean required, ElementFunc read)
{
    const json_t *list = json_object_get(document, member);
    if (reader->errors.count || (!required && (!list || json_is_null(list))))
        return;
    if (!json_is_array(list))
        fail(reader, member_path(member), g_strdup_printf("expected a list \"%s\"", member));
    for (int i = 0; (size_t)i < json_array_size(list) && reader->errors.count < MAX_ERRORS; i++)
        read(reader, json_array_get(list, (size_t)i), (JsonPath){member, i, NULL});
}

static gboolean check_kind(PlanReader *reader, const json_t *document)
{
    const json_t *format = json_object_get(document, "format");
    const char *status = json_string_value(json_object_get(document, "status"));
    if (format && !is_between(format, 1, JSON_FORMAT_VERSION)) {
        char *given = json_dumps(format, JSON_ENCODE_ANY);
        fail(
            reader, member_path("format"),
            g_strdup_printf("unknown plan format version %s; this release of hasse reads format %d",
                            given, JSON_FORMAT_VERSION));
        free(given);
    } else if (status && !g_str_equal(status, "solved")) {
        fail(reader, member_path("status"),
             g_strdup_printf("the file holds no plan: its status is \"%s\"", status));
    }
    return !reader->errors.count;
}

static gboolean check_name(PlanReader *reader, const json_t *document, const char *member,
                           const Name *name)
{
    const char *stated = json_string_value(json_object_get(document, member));
    if (!stated || g_ascii_strcasecmp(stated, name->spelling) == 0)
        return TRUE;
    warn(
        reader, member_path(member),
        g_strdup_printf("the plan was made for %s '%s', not '%s'", member, stated, name->spelling));
    return FALSE;
}

static gboolean check_relaxation(PlanReader *reader, const json_t *document)
{
    const char *stated = json_string_value(json_object_get(document, "relaxation"));
    if (g_strcmp0(stated, reader->model->relaxation) == 0)
        return TRUE;
    if (stated)
        warn(
            reader, member_path("relaxation"),
            g_strdup_printf("the plan was made for a relaxed task (%s), not for this one", stated));
    return FALSE;
}

static gboolean check_cost(PlanReader *reader, const json_t *document)
{
    const json_t *stated = json_object_get(document, "cost");
    double cost = reader->plan->cost;
    if (!json_is_number(stated) || fabs(json_number_value(stated) - cost) <= 1e-9 * cost)
        return TRUE;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    warn(reader, member_path("cost"),
         g_strdup_printf("the stated cost is wrong: the steps cost %s",
                         g_ascii_formatd(text, sizeof text, "%.15g", cost)));
    return FALSE;
}

static void check_links(PlanReader *reader)
{
    Plan *plan = reader->plan;
    const char *fault;
    int link = plan_find_false_link(plan, &fault);
    if (link >= 0) {
        warn(reader, (JsonPath){"links", link, NULL},
             g_strdup_printf("this link is false, so the plan's links are ignored: %s", fault));
        plan->links.count = plan->repairs.count = 0;
    }
    for (int i = 0; i < plan->repairs.count; i++) {
        if (plan->repairs.at[i].link < plan->links.count)
            continue;
        if (plan->links.count)
            warn(reader, (JsonPath){"repairs", i, NULL},
                 g_strdup("this repair names no link, so the plan's repairs are ignored"));
        plan->repairs.count = 0;
    }
}

static void read_origin(PlanReader *reader, const json_t *document)
{
    Plan *plan = reader->plan;
    const char *found_by = json_string_value(json_object_get(document, "found_by"));
    if (found_by) {
        plan->found_by = g_strcanon(arena_copy(&plan->arena, found_by, strlen(found_by) + 1),
                                    G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " +-._", '_');
    }
    plan->improved = json_is_true(json_object_get(document, "improved"));
    /* A proof of optimality holds only for the task and the cost that it was made for. */
    plan->optimal = json_is_true(json_object_get(document, "optimal"));
    plan->optimal &= check_name(reader, document, "domain", &reader->model->domain);
    plan->optimal &= check_name(reader, document, "problem", &reader->model->problem);
    plan->optimal &= check_relaxation(reader, document);
    plan->optimal &= check_cost(reader, document);
}

static void read_document(PlanReader *reader, const json_t *document)
{
    Plan *plan = reader->plan;
    read_list(reader, document, "steps", TRUE, read_step);
    if (!reader->errors.count)
        number_steps(reader, json_object_get(document, "steps"));
    read_list(reader, document, "orderings", plan->steps.count > 1, read_ordering);
    read_list(reader, document, "links", FALSE, read_link);
    read_list(reader, document, "repairs", FALSE, read_repair);
    /* A cycle is no error of reading: it makes the plan invalid. */
    if (reader->errors.count || !plan_seal(plan))
        return;
    read_origin(reader, document);
    check_links(reader);
}

void read_json_plan(PlanReader *reader)
{
    const SourceFile *file = reader->file;
    json_error_t error;
    json_auto_t *document =
        json_loadb(file->text, (size_t)file->length, JSON_REJECT_DUPLICATES, &error);
    if (!document)
        errors_add(&reader->errors, (Position){file, CLAMP(error.position - 1, 0, file->length), 1},
                   "not valid JSON: %s", error.text);
    else if (check_kind(reader, document))
        read_document(reader, document);
}
