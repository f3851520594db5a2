#include "pddl/keywords.h"

#include <string.h>

static const struct {
    const char *text;
    const char *unsupported;
} KEYWORDS[KEYWORD_COUNT] = {
    [KEY_REQUIREMENTS] = {":requirements", NULL},
    [KEY_TYPES] = {":types", NULL},
    [KEY_CONSTANTS] = {":constants", NULL},
    [KEY_PREDICATES] = {":predicates", NULL},
    [KEY_FUNCTIONS] = {":functions", NULL},
    [KEY_DERIVED] = {":derived", NULL},
    [KEY_ACTION] = {":action", NULL},
    [KEY_DOMAIN_NAME] = {":domain", NULL},
    [KEY_OBJECTS] = {":objects", NULL},
    [KEY_INIT] = {":init", NULL},
    [KEY_GOAL] = {":goal", NULL},
    [KEY_METRIC] = {":metric", NULL},
    [KEY_LENGTH] = {":length", NULL},
    [KEY_CONSTRAINTS] = {":constraints", "trajectory constraints"},
    [KEY_DURATIVE_ACTION] = {":durative-action", "durative actions"},
    [KEY_PROCESS] = {":process", "processes"},
    [KEY_EVENT] = {":event", "events"},
    [KEY_AXIOM] = {":axiom", "PDDL 1.2 axioms"},
    [KEY_TASK] = {":task", "hierarchical tasks"},
    [KEY_METHOD] = {":method", "hierarchical tasks"},
    [KEY_HTN] = {":htn", "hierarchical tasks"},
    [KEY_PARAMETERS] = {":parameters", NULL},
    [KEY_PRECONDITION] = {":precondition", NULL},
    [KEY_EFFECT] = {":effect", NULL},
    [KEY_VARS] = {":vars", "PDDL 1.2 local variables"},
    [KEY_OBSERVE] = {":observe", "sensing actions"},
    [KEY_AND] = {"and", NULL},
    [KEY_OR] = {"or", NULL},
    [KEY_NOT] = {"not", NULL},
    [KEY_IMPLY] = {"imply", NULL},
    [KEY_FORALL] = {"forall", NULL},
    [KEY_EXISTS] = {"exists", NULL},
    [KEY_WHEN] = {"when", NULL},
    [KEY_EQUALS] = {"=", NULL},
    [KEY_EITHER] = {"either", NULL},
    [KEY_INCREASE] = {"increase", "numeric fluents"},
    [KEY_DECREASE] = {"decrease", "numeric fluents"},
    [KEY_ASSIGN] = {"assign", "numeric fluents"},
    [KEY_SCALE_UP] = {"scale-up", "numeric fluents"},
    [KEY_SCALE_DOWN] = {"scale-down", "numeric fluents"},
    [KEY_LESS] = {"<", "numeric fluents"},
    [KEY_AT_MOST] = {"<=", "numeric fluents"},
    [KEY_GREATER] = {">", "numeric fluents"},
    [KEY_AT_LEAST] = {">=", "numeric fluents"},
    [KEY_PLUS] = {"+", "numeric fluents"},
    [KEY_DASH] = {"-", "numeric fluents"},
    [KEY_TIMES] = {"*", "numeric fluents"},
    [KEY_DIVIDE] = {"/", "numeric fluents"},
    [KEY_PREFERENCE] = {"preference", "preferences"},
    [KEY_ONEOF] = {"oneof", "nondeterministic choices"},
    [KEY_UNKNOWN] = {"unknown", "uncertain initial states"},
    [KEY_PROBABILISTIC] = {"probabilistic", "probabilistic effects"},
    [KEY_DEFINE] = {"define", NULL},
    [KEY_DOMAIN] = {"domain", NULL},
    [KEY_PROBLEM] = {"problem", NULL},
    [KEY_IN_PACKAGE] = {"in-package", NULL},
    [KEY_OBJECT] = {"object", NULL},
    [KEY_AT] = {"at", NULL},
    [KEY_MINIMIZE] = {"minimize", NULL},
    [KEY_TOTAL_COST] = {"total-cost", NULL},
    [KEY_TOTAL_TIME] = {"total-time", NULL},
};

void keywords_intern(Symbols *symbols)
{
    for (int i = 0; i < KEYWORD_COUNT; i++)
        symbols_intern(symbols, KEYWORDS[i].text, (int)strlen(KEYWORDS[i].text));
}

const char *keyword_unsupported_feature(int symbol)
{
    return symbol >= 0 && symbol < KEYWORD_COUNT ? KEYWORDS[symbol].unsupported : NULL;
}
