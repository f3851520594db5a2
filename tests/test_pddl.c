/* What the reader makes of files as people write them. */
#include "pddl/model.h"
#include "pddl/sentence.h"
#include "support/load.h"

static void assert_text(char *given, const char *expected)
{
    g_assert_cmpstr(given, ==, expected);
    g_free(given);
}

static void assert_formula(const Model *model, int schema, const Formula *formula, const char *text)
{
    assert_text(model_describe_formula(model, &model->schemas.at[schema].scope, formula, NULL),
                text);
}

static Model *load_precondition(const char *precondition)
{
    g_autofree char *text = g_strdup_printf(
        "(define (domain d) (:predicates (p) (q) (r ?x)) (:action a :precondition %s))",
        precondition);
    return load_text(text);
}

static void test_normal_form(void)
{
    static const char *const CASES[][2] = {
        {"()", "(and)"},
        {"(not ())", "(or)"},
        {"(and (and (p)))", "(p)"},
        {"(and (p) (and (q) (and)))", "(and (p) (q))"},
        {"(not (not (p)))", "(p)"},
        {"(not (imply (p) (or (q) (p))))", "(and (p) (not (q)) (not (p)))"},
        {"(imply (and (p) (q)) (p))", "(or (not (p)) (not (q)) (p))"},
        {"(not (forall (?x) (exists (?y) (r ?y))))", "(exists (?x) (forall (?y) (not (r ?y))))"},
        {"(forall () (p))", "(p)"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(HasseModel) model = load_precondition(CASES[i][0]);
        assert_formula(model, 0, &model->schemas.at[0].precondition, CASES[i][1]);
    }
}

static void test_shadowing(void)
{
    g_autoptr(HasseModel) model =
        load_precondition("(forall (?x) (and (exists (?x) (r ?x)) (r ?x)))");
    const Formula *parts = model->schemas.at[0].precondition.parts->parts;
    g_assert_cmpint(term_variable(parts[0].parts->atom.terms[0]), ==, 1);
    g_assert_cmpint(term_variable(parts[1].atom.terms[0]), ==, 0);
}

static void test_nested_effects(void)
{
    g_autoptr(HasseModel) model = load_text(
        "(define (domain d) (:predicates (p) (q ?x) (r ?x ?y)) (:action a :effect"
        " (and (when (p) (forall (?x) (and (q ?x) (forall (?y) (when (q ?y) (r ?x ?y))))))"
        "      (not (p)))))");
    const Schema *schema = &model->schemas.at[0];
    g_assert_cmpint(schema->effect_count, ==, 3);
    g_assert_true(schema->effects[0].changes[0].negated);
    g_assert_cmpint(schema->effects[1].variables.count, ==, 1);
    assert_formula(model, 0, &schema->effects[1].condition, "(p)");
    g_assert_cmpint(schema->effects[2].variables.count, ==, 2);
    assert_formula(model, 0, &schema->effects[2].condition, "(and (p) (q ?y))");
}

static char *list_objects(const Model *model, int type)
{
    GString *text = g_string_new(NULL);
    FOR_EACH (object, model->types.at[type].objects)
        g_string_append(text, model->objects.at[object].name.spelling);
    return g_string_free(text, FALSE);
}

static void test_types(void)
{
    g_autoptr(HasseModel) model =
        load_text("(define (domain d) (:types duck - bird duck - swimmer seal -swimmer"
                  "   toy - (either bird rock) x - y y - x)"
                  " (:constants K) (:predicates (p ?a - (either seal bird))))"
                  "(define (problem p) (:objects D - duck S - seal T - toy E - (either seal rock)"
                  "   X - x K - rock) (:goal ()))");
    static const char *const CASES[][2] = {
        {"object", "KDSTEX"}, {"bird", "DT"}, {"swimmer", "DSE"}, {"rock", "KTE"}, {"y", "X"}};
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_text(list_objects(model, model_find_type(model, CASES[i][0])), CASES[i][1]);
    assert_text(list_objects(model, model->predicates.at[1].parameters[0].type), "DSTE");
}

#define DOMAIN                                                                                     \
    "(define (domain d) (:predicates (at ?x)) (:action go :parameters (?x) :effect (at ?x)))"
#define PROBLEM "(define (problem p) (:domain d) (:objects a b) (:init (at a)) (:goal (at b)))"

static void test_ordinary_files(void)
{
    static const char *const TEXTS[] = {
        PROBLEM DOMAIN,
        "\xEF\xBB\xBF" DOMAIN "\r\n\xEF\xBB\xBF" PROBLEM "\r\n\x1A",
        "(in-package \"PDDL\") ; caf\xE9 \x01 (\r" DOMAIN "\f\xC2\xA0" PROBLEM ";",
        "(DEFINE(DOMAIN D)(:ACTION Go :EFFECT(AT?X):PRECONDITION :PARAMETERS(?x))(:types)"
        "(:PREDICATES(at?x))(:REQUIREMENTS :fluents :durative-actions)(:constraints "
        "(and)))" PROBLEM,
        DOMAIN "(define (problem p) (:goal (at B)) (:init (and (at a) (AT A)) (not (at b)) ())"
               " (:objects a) (:objects b) (:length (:serial 1)) (:metric minimize (total-time)))",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_autoptr(HasseModel) model = load_text(TEXTS[i]);
        g_assert_cmpint(model->init.count, ==, 1);
        g_assert_false(model->has_metric);
        assert_text(model_describe_fact(model, model->init.at[0], FALSE, WORDING_CANONICAL),
                    "(at a)");
        assert_text(model_describe_fact(model, model->goal.atom, FALSE, WORDING_CANONICAL),
                    "(at b)");
        g_assert_cmpint(model->schemas.at[model_find_schema(model, "GO")].effect_count, ==, 1);
    }
}

static void test_spelling(void)
{
    g_autoptr(HasseModel) model =
        load_text(DOMAIN "(define (problem p) (:objects Zürich) (:init (AT ZÜRICH)) (:goal ()))");
    Atom atom = model->init.at[0];
    assert_text(model_describe_fact(model, atom, TRUE, WORDING_PDDL), "(not (at Zürich))");
    assert_text(model_describe_fact(model, atom, TRUE, WORDING_PLAIN), "not at Zürich");
    assert_text(model_describe_step(model, 0, atom.terms, WORDING_CANONICAL), "(go zürich)");
}

static void test_strata_and_changes(void)
{
    g_autoptr(HasseModel) model =
        load_text("(define (domain d) (:predicates (base) (fixed))"
                  " (:derived (top) (not (middle))) (:derived (middle) (or (middle) (not (low))))"
                  " (:derived (low) (base)) (:derived (still) (not (fixed)))"
                  " (:action a :effect (not (base))))");
    const Predicate *top = &model->predicates.at[model_find_predicate(model, "top")];
    g_assert_cmpint(top->stratum, ==, 2);
    g_assert_true(top->changes);
    g_assert_false(model->predicates.at[model_find_predicate(model, "still")].changes);
    hasse_model_ignore_deletes(model);
    g_assert_false(top->changes);
}

static void test_costs(void)
{
    g_autoptr(HasseModel) model = load_text(
        "(define (domain d) (:predicates (toll ?x) (near ?x ?y)) (:functions (fee ?x) - number)"
        " (:action a :parameters (?x) :effect (and (increase total-cost (+ 1 (fee ?x)))"
        "   (when (toll ?x) (increase (total-cost) 10))"
        "   (forall (?y) (when (near ?x ?y) (increase (total-cost) 1e2))))))"
        "(define (problem p) (:objects a b c) (:goal ()) (:metric minimize (total-cost))"
        " (:init (= (fee a) 0.25) (= (fee b) 0) (toll a) (near b a) (near b c)))");
    double cost;
    g_assert_true(model_step_cost(model, 0, (int[]){0}, &cost));
    g_assert_cmpfloat(cost, ==, 11.25);
    g_assert_true(model_step_cost(model, 0, (int[]){1}, &cost));
    g_assert_cmpfloat(cost, ==, 201);
    g_assert_false(model_step_cost(model, 0, (int[]){2}, &cost));
}

static void test_ignore_precondition(void)
{
    g_autoptr(HasseModel) model =
        load_precondition("(and (not (p)) (q) (or (p) (q)) (forall (?x) (p)))");
    g_assert_true(hasse_model_ignore_precondition(model, "P", NULL));
    assert_formula(model, 0, &model->schemas.at[0].precondition, "(and (q))");
    g_assert_cmpstr(model->relaxation, ==, "preconditions on p are ignored");
    g_autoptr(GError) error = NULL;
    g_assert_false(hasse_model_ignore_precondition(model, "qq", &error));
    g_assert_cmpstr(error->message, ==, "the domain has no predicate 'qq'; did you mean 'q'?");
}

static void test_sentences(void)
{
    g_autoptr(HasseModel) model = load_text("(define (domain d) (:constants A)\n"
                                            " (:predicates ; @say {?x} is first\n"
                                            "  (p ?x) (plain)\n"
                                            "  (q ?X) ; @say {?x} trails\n"
                                            "  ;; @say {?x} holds\n"
                                            "  ;; @say-not {?x} lets go\n"
                                            "  (r ?x))\n"
                                            " ;; @say Before {?x} {and} {?x}\r\n"
                                            " ; Another comment.\n"
                                            " (:action a :parameters (?x))\n"
                                            " (:action b :parameters (?x)\n"
                                            "  ;; @say Inside {?x}\n"
                                            "  :effect ())\n"
                                            " (:action c) ; @say Trailing\n"
                                            " (:action e))");
    static const char *const FACTS[][2] = {{"A is first", "A is not first"},
                                           {"plain", "not plain"},
                                           {"A trails", "it is not true that A trails"},
                                           {"A holds", "A lets go"}};
    static const char *const STEPS[] = {"Before A {and} A", "Inside A", "Trailing", "e"};
    for (int i = 0; i < 4; i++) {
        for (int negated = FALSE; negated <= TRUE; negated++)
            assert_text(
                model_describe_fact(model, (Atom){i + 1, (int[]){0}}, negated, WORDING_PLAIN),
                FACTS[i][negated]);
        assert_text(model_describe_step(model, i, (int[]){0}, WORDING_PLAIN), STEPS[i]);
    }
}

static void test_negation(void)
{
    static const char *const CASES[][2] = {
        {"the doors are shut", "the doors are not shut"},
        {"{?x} is not safe", "{?x} is safe"},
        {"{?x} has been tested", "{?x} has not been tested"},
        {"{?x} can fly", "{?x} cannot fly"},
        {"The tank has fuel", "it is not true that the tank has fuel"},
        {"a crew is at {?x}", "it is not true that a crew is at {?x}"},
        {"{?x} is open and safe", "it is not true that {?x} is open and safe"},
        {"{?x} has a tool that is sharp", "it is not true that {?x} has a tool that is sharp"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_text(sentence_negate(CASES[i][0]), CASES[i][1]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pddl/normal-form", test_normal_form);
    g_test_add_func("/pddl/shadowing", test_shadowing);
    g_test_add_func("/pddl/nested-effects", test_nested_effects);
    g_test_add_func("/pddl/types", test_types);
    g_test_add_func("/pddl/ordinary-files", test_ordinary_files);
    g_test_add_func("/pddl/spelling", test_spelling);
    g_test_add_func("/pddl/strata", test_strata_and_changes);
    g_test_add_func("/pddl/costs", test_costs);
    g_test_add_func("/pddl/ignore-precondition", test_ignore_precondition);
    g_test_add_func("/pddl/sentences", test_sentences);
    g_test_add_func("/pddl/negation", test_negation);
    return g_test_run();
}
