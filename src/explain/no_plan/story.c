/* A chain of causes in words. */
#include "explain/no_plan/root_cause.h"

enum { MAX_STEPS_TOLD = 10 };

typedef struct {
    const Prospects *prospects;
    Wording wording;
    GPtrArray *sentences;
} Story;

/* Plain words go in quotes; PDDL has its brackets. Takes `words`. */
static char *set_apart(const Story *story, char *words)
{
    if (story->wording != WORDING_PLAIN)
        return words;
    g_autofree char *bare = words;
    return g_strdup_printf("\"%s\"", bare);
}

static void tell_of(const Story *story, const char *before, Literal obstacle, const char *after)
{
    g_autofree char *fact =
        set_apart(story, obstacle_describe(story->prospects, obstacle, story->wording));
    g_ptr_array_add(story->sentences, g_strconcat(before, fact, after, NULL));
}

static void tell_cause(const Story *story, Cause cause)
{
    if (cause.schema < 0) {
        tell_of(story, "For that to follow, ", cause.obstacle, " would have to hold.");
        return;
    }
    g_autofree char *step =
        set_apart(story, model_describe_step(story->prospects->model, cause.schema, cause.binding,
                                             story->wording));
    g_autofree char *before =
        g_strdup_printf("The step %s would bring that about, but it needs ", step);
    tell_of(story, before, cause.obstacle, ".");
}

/* A common slip is to forget where a thing starts. */
static void tell_if_left_out(const Story *story, Literal obstacle)
{
    const Prospects *prospects = story->prospects;
    Atom atom = obstacle_atom(prospects, obstacle);
    const Predicate *predicate = &prospects->model->predicates.at[atom.symbol];
    if (!obstacle_is_left_out(prospects, obstacle))
        return;
    g_ptr_array_add(story->sentences,
                    g_strdup_printf("The initial state has '%s' facts, but none for %s.",
                                    predicate->name.spelling,
                                    prospects->model->objects.at[atom.terms[0]].name.spelling));
}

static void tell_root(const Story *story, Chain chain)
{
    Literal last = chain.causes[chain.count - 1].obstacle;
    if (chain.root == ROOT_FIXED)
        tell_of(story, "Root cause: ", last,
                " is not true at the start, and no action can make it true.");
    if (chain.root == ROOT_MISSING)
        tell_of(story, "Root cause: ", last,
                " is not true at the start, and no step that would make it true can ever run.");
    if (chain.root == ROOT_CIRCLE)
        tell_of(story, "Root cause: that leads in a circle back to ", last,
                ", and nothing in the circle is true at the start.");
    if (chain.root == ROOT_MISSING || chain.root == ROOT_CIRCLE)
        tell_if_left_out(story, last);
}

void root_cause_tell(const Prospects *prospects, Chain chain, Wording wording, GPtrArray *sentences)
{
    Story story = {prospects, wording, sentences};
    int skipped = chain.count - 1 - MAX_STEPS_TOLD;
    for (int i = 1; i < chain.count; i++) {
        if (i == MAX_STEPS_TOLD / 2 + 1 && skipped > 1) {
            i += skipped;
            g_autofree char *before =
                g_strdup_printf("So it goes on for %d more steps, back to ", skipped);
            tell_of(&story, before, chain.causes[i - 1].obstacle, ".");
        }
        tell_cause(&story, chain.causes[i]);
    }
    tell_root(&story, chain);
}
