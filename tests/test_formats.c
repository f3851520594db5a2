/* What the program writes: text, .plan, JSON and pictures, for the examples and for awkward text.
 */
#include "support/program.h"

#include <string.h>

/* The texts of tests/page/awkward.pddl. */
static const char *const awkward_texts[] = {
    "Plan for P<\"\\N> (domain D&é)",
    "<b>&amp;\"é\"\\N</script>{{plan}}",
    "Ärger<i>&nosuch;\\G\\l<!--日本語\\",
    "B<&>\"\\é",
    "O<&>\"\\Né",
};

typedef struct {
    GString *shown, *tooltips; /* A line for each piece. */
} SvgText;

static void collect_tooltips(G_GNUC_UNUSED GMarkupParseContext *context,
                             G_GNUC_UNUSED const char *element, const char **names,
                             const char **values, gpointer data, G_GNUC_UNUSED GError **error)
{
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], "xlink:title"))
            g_string_append_printf(((SvgText *)data)->tooltips, "%s\n", values[i]);
}

static void collect_shown(GMarkupParseContext *context, const char *text, gsize length,
                          gpointer data, G_GNUC_UNUSED GError **error)
{
    if (g_str_equal(g_markup_parse_context_get_element(context), "text"))
        g_string_append_printf(((SvgText *)data)->shown, "%.*s\n", (int)length, text);
}

static GString *string_for_this_test(void)
{
    GString *string = g_string_new(NULL);
    g_test_queue_destroy((GDestroyNotify)g_autoptr_cleanup_gstring_free, string);
    return string;
}

/* Asserts that the file is well-formed XML. */
static SvgText read_svg(const char *name)
{
    static const GMarkupParser parser = {.start_element = collect_tooltips, .text = collect_shown};
    SvgText text = {string_for_this_test(), string_for_this_test()};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &text, NULL);
    g_autoptr(GError) error = NULL;
    g_markup_parse_context_parse(context, scratch_read(name), -1, &error);
    g_assert_no_error(error);
    g_string_replace(text.tooltips, "\u2060", "", 0);
    return text;
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void test_procedure(void)
{
    const char *text = shell(0, "hasse $TIRE").out;
    assert_contains(text, "3 steps, cost 3, depth 2 (longest chain), flex 0.33");
    assert_contains(text, "Stage 1: 2 steps, in any order or side by side\n");
    assert_contains(text, "Stage 2\n  3. Put the spare tire on the axle\n       after 1, which");
    assert_contains(text, "which ensures \"the flat tire is not at the axle\"\n");
    assert_contains(text, "achieves G1 \"the spare tire is at the axle\"\n");
    assert_contains(text, "One longest chain: 1, 3.\n");
    assert_contains(shell(0, "hasse cases/goal-true-at-start/*.pddl").out, "Nothing to do");
}

static void test_alike_waits_share_a_line(void)
{
    const char *text = shell(0, "hasse cases/eighty-packages/*.pddl").out;
    g_assert_cmpint(occurrences(text, ", which need \"at p"), ==, 2);
    assert_lacks(text, "which needs");
}

static void test_sequence(void)
{
    g_assert_cmpstr(shell(0, "hasse $SUSSMAN --format plan").out, ==,
                    "(to-table c a)\n(from-table b c)\n(from-table a b)\n; cost: 3\n");
}

static void test_json(void)
{
    const char *text = shell(0, "hasse $CARGO --format json").out;
    json_t *plan = parse_json(text);
    g_assert_cmpstr(json_text(plan, "status"), ==, "solved");
    g_assert_cmpfloat(json_number(plan, "depth"), ==, 3);
    assert_contains(text, "\"cost\": 6,\n");
    assert_contains(text, "\"flex\": 0.6,\n");
    assert_contains(text, "\n    {\"id\": 1, \"action\": \"load\", \"args\": [\"C1\", \"P1\", ");
    g_assert_cmpuint(json_array_size(json_object_get(plan, "orderings")), ==, 4);
}

