#include "format/diagram.h"

#include "base/options.h"
#include "format/typeset.h"

#include <math.h>

enum {
    STEP_EMS = 13, /* The longest line of a step's text. */
    LABEL_EMS = 12,
    MOST_FACTS = 3,            /* In one label; the tooltip has them all. */
    MOST_LABELLED = 10 * 1000, /* More would take Graphviz over a second to set. */
    MOST_ARROWS = 100 * 1000,
    MOST_SHALLOW = 30, /* A deeper plan gets a straight spine, and trunks at Start and Finish. */
    MOST_ABREAST = 10, /* A plan that is wider, and not as deep, reads better sideways. */
    NO_OBJECT = -1,
};

static const char *keep(Diagram *diagram, const GString *text)
{
    return arena_copy(&diagram->arena, text->str, text->len + 1);
}

static const char *keep_wrapped(Diagram *diagram, const char *text, double ems)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    typeset_wrap(lines, text, ems);
    return keep(diagram, lines);
}

static gboolean is_wide(const Plan *plan)
{
    g_autofree int *abreast = g_new0(int, (gsize)plan->depth + 1);
    FOR_EACH (step, plan->order)
        if (++abreast[plan->stage[step]] > MAX(MOST_ABREAST, plan->depth))
            return TRUE;
    return FALSE;
}

/* Room for the step's number, its text and a goal's star. */
static Point size_of_step(const Diagram *diagram, int step)
{
    Rationale *rationale = diagram->rationale;
    Point text = typeset_measure(diagram->step_text[step], STEP_FONT_SIZE);
    if (step == 0 || step == plan_finish(rationale->plan))
        return (Point){text.x + 30, text.y + 12};
    double digits = floor(log10(step)) + 1;
    gboolean starred = rationale_reasons(rationale, step, plan_finish(rationale->plan)).count > 0;
    return (Point){text.x + digits * 7 + (starred ? 46 : 28), text.y + 16};
}

static void add_boxes(Diagram *diagram)
{
    const Plan *plan = diagram->rationale->plan;
    diagram->step_text = arena_new(&diagram->arena, const char *, plan_finish(plan) + 1);
    for (int step = 0; step <= plan_finish(plan); step++) {
        g_autofree char *text = plan_describe_step(plan, step, WORDING_PLAIN);
        diagram->step_text[step] = keep_wrapped(diagram, text, STEP_EMS);
        Point size = diagram_turn(diagram, size_of_step(diagram, step));
        vec_push(&diagram->layout.boxes, (Box){.stage = plan->stage[step], .size = size});
    }
}

static int lane_object(const Plan *plan, int step, const Type *type)
{
    const PlanStep *taken = plan_step(plan, step);
    for (int i = 0; i < plan->model->schemas.at[taken->schema].scope.parameter_count; i++)
        if (bitset_has(type->members, taken->arguments[i]))
            return taken->arguments[i];
    return NO_OBJECT;
}

static void add_lane(Diagram *diagram, const char *heading, Span steps)
{
    if (!steps.count)
        return;
    FOR_EACH (step, steps)
        diagram->layout.boxes.at[step].lane = diagram->lanes.count;
    vec_push(&diagram->lanes, heading);
    diagram->layout.lane_count = diagram->lanes.count;
    Point size = diagram_turn(diagram, typeset_measure(heading, STEP_FONT_SIZE + 2));
    diagram->layout.lane_width = fmax(diagram->layout.lane_width, size.x + 24);
}

/* A step goes in the lane of its first argument of the type. */
static void add_lanes(Diagram *diagram, const char *name)
{
    const Plan *plan = diagram->rationale->plan;
    const Model *model = plan->model;
    int type = model_find_type(model, name);
    g_auto(IntVec) pairs = {0};
    FOR_EACH (step, plan->order) {
        vec_push(&pairs, lane_object(plan, step, &model->types.at[type]) + 1);
        vec_push(&pairs, step);
    }
    const Span *steps = spans_by_key(&diagram->arena, model->objects.count + 1, span_of(&pairs));
    FOR_EACH (object, model->types.at[type].objects)
        add_lane(diagram, model->objects.at[object].name.spelling, steps[object + 1]);
    add_lane(diagram, "Other steps", steps[NO_OBJECT + 1]);
}

static void add_arrow(Diagram *diagram, int from, int to, gboolean implied)
{
    Rationale *rationale = diagram->rationale;
    ArrowMeaning meaning = {.reasons = rationale_reasons(rationale, from, to), .implied = implied};
    meaning.kind = !meaning.reasons.count                      ? ARROW_PLAIN
                   : meaning.reasons.at[0].kind == REASON_LINK ? ARROW_LINK
                                                               : ARROW_THREAT;
    meaning.on_chain = rationale->chain_next[from] == to;
    gboolean deep = rationale->plan->depth > MOST_SHALLOW;
    vec_push(&diagram->meanings, meaning);
    vec_push(&diagram->layout.arrows, (Arrow){.from = from,
                                              .to = to,
                                              .may_merge = deep && meaning.kind == ARROW_LINK,
                                              .on_spine = deep && meaning.on_chain});
}

