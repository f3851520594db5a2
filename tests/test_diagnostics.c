/* Errors and warnings: their place, their words, and the limits. */
#include "pddl/lint.h"

/* Every message for the text, rendered. `code` gets the error's, or -1. */
static char *messages_for(const char *text, int *code)
{
    g_autoptr(HasseDiagnostics) diagnostics = hasse_diagnostics_new();
    g_autoptr(GError) error = NULL;
    HasseSource source = {"f", text, strlen(text)};
    g_autoptr(HasseModel) model = hasse_model_read(&source, 1, NULL, diagnostics, &error);
    if (model)
        model_lint(model, diagnostics);
    *code = error ? error->code : -1;
    GString *all = g_string_new(NULL);
    for (int i = 0; i < hasse_diagnostics_count(diagnostics); i++) {
        g_autofree char *one = hasse_diagnostics_render(diagnostics, i, FALSE);
        g_string_append(all, one);
    }
    return g_string_free(all, FALSE);
}

/* A '|' in the text marks the place of the message. */
static void check(const char *marked, int expected_code, const char *words)
{
    const char *mark = strchr(marked, '|');
    int line = 1, column = 1, code;
    for (const char *at = marked; at < mark; at = g_utf8_next_char(at)) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    g_autofree char *text = g_strdup_printf("%.*s%s", (int)(mark - marked), marked, mark + 1);
    g_autofree char *messages = messages_for(text, &code);
    g_autofree char *expected = g_strdup_printf("f:%d:%d: %s: %s", line, column,
                                                expected_code < 0 ? "warning" : "error", words);
    if (!strstr(messages, expected))
        g_assert_cmpstr(messages, ==, expected);
    g_assert_cmpint(code, ==, expected_code);
}

static void check_all(const char *const (*cases)[2], gsize count, int code)
{
    for (gsize i = 0; i < count; i++)
        check(cases[i][0], code, cases[i][1]);
}

#define DOMAIN(more)                                                                               \
    "(define (domain d) (:types place crate) (:constants home - place)\n"                          \
    "(:predicates (at ?p - place) (ready)) (:functions (fuel))\n" more ")"
#define ACTION(parts) DOMAIN("(:action go :parameters (?to - place) " parts ")")
#define PROBLEM(sections)                                                                          \
    ACTION(":effect (and (at ?to) (increase (total-cost) (fuel)))")                                \
    "(define (problem p) " sections ")"

static void test_mistakes(void)
{
    static const char *const CASES[][2] = {
        {"|", "the file holds no domain and no problem"},
        {"(|go home)", "expected (define (domain NAME) ...)"},
        {"(define (problem |p) (:goal ()))", "this is a problem; its domain is needed too"},
        {DOMAIN("") "(define |(domain e))", "this is a second domain"},
        {DOMAIN("(|:actoin go)"), "a domain has no section ':actoin'; did you mean ':action'?"},
        {DOMAIN("(:constants caf|\xE9)"), "the byte 0xE9 is not text"},
        {DOMAIN("(:constants été - |plaec)"), "unknown type 'plaec'; did you mean 'place'?"},
        {DOMAIN("(:constants a |-)"), "expected a type after this '-'"},
        {DOMAIN("(:predicates (|at))"), "'at' is declared with both 1 and 0 parameters"},
        {DOMAIN("(:action a) (:action |A)"), "there are two actions named 'A'"},
        {DOMAIN("(:action a :parameters (?x |?X))"), "variable '?x' is listed twice"},
        {DOMAIN("(:action a :parameters (|x))"), "expected a variable such as ?x, found 'x'"},
        {DOMAIN("(:constants |a, b)"), "PDDL separates names with spaces, not commas"},
        {DOMAIN("(:action a :parameters (?x-place) :effect (at |?x))"),
         "unknown variable '?x'; '?x-place' is one name"},
        {ACTION(":precondition (|(ready) (ready))"), "expected a predicate, or an 'and'"},
        {DOMAIN("(:derived (a) (b)) (:derived (b) |(not (a)))"), "the rules are not stratified"},
        {DOMAIN("(:derived (a) ()) (:action b :effect |(a))"), "an effect cannot change 'a'"},
        {ACTION("|:effects ()"),
         "expected :parameters, :precondition or :effect, found ':effects'"},
        {ACTION(":effect (ready) |(at ?to)"), "expected one formula; join several with (and ...)"},
        {ACTION(":effect (at |to)"), "unknown object 'to'; did you mean '?to'?"},
        {ACTION(":effect (|on ?to)"), "unknown predicate 'on'; declare it under :predicates"},
        {ACTION(":effect (|adn (ready))"), "unknown predicate 'adn'; did you mean 'and'?"},
        {ACTION(":effect |(at)"), "'at' takes 1 argument, not 0"},
        {ACTION(":effect (|or (ready))"), "'or' belongs in a condition; an effect must say"},
        {ACTION(":effect (|imply (ready) (ready))"),
         "'imply' belongs in a condition; an effect uses 'when'"},
        {ACTION(":precondition (|when (ready) (ready))"), "'when' belongs in an effect"},
        {ACTION(":effect (not (|and (ready)))"), "'and' cannot be used here"},
        {ACTION(":effect (at ?to |- place)"), "a type is written only where a name is declared"},
        {ACTION(":precondition (|!= ?to home)"), "unknown predicate '!='; write (not (= ?a ?b))"},
        {ACTION(":precondition (|!ready)"), "unknown predicate '!ready'; negate a fact with (not"},
        {ACTION(":precondition (and |# why\n)"),
         "expected a fact in brackets, found '#'; a comment starts with ';'"},
        {DOMAIN("(:action a :parameters (?x |– place))"),
         "expected a variable such as ?x, found '–'; that dash is not the plain '-'"},
        {ACTION(":precondition |ready"), "expected a fact in brackets, found 'ready'"},
        {ACTION(":precondition (|exist (?x) (ready))"),
         "unknown predicate 'exist'; did you mean 'exists'?"},
        {ACTION(":precondition (not (ready) |(ready))"), "one part too many"},
        {ACTION(":precondition (and (exists (?x) (at ?x)) (at |?x))"), "unknown variable '?x'"},
        {PROBLEM("(:init (ready) (not |(ready))) (:goal ())"), ":init says that this fact is both"},
        {PROBLEM("(:init (= (fuel) |1,5)) (:goal ())"), "expected a number such as 2 or 0.25"},
        {PROBLEM("(:init (= (fuel) 1) |(= (fuel) 2)) (:goal ())"),
         "this function was already given"},
        {PROBLEM("(:goal (ready) |(ready))"), "one part too many: expected one goal"},
        {DOMAIN("") "(define (problem |p))", "the problem has no :goal"},
    };
    check_all(CASES, G_N_ELEMENTS(CASES), HASSE_ERROR_INPUT);
}

