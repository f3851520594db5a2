#include "explain/breakpoint.h"

void breakpoint_free(Breakpoint *breakpoint)
{
    g_free(breakpoint->text);
    vec_clear(&breakpoint->objects);
    g_free(breakpoint);
}

static gboolean refuse(GError **error, const char *problem, const char *word)
{
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "%s '%s'", problem, word);
    return FALSE;
}

static gboolean add_name(Breakpoint *breakpoint, const Model *model, const char *word,
                         GError **error)
{
    breakpoint->schema = model_find_schema(model, word);
    breakpoint->predicate = model_find_predicate(model, word);
    return breakpoint->schema >= 0 || breakpoint->predicate >= 0 ||
           refuse(error, "there is no action or predicate", word);
}

static gboolean add_argument(Breakpoint *breakpoint, const Model *model, const char *word,
                             GError **error)
{
    int object = model_find_object(model, word);
    if (object < 0 && !g_str_equal(word, "_") && *word != '?')
        return refuse(error, "there is no object", word);
    vec_push(&breakpoint->objects, object);
    int count = breakpoint->objects.count;
    if (breakpoint->schema >= 0 &&
        count > model->schemas.at[breakpoint->schema].scope.parameter_count)
        breakpoint->schema = -1;
    if (breakpoint->predicate >= 0 && count > model->predicates.at[breakpoint->predicate].arity)
        breakpoint->predicate = -1;
    return breakpoint->schema >= 0 || breakpoint->predicate >= 0 ||
           refuse(error, "one argument too many:", word);
}

Breakpoint *breakpoint_parse(const Model *model, const char *pattern, GError **error)
{
    g_autoptr(Breakpoint) breakpoint = g_new0(Breakpoint, 1);
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(pattern), "()\t", ' '));
    g_auto(GStrv) words = g_strsplit(bare, " ", -1);
    breakpoint->text = g_strdup_printf("(%s)", bare);
    if (!add_name(breakpoint, model, *words ? *words : "", error))
        return NULL;
    for (int i = 1; words[i]; i++)
        if (*words[i] && !add_argument(breakpoint, model, words[i], error))
            return NULL;
    return g_steal_pointer(&breakpoint);
}

static gboolean arguments_match(const Breakpoint *breakpoint, const int *arguments)
{
    for (int i = 0; i < breakpoint->objects.count; i++)
        if (breakpoint->objects.at[i] >= 0 && breakpoint->objects.at[i] != arguments[i])
            return FALSE;
    return TRUE;
}

static gboolean is_action(const Breakpoint *breakpoint, const Task *task, int action)
{
    return action >= 0 && task->actions[action].schema == breakpoint->schema &&
           arguments_match(breakpoint, task->actions[action].arguments);
}

static gboolean is_fact(const Breakpoint *breakpoint, const Task *task, Literal literal)
{
    Atom atom = task->facts[literal_fact(literal)];
    return breakpoint->predicate >= 0 && atom.symbol == breakpoint->predicate &&
           arguments_match(breakpoint, atom.terms);
}

static int added_action(const RepairView *view)
{
    if (view->taken < 0 || view->resolvers[view->taken].kind != RESOLVE_ADD_STEP)
        return -1;
    return view->plan->task->effects[view->resolvers[view->taken].effect].action;
}

gboolean breakpoint_hit(const Breakpoint *breakpoint, const RepairView *view)
{
    const PartialPlan *plan = view->plan;
    Flaw flaw = view->flaws[0].flaw;
    if (flaw.kind == FLAW_OPEN)
        return is_fact(breakpoint, plan->task, plan->needs.at[flaw.need].literal) ||
               is_action(breakpoint, plan->task, added_action(view));
    return is_fact(breakpoint, plan->task, plan->links.at[flaw.link].literal) ||
           is_action(breakpoint, plan->task, plan->steps.at[flaw.step].action);
}