static void test_show_loses_nothing(void)
{
    const char *tasks[] = {"domains/shopping/*.pddl", "cases/conditional-threat/*.pddl"};
    for (gsize i = 0; i < G_N_ELEMENTS(tasks); i++)
        shell(0,
              "hasse %s --optimal -o a.json -o a.html >a.txt && "
              "hasse show %s a.json -o b.json -o b.html >b.txt && "
              "cmp a.json b.json && cmp a.html b.html && cmp a.txt b.txt",
              tasks[i], tasks[i]);
}

static void assert_every_format_says(const char *options, const char *words)
{
    shell(0, "hasse $CARGO %s -o p.txt -o p.svg -o p.html", options);
    assert_contains(scratch_read("p.txt"), words);
    assert_contains(scratch_read("p.html"), words);
    assert_contains(g_strdelimit(read_svg("p.svg").shown->str, "\n", ' '), words);
}

static void test_origin(void)
{
    assert_every_format_says("--engine pop", "Steps chosen by plan-space search (pop).");
    assert_every_format_says("--engine forward", "Steps chosen by forward search; flaw repair "
                                                 "followed that sequence as a guide.");
    assert_every_format_says("--optimal", "no cheaper plan exists");
    shell(0, "hasse $CARGO --format json | sed '/improved/s/false/true/' >p.json");
    assert_contains(shell(0, "hasse show $CARGO p.json").out, "search then changed the steps");
}

static void test_relaxed_task(void)
{
    assert_every_format_says("--ignore-deletes -o p.plan -o p.json", "plan for a relaxed task");
    assert_contains(scratch_read("p.plan"), "; This is a plan for a relaxed task");
    assert_contains(json_text(parse_json(scratch_read("p.json")), "relaxation"), "delete");
}

static void test_no_plan(void)
{
    const char *text = shell(1, "hasse cases/three-way-conflict/*.pddl").out;
    g_assert_true(g_str_has_prefix(text, "No plan: "));
    assert_contains(text, "  (powered fan)\n  (powered lamp)\n  (powered pump)\n");
    json_t *result =
        parse_json(shell(1, "hasse cases/three-way-conflict/*.pddl --format json").out);
    g_assert_cmpstr(json_text(result, "status"), ==, "unsolvable");
    g_assert_cmpuint(json_array_size(json_object_get(result, "conflict")), ==, 3);
    assert_contains(text, json_text(result, "reason"));
    assert_contains(text, json_text(result, "suggestion"));
}

static void test_picture(void)
{
    shell(0, "hasse $CARGO -o p.dot -o p.svg -o p.png -o p.pdf");
    const char *dot = scratch_read("p.dot");
    g_assert_cmpint(occurrences(dot, " -> "), ==, 8);
    g_assert_cmpint(occurrences(dot, "style=dashed"), ==, 2);
    assert_contains(dot, "Start -> 1");
    assert_contains(dot, "6 -> Finish");
    SvgText svg = read_svg("p.svg");
    assert_contains(svg.shown->str, "\nprotects: P1 is at SFO\n");
    assert_contains(svg.shown->str, "\none longest chain of steps\n");
    assert_contains(svg.tooltips->str,
                    "Step 5 waits for step 3, which ensures \"P1 is at JFK\".\n");
    g_assert_true(g_str_has_prefix(scratch_read("p.png"), "\x89PNG"));
    g_assert_true(g_str_has_prefix(scratch_read("p.pdf"), "%PDF"));
}

static void test_picture_options(void)
{
    assert_lacks(shell(0, "hasse $CARGO --format dot").out, "1 -> 5");
    assert_contains(shell(0, "hasse $CARGO --format dot --all-links").out, "1 -> 5");
    assert_contains(shell(0, "hasse $CARGO --format dot --direction right").out, "rankdir=LR");
    assert_contains(shell(0, "hasse cases/eighty-packages/*.pddl --format dot").out, "rankdir=LR");
    const char *lanes = shell(0, "hasse $CARGO --format dot --lanes cargo").out;
    g_assert_cmpint(occurrences(lanes, "subgraph cluster"), ==, 3);
    shell(0, "hasse $CARGO --lanes PLANE -o p.svg");
    assert_contains(read_svg("p.svg").shown->str, "\nP1\nP2\n");
    Printed refused = shell(2, "hasse $CARGO --lanes crew -v -o p.svg");
    assert_contains(refused.err, "plane");
    assert_lacks(refused.err, "Finish needs"); /* The search has not begun. */
    assert_contains(shell(2, "hasse $CARGO --direction up -o p.svg").err, "down or right");
}