static void test_refusals(void)
{
    static const char *const CASES[][2] = {
        {DOMAIN("(|:durative-action a :parameters () :duration (= ?duration 1))"),
         "durative actions"},
        {ACTION(":precondition (|>= (fuel) 1)"), "numeric fluents are not supported"},
        {ACTION(":precondition (= |(fuel) 1)"), "numeric and object fluents are not supported"},
        {ACTION(":effect (increase |(fuel) 1)"), "numeric fluents are not supported"},
        {ACTION(":effect (increase (total-cost) |-1)"), "negative costs are not supported"},
        {ACTION(":effect (when |(ready) (and (ready) (increase (total-cost) 1)))"),
         "state-dependent costs"},
        {ACTION(":effect (|oneof (ready) ())"), "nondeterministic choices are not supported"},
        {PROBLEM("(:init (= (fuel) |-2)) (:goal ())"), "negative costs are not supported"},
        {PROBLEM("(:init |(at 10 (ready))) (:goal ())"),
         "timed initial literals are not supported"},
        {PROBLEM("(:goal (|preference p (ready)))"), "preferences are not supported"},
        {PROBLEM("(:goal ()) (|:constraints (always (ready)))"), "trajectory constraints"},
        {PROBLEM("(:goal ()) (:metric |maximize (total-cost))"), "numeric metrics other than"},
    };
    check_all(CASES, G_N_ELEMENTS(CASES), HASSE_ERROR_UNSUPPORTED);
}

static void test_brackets(void)
{
    static const char *const CASES[][2] = {
        {"|(define (domain d) (:predicates (p))", "missing ')': this '(' is not closed"},
        {"(define (domain d) (:predicates |(p ?x (q)))", "missing ')' in the :predicates section"},
        {ACTION(":precondition |(and (ready) :effect (ready)"), "missing ')' in action 'go'"},
        {ACTION(":effect (and |(not (ready) (at ?to))"), "missing ')' in action 'go'"},
        {ACTION(":effect (when |(and (ready) (at ?to))"), "missing ')' in action 'go'"},
        {ACTION("\n :precondition (and\n  |(or (ready)\n    (at ?to)\n  (ready))"), "missing ')'"},
        {DOMAIN("|(:action a :effect (ready) (:action b))"), "missing ')' in action 'a'"},
        {DOMAIN("") "|)", "one ')' too many"},
        {ACTION(":effect (and (ready)|) (at ?to))"), "one ')' too many in action 'go'"},
        {ACTION(":precondition (ready)|) :effect (ready)"), "one ')' too many in action 'go'"},
        {PROBLEM("(:init (ready)|) (at home)) (:goal ())"),
         "one ')' too many in the :init section"},
    };
    check_all(CASES, G_N_ELEMENTS(CASES), HASSE_ERROR_INPUT);
}