static void list_direct_predecessors(const Plan *plan, int step, IntVec *earlier)
{
    int_vec_assign(earlier, plan->predecessors[step]);
    if (step == plan_finish(plan))
        FOR_EACH (last, plan->order)
            if (!plan->successors[last].count)
                vec_push(earlier, last);
    if (!earlier->count)
        vec_push(earlier, 0);
}

static gboolean add_arrows(Diagram *diagram, gboolean all_links, GError **error)
{
    const Plan *plan = diagram->rationale->plan;
    g_auto(IntVec) earlier = {0};
    g_auto(IntVec) direct = {0};
    for (int step = 1; step <= plan_finish(plan); step++) {
        list_direct_predecessors(plan, step, &direct);
        int_vec_assign(&earlier, span_of(&direct));
        if (all_links)
            FOR_EACH (link, diagram->rationale->links_into[step])
                vec_push(&earlier, plan->links.at[link].from);
        int_vec_sort_unique(&earlier);
        if (diagram->meanings.count + earlier.count > MOST_ARROWS) {
            g_set_error(error, HASSE_ERROR, HASSE_ERROR_IO,
                        "a picture holds at most %d arrows: write this plan as text or JSON",
                        MOST_ARROWS);
            return FALSE;
        }
        FOR_EACH (before, earlier)
            add_arrow(diagram, before, step, all_links && !span_contains(span_of(&direct), before));
    }
    return TRUE;
}

static const char *label_of(Diagram *diagram, const ArrowMeaning *meaning, gboolean whole)
{
    g_autoptr(GString) label = g_string_new(NULL);
    int count = meaning->reasons.count,
        shown = whole || count <= MOST_FACTS ? count : MOST_FACTS - 1;
    for (int i = 0; i < shown; i++) {
        g_autofree char *line =
            g_strconcat(meaning->kind == ARROW_THREAT ? "protects: " : "",
                        rationale_fact(diagram->rationale, meaning->reasons.at[i].link),
                        i + 1 < count ? ";" : "", NULL);
        typeset_wrap(g_string_append(label, i ? "\n" : ""), line, LABEL_EMS);
    }
    if (shown < count)
        g_string_append_printf(label, "\nand %d more", count - shown);
    return keep(diagram, label);
}

static void add_labels(Diagram *diagram, gboolean whole)
{
    diagram->labelled = diagram->meanings.count <= MOST_LABELLED;
    for (int i = 0; diagram->labelled && i < diagram->meanings.count; i++) {
        ArrowMeaning *meaning = &diagram->meanings.at[i];
        if (!meaning->reasons.count)
            continue;
        meaning->label = label_of(diagram, meaning, whole);
        Point size = typeset_measure(meaning->label, LABEL_FONT_SIZE);
        diagram->layout.arrows.at[i].label_size =
            diagram_turn(diagram, (Point){size.x + 4, size.y + 4});
    }
}

static const char *const directions[] = {"down", "right"};

gboolean hasse_picture_check(const Model *model, const HasseOptions *options, GError **error)
{
    options = options_or_defaults(options);
    if (!OPTIONS_CHOOSE("direction", options->direction, directions, error))
        return FALSE;
    if (!options->lanes || model_find_type(model, options->lanes) >= 0)
        return TRUE;
    g_autofree const char **names = g_new(const char *, (gsize)model->types.count);
    for (int i = 0; i < model->types.count; i++)
        names[i] = model->types.at[i].name.spelling;
    options_choose("type for lanes", options->lanes, names, (gsize)model->types.count,
                   sizeof *names, error);
    return FALSE;
}

Diagram *diagram_new(Rationale *rationale, const HasseOptions *options, GError **error)
{
    if (!hasse_picture_check(rationale->plan->model, options, error))
        return NULL;
    g_autoptr(Diagram) diagram = g_new0(Diagram, 1);
    diagram->rationale = rationale;
    diagram->layout.lane_count = 1;
    diagram->sideways = options->direction ? OPTIONS_CHOOSE("direction", options->direction,
                                                            directions, NULL) == &directions[1]
                                           : is_wide(rationale->plan);
    add_boxes(diagram);
    if (options->lanes)
        add_lanes(diagram, options->lanes);
    if (!add_arrows(diagram, options->all_links, error))
        return NULL;
    add_labels(diagram, options->all_links);
    return g_steal_pointer(&diagram);
}

void diagram_free(Diagram *diagram)
{
    layout_clear(&diagram->layout);
    vec_clear(&diagram->meanings);
    vec_clear(&diagram->lanes);
    arena_clear(&diagram->arena);
    g_free(diagram);
}