static void test_empty_plan_is_drawn(void)
{
    shell(0, "hasse cases/goal-true-at-start/*.pddl --lanes object -o p.svg -o p.png -o p.html");
    assert_contains(read_svg("p.svg").shown->str, "\nStart\nFinish\n");
}

static void assert_has_awkward_texts(const char *text)
{
    for (gsize i = 0; i < G_N_ELEMENTS(awkward_texts); i++)
        assert_contains(text, awkward_texts[i]);
}

static void test_text_stays_text(void)
{
    scratch_write("task.pddl", source_read("tests/page/awkward.pddl"));
    assert_has_awkward_texts(shell(0, "hasse task.pddl --lanes object -o p.svg -o p.json -o p.dot "
                                      "-o p.png -o p.pdf")
                                 .out);
    assert_has_awkward_texts(shell(0, "hasse show task.pddl p.json").out);
    SvgText svg = read_svg("p.svg");
    assert_has_awkward_texts(svg.shown->str);
    assert_contains(svg.tooltips->str, awkward_texts[1]);
    assert_contains(svg.tooltips->str, "Step 2: (B<&>\"\\é O<&>\"\\Né)");
    g_autofree char *dot = g_find_program_in_path("dot");
    if (dot) {
        shell(0, "dot -Tsvg p.dot -o again.svg");
        assert_has_awkward_texts(read_svg("again.svg").shown->str);
    }
}

static void test_realistic_examples(void)
{
    const char *examples[][2] = {{"spacecraft", "subsystem"}, {"isolation", "crew"}};
    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        Printed printed = shell(0, "hasse domains/%s/*.pddl --lanes %s -o p.svg -o p.json",
                                examples[i][0], examples[i][1]);
        json_t *plan = parse_json(scratch_read("p.json"));
        g_assert_cmpstr(printed.err, ==, "");
        g_assert_cmpfloat_with_epsilon(json_number(plan, "cost"), 40, 20);
        g_assert_cmpfloat(json_number(plan, "depth"), <, json_number(plan, "cost") * 0.6);
        assert_lacks(printed.out, "no reason");
        assert_lacks(read_svg("p.svg").shown->str, "Other steps");
    }
}

/* Only the words are compared, because fonts and versions of Graphviz move them about. */
static void test_picture_in_the_manual(void)
{
    scratch_write("manual.svg", source_read("docs/air-cargo.svg"));
    shell(0, "hasse $CARGO -o fresh.svg");
    g_assert_cmpstr(read_svg("manual.svg").shown->str, ==, read_svg("fresh.svg").shown->str);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/procedure", test_procedure);
    g_test_add_func("/formats/alike-waits-share-a-line", test_alike_waits_share_a_line);
    g_test_add_func("/formats/sequence", test_sequence);
    g_test_add_func("/formats/json", test_json);
    g_test_add_func("/formats/show-loses-nothing", test_show_loses_nothing);
    g_test_add_func("/formats/origin", test_origin);
    g_test_add_func("/formats/relaxed-task", test_relaxed_task);
    g_test_add_func("/formats/no-plan", test_no_plan);
    g_test_add_func("/formats/picture", test_picture);
    g_test_add_func("/formats/picture-options", test_picture_options);
    g_test_add_func("/formats/empty-plan-is-drawn", test_empty_plan_is_drawn);
    g_test_add_func("/formats/text-stays-text", test_text_stays_text);
    g_test_add_func("/formats/realistic-examples", test_realistic_examples);
    g_test_add_func("/formats/picture-in-the-manual", test_picture_in_the_manual);
    return g_test_run();
}