static void test_warnings(void)
{
    static const char *const CASES[][2] = {
        {DOMAIN("(:requirements :typing |:equalty)"),
         "unknown requirement ':equalty'; did you mean ':equality'?"},
        {DOMAIN("(:requirements :typing) (:action a :precondition (|or))"),
         "this needs :disjunctive-preconditions"},
        {DOMAIN("(:types a - b |b - a)"), "type 'b' is its own ancestor"},
        {DOMAIN("(:predicates (|idle))"), "unused predicate 'idle'"},
        {DOMAIN("(:action a :parameters (|?x) :effect (ready))"),
         "unused parameter '?x' of action 'a'"},
        {DOMAIN("(:action |a)"), "action 'a' changes nothing"},
        {DOMAIN("(:action a :parameters (?c - crate) :effect |(at ?c))"),
         "wrong type: argument 1 of 'at'"},
        {DOMAIN("; @say Go |{?too}\n(:action a :parameters (?to))"),
         "'a' has no parameter ?too; did you mean '?to'?"},
        {DOMAIN("; |@say Lost\n(:constants c)"), "this sentence is next to no action or predicate"},
        {PROBLEM("(:domain |e) (:goal ())"), "the problem is for domain 'e'"},
        {PROBLEM("(:objects |c - crate) (:goal ())"), "unused object 'c'"},
        {PROBLEM("(:objects c - crate) (:init |(at c)) (:goal ())"), "wrong type"},
        {ACTION(":effect (at |x)") "(define (problem p) (:objects x - place) (:goal ()))",
         "'x' is declared only by the problem"},
        {ACTION(":effect (increase (total-cost) |2)") "(define (problem p) (:goal ()))",
         "costs are ignored"},
    };
    check_all(CASES, G_N_ELEMENTS(CASES), -1);
}

static void test_several_errors(void)
{
    int code;
    g_autofree char *messages = messages_for("(define (domain d) (:predicates (lit ?x))\r\n"
                                             "\t(:action a :effect (and (lt) (lt)\r\n"
                                             "(lit))))",
                                             &code);
    g_assert_cmpstr(messages, ==,
                    "f:2:27: error: unknown predicate 'lt'; did you mean 'lit'?\n"
                    "    2 |  (:action a :effect (and (lt) (lt)\n"
                    "      |                           ^~\n"
                    "f:3:1: error: 'lit' takes 1 argument, not 0\n"
                    "    3 | (lit))))\n"
                    "      | ^~~~~\n"
                    "f:1:34: note: it is declared here\n"
                    "    1 | (define (domain d) (:predicates (lit ?x))\n"
                    "      |                                  ^~~\n");
}

static char *repeat(const char *head, const char *format, int count, const char *tail)
{
    GString *text = g_string_new(head);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%d ", format, i);
    return g_string_free(g_string_append(text, tail), FALSE);
}

static void test_limits(void)
{
    static const struct {
        const char *head, *item, *tail, *words;
    } CASES[] = {
        {"", "(", "", "brackets are nested deeper than the limit of 1000"},
        {"(define (domain d) (:action a :parameters (", "?x", ")))", "more variables are in scope"},
        {"(define (domain d) (:predicates (p ?x)) (:action a :effect (p ", "o", ")))",
         "note: stopping after 20 errors"},
        {"(define (domain d) (:requirements ", ":r", "))", "note: 1980 more like this left out"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        int code;
        g_autofree char *text = repeat(CASES[i].head, CASES[i].item, 2000, CASES[i].tail);
        g_autofree char *messages = messages_for(text, &code);
        g_assert_nonnull(strstr(messages, CASES[i].words));
        g_assert_cmpuint(strlen(messages), <, 10000);
    }
}

static void assert_fails(HasseSource source, HasseLimits *limits, int code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(hasse_model_read(&source, 1, limits, NULL, &error));
    g_assert_error(error, HASSE_ERROR, code);
    g_assert_nonnull(strstr(error->message, words));
}

static void test_unreadable(void)
{
    assert_fails((HasseSource){.name = "absent.pddl"}, NULL, HASSE_ERROR_IO,
                 "cannot read absent.pddl");
    assert_fails((HasseSource){.name = "."}, NULL, HASSE_ERROR_IO, "cannot read .");
    assert_fails((HasseSource){"f", "", (gsize)1 << 30}, NULL, HASSE_ERROR_INPUT,
                 "limit of 512 MiB");
    assert_fails((HasseSource){"f", "\n(\0d\0", 5}, NULL, HASSE_ERROR_INPUT,
                 "f:2:2: the byte 0x00");
    g_autoptr(HasseLimits) limits = hasse_limits_new();
    hasse_limits_cancel(limits);
    assert_fails((HasseSource){"f", "()", 2}, limits, HASSE_ERROR_LIMIT, "interrupted");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/diagnostics/mistakes", test_mistakes);
    g_test_add_func("/diagnostics/refusals", test_refusals);
    g_test_add_func("/diagnostics/brackets", test_brackets);
    g_test_add_func("/diagnostics/warnings", test_warnings);
    g_test_add_func("/diagnostics/several-errors", test_several_errors);
    g_test_add_func("/diagnostics/limits", test_limits);
    g_test_add_func("/diagnostics/unreadable", test_unreadable);
    return g_test_run();
}
