/* One self-contained page: the files of page/, with the picture and the plan's words put in. The
 * page's scripts only arrange those words, so its reasons are the same as in every other format. */
#include "explain/derived.h"
#include "explain/phrases.h"
#include "format/json.h"
#include "format/picture.h"
#include "format/writers.h"

#include "format/page_files.inc"

/* Moves the words that `text` holds into a JSON string. */
static json_t *take_words(GString *text)
{
    json_t *string = json_stringn(text->str, text->len);
    g_string_truncate(text, 0);
    return string;
}

static json_t *step_json(Rationale *rationale, int step, GString *text)
{
    const Plan *plan = rationale->plan;
    json_t *row = json_pack("{so so si}", "text",
                            json_take_string(plan_describe_step(plan, step, WORDING_PLAIN)), "pddl",
                            json_take_string(plan_describe_step(plan, step, WORDING_PDDL)), "stage",
                            plan->stage[step]);
    if (step > 0 && step < plan_finish(plan)) {
        say_waits(text, rationale, step, "");
        json_object_set_new(row, "waits", take_words(text));
        say_goals_by_name(text, rationale, step, "");
        json_object_set_new(row, "serves", take_words(text));
    }
    return row;
}

static json_t *steps_json(Rationale *rationale, GString *text)
{
    json_t *steps = json_array();
    for (int step = 0; step <= plan_finish(rationale->plan); step++)
        json_array_append_new(steps, step_json(rationale, step, text));
    return steps;
}

static json_t *arrows_json(const Diagram *diagram, GString *text)
{
    json_t *arrows = json_array();
    for (int i = 0; i < diagram->meanings.count; i++) {
        const Arrow *arrow = &diagram->layout.arrows.at[i];
        const ArrowMeaning *meaning = &diagram->meanings.at[i];
        say_reasons(text, diagram->rationale, meaning->reasons, arrow->to, FALSE);
        json_array_append_new(arrows,
                              json_pack("{si si so sb}", "from", arrow->from, "to", arrow->to,
                                        "why", take_words(text), "implied", meaning->implied));
    }
    return arrows;
}

static json_t *links_json(Rationale *rationale, GString *text)
{
    const Plan *plan = rationale->plan;
    json_t *links = json_array();
    for (int i = 0; i < plan->links.count; i++) {
        const PlanLink *link = &plan->links.at[i];
        say_link_fact(text, rationale, i);
        json_t *row =
            json_pack("{si si so}", "from", link->from, "to", link->to, "fact", take_words(text));
        if (link->to == plan_finish(plan)) {
            say_goal(text, rationale, i);
            json_object_set_new(row, "goal", take_words(text));
        }
        json_array_append_new(links, row);
    }
    return links;
}

/* `key` tells this plan's ticks from another's in the browser's storage. */
static void append_data(GString *out, const Diagram *diagram, GBytes *picture)
{
    Rationale *rationale = diagram->rationale;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *key = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, picture);
    g_auto(GStrv) stated = stated_goals(rationale->plan->model);
    json_t *goals = json_array();
    FOR_EACH (link, rationale->goals)
        json_array_append_new(goals, json_integer(link));
    g_autoptr(GBytes) bytes = json_to_bytes(
        json_pack("{ss sb so so so so so so}", "key", key, "sideways", diagram->sideways, "stated",
                  json_take_string(g_strjoinv("\n", stated)), "steps", steps_json(rationale, text),
                  "arrows", arrows_json(diagram, text), "links", links_json(rationale, text),
                  "goals", goals, "repairs", repairs_json(rationale->plan)));
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    for (gsize i = 0; i < size; i++) /* No text may close the script element. */
        if (data[i] == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, data[i]);
}

/* Without the XML prologue. */
static void append_picture(GString *out, GBytes *picture)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(picture, &size);
    const char *start = g_strstr_len(data, (gssize)size, "<svg");
    g_string_append_len(out, start, data + size - start);
}

static void append_heading(GString *out, const char *field, const Plan *plan)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (g_str_equal(field, "title")) {
        say_title(text, plan);
    } else if (g_str_equal(field, "summary")) {
        say_figures(text, plan);
        say_origin(g_string_append_c(text, ' '), plan, " ");
    } else if (plan->model->relaxation) {
        say_relaxation(text, plan->model);
    }
    g_autofree char *escaped = g_markup_escape_text(text->str, -1);
    g_string_append(out, escaped);
}

static void append_field(GString *out, const char *field, const Diagram *diagram, GBytes *picture)
{
    if (g_str_equal(field, "style"))
        g_string_append(out, (const char *)page_style);
    else if (g_str_equal(field, "script"))
        g_string_append(out, (const char *)page_script);
    else if (g_str_equal(field, "picture"))
        append_picture(out, picture);
    else if (g_str_equal(field, "plan"))
        append_data(out, diagram, picture);
    else
        append_heading(out, field, diagram->rationale->plan);
}

GBytes *write_page(const Diagram *diagram, GBytes *picture)
{
    GString *out = g_string_new(NULL);
    g_auto(GStrv) parts = g_regex_split_simple("{{|}}", (const char *)page_template, 0, 0);
    for (int i = 0; parts[i]; i++)
        if (i % 2)
            append_field(out, parts[i], diagram, picture);
        else
            g_string_append(out, parts[i]);
    return g_string_free_to_bytes(out);
}
