/* Requirements never decide what is read. A list that leaves out a feature in use earns a warning,
 * because other planners refuse such a file. */
#include "pddl/reader.h"

enum {
    NEEDS_QUANTIFIERS = NEEDS_EXISTS | NEEDS_FORALL,
    NEEDS_ADL = NEEDS_TYPING | NEEDS_NEGATION | NEEDS_DISJUNCTION | NEEDS_EQUALITY |
                NEEDS_QUANTIFIERS | NEEDS_CONDITIONAL_EFFECTS,
};

/* The first row that allows a feature is the one to recommend. */
static const struct {
    const char *name;
    guint allows;
} REQUIREMENTS[] = {
    {":strips", 0},
    {":typing", NEEDS_TYPING},
    {":negative-preconditions", NEEDS_NEGATION},
    {":disjunctive-preconditions", NEEDS_DISJUNCTION | NEEDS_NEGATION},
    {":equality", NEEDS_EQUALITY},
    {":existential-preconditions", NEEDS_EXISTS},
    {":universal-preconditions", NEEDS_FORALL},
    {":quantified-preconditions", NEEDS_QUANTIFIERS},
    {":conditional-effects", NEEDS_CONDITIONAL_EFFECTS},
    {":derived-predicates", NEEDS_DERIVED},
    {":action-costs", NEEDS_COSTS},
    {":adl", NEEDS_ADL},
    {":ucpop", NEEDS_ADL | NEEDS_DERIVED},
    {":domain-axioms", NEEDS_DERIVED},
    {":fluents", NEEDS_COSTS},
    {":numeric-fluents", NEEDS_COSTS},
    {":object-fluents", 0},
    {":durative-actions", 0},
    {":duration-inequalities", 0},
    {":continuous-effects", 0},
    {":timed-initial-literals", 0},
    {":preferences", 0},
    {":constraints", 0},
    {":time", 0},
};

static void read_requirement(Reader *reader, const Node *word)
{
    Suggestion suggestion = {.word = reader_key(reader, word)};
    for (gsize i = 0; i < G_N_ELEMENTS(REQUIREMENTS); i++) {
        if (strcmp(REQUIREMENTS[i].name, suggestion.word) == 0) {
            reader->allowed |= REQUIREMENTS[i].allows;
            return;
        }
        suggestion_offer(&suggestion, REQUIREMENTS[i].name);
    }
    g_autofree char *hint = suggestion_text(&suggestion);
    diagnostics_warn(reader->errors.diagnostics, reader_position(reader, word),
                     "unknown requirement '%s'%s", suggestion.word, hint);
}

void read_requirements(Reader *reader, const Node *section)
{
    reader->lists_requirements |= !reader->in_problem;
    Items items = arguments_of(section);
    for (const Node *item; (item = reader_next(reader, &items));) {
        if (is_list(item))
            reader_expected(reader, "a requirement such as :strips", item, section);
        else
            read_requirement(reader, item);
    }
}

void reader_require(Reader *reader, Requirement requirement, const Node *use)
{
    if (!reader->lists_requirements || reader->allowed & requirement)
        return;
    gsize row = 0;
    while (!(REQUIREMENTS[row].allows & requirement))
        row++;
    reader->allowed |= requirement;
    diagnostics_warn(reader->errors.diagnostics, reader_position(reader, use),
                     "this needs %s, which :requirements does not list; reading it anyway",
                     REQUIREMENTS[row].name);
}
