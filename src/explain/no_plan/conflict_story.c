/* A conflict in words: which goals clash, and the most direct reason that can be found. */
#include "explain/no_plan/conflict.h"
#include "task/invariants.h"

enum { MAX_LISTED = 6, MAX_REGRESSIONS = 8, MAX_GIVERS_TRIED = 4 };

/* "a", "b" and "c". */
static char *quote_all(const Task *task, Span literals)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < MIN(literals.count, MAX_LISTED); i++) {
        g_autofree char *words = task_describe_literal(task, literals.at[i], WORDING_PLAIN);
        const char *separator = i == literals.count - 1 ? " and " : ", ";
        g_string_append_printf(text, "%s\"%s\"", i ? separator : "", words);
    }
    if (literals.count > MAX_LISTED)
        g_string_append_printf(text, " and %d more", literals.count - MAX_LISTED);
    return g_string_free(text, FALSE);
}

static char *quote(const Task *task, Literal literal)
{
    return quote_all(task, (Span){&literal, 1});
}

static gboolean undoes(const Task *task, int effect, Literal literal)
{
    Literal opposite = literal_opposite(literal);
    return span_contains(task->effects[effect].literals, opposite) ||
           span_contains(task_sure_effect(task, task->effects[effect].action), opposite);
}

static gboolean always_undoes(const Task *task, Literal given, Literal other)
{
    FOR_EACH (effect, task->givers[given])
        if (!undoes(task, effect, other))
            return FALSE;
    return task->givers[given].count > 0;
}

static void tell_undoing(const Task *task, Literal given, Literal other, GPtrArray *sentences)
{
    if (!always_undoes(task, given, other))
        return;
    g_autofree char *first = quote(task, given);
    g_autofree char *second = quote(task, other);
    g_ptr_array_add(sentences,
                    g_strdup_printf("Every step that brings about %s undoes %s%s.", first, second,
                                    task->givers[other].count ? "" : ", and none restores it"));
}

/* Counts, for each literal, the goals that some step gives by using it up. */
static void count_uses(const Task *task, Literal goal, int *uses)
{
    g_auto(IntVec) used = {0};
    FOR_EACH (effect, task->givers[goal])
        FOR_EACH (literal, task->actions[task->effects[effect].action].precondition)
            if (undoes(task, effect, literal))
                vec_push(&used, literal);
    int_vec_sort_unique(&used);
    FOR_EACH (literal, used)
        uses[literal]++;
}

static void tell_competition(const Task *task, Span goals, GPtrArray *sentences)
{
    g_autofree int *uses = g_new0(int, 2 * (gsize)task->fact_count);
    g_auto(IntVec) scarce = {0};
    FOR_EACH (goal, goals)
        count_uses(task, goal, uses);
    for (Literal literal = 0; literal < 2 * task->fact_count; literal++)
        if (uses[literal] == goals.count)
            vec_push(&scarce, literal);
    if (!scarce.count)
        return;
    g_autofree char *list = quote_all(task, span_of(&scarce));
    g_ptr_array_add(sentences,
                    g_strdup_printf("The steps that bring them about compete for %s, and each "
                                    "uses up what it takes.",
                                    list));
}

static void tell_exclusion(const Task *task, Span pair, Budget *budget, GPtrArray *sentences)
{
    if (literal_negated(pair.at[0]) || literal_negated(pair.at[1]))
        return;
    g_autoptr(MutexGroups) groups = mutex_groups_new(task, budget);
    FOR_EACH (group, groups->groups_of[literal_fact(pair.at[0])]) {
        if (!span_contains(groups->groups[group], literal_fact(pair.at[1])))
            continue;
        g_auto(IntVec) members = {0};
        int_vec_assign(&members, pair);
        FOR_EACH (fact, groups->groups[group])
            if (!span_contains(pair, literal_of(fact, FALSE)))
                vec_push(&members, literal_of(fact, FALSE));
        g_autofree char *list = quote_all(task, span_of(&members));
        g_ptr_array_add(sentences, g_strdup_printf("Only one of %s can be true at a time.", list));
        return;
    }
}

/* Gives the most direct reason that there is. */
static void tell_clash(const Task *task, Span literals, Budget *budget, GPtrArray *sentences)
{
    guint told = sentences->len;
    for (int i = 0; literals.count == 2 && i < 2; i++)
        tell_undoing(task, literals.at[i], literals.at[1 - i], sentences);
    if (sentences->len == told && literals.count == 2)
        tell_exclusion(task, literals, budget, sentences);
    if (sentences->len == told)
        tell_competition(task, literals, sentences);
}

/* The ways to a literal: effects for a base fact, rules for a derived one. */
static Span ways_to(const Task *task, Literal literal)
{
    if (!task_is_derived(task, literal_fact(literal)))
        return task->givers[literal];
    return literal_negated(literal) ? (Span){0} : task->rules_of[literal_fact(literal)];
}

/* Fills `needs`, and returns the way's action, or -1 for a rule. */
static int needs_of(const Task *task, Literal literal, int way, IntVec *needs)
{
    if (task_is_derived(task, literal_fact(literal))) {
        int_vec_assign(needs, task->rules[way].body);
        return -1;
    }
    const Effect *effect = &task->effects[way];
    int_vec_assign(needs, task->actions[effect->action].precondition);
    int_vec_append(needs, effect->condition);
    int_vec_sort_unique(needs);
    return effect->action;
}

static char *tell_needs(const Task *task, int action, Span needs)
{
    g_autofree char *list = quote_all(task, needs);
    const char *ending = needs.count > 1 ? " at the same time, which can never be" : "";
    if (action < 0)
        return g_strdup_printf("For that to follow, it takes %s%s.", list, ending);
    g_autofree char *step = task_describe_action(task, action, WORDING_PLAIN);
    return g_strdup_printf("The step \"%s\" would bring that about, but it needs %s%s.", step, list,
                           ending);
}

/* Finds what one way to the last literal of `path` needs in vain. FALSE if none tells more. */
static gboolean regress(const Task *task, const IntVec *path, Effort *effort, IntVec *needs,
                        GPtrArray *sentences)
{
    Span ways = ways_to(task, vec_last(path));
    for (int i = 0; i < MIN(ways.count, MAX_GIVERS_TRIED); i++) {
        int action = needs_of(task, vec_last(path), ways.at[i], needs);
        if (effort_solve(effort, task, span_of(needs)) != HASSE_UNSOLVABLE)
            continue;
        conflict_minimise(task, needs, effort);
        if (needs->count == 1 && span_contains(span_of(path), needs->at[0]))
            continue;
        g_ptr_array_add(sentences, tell_needs(task, action, span_of(needs)));
        return TRUE;
    }
    return FALSE;
}

static void tell_lone_goal(const Task *task, Literal goal, Effort *effort, GPtrArray *sentences)
{
    g_autofree char *words = quote(task, goal);
    g_ptr_array_add(sentences, g_strdup_printf("The goal %s can never be reached.", words));
    g_auto(IntVec) path = {0};
    g_auto(IntVec) needs = {0};
    vec_push(&path, goal);
    while (path.count <= MAX_REGRESSIONS && regress(task, &path, effort, &needs, sentences)) {
        if (needs.count > 1) {
            tell_clash(task, span_of(&needs), effort->budget, sentences);
            return;
        }
        vec_push(&path, needs.at[0]);
    }
}

void conflict_tell(const Task *task, Span goals, gboolean minimal, Effort *effort,
                   GPtrArray *sentences)
{
    if (goals.count == 1) {
        tell_lone_goal(task, goals.at[0], effort, sentences);
        return;
    }
    g_autofree char *list = quote_all(task, goals);
    g_ptr_array_add(sentences, g_strdup_printf("The goals %s can never hold together.", list));
    if (!minimal)
        g_ptr_array_add(sentences, g_strdup("Fewer of them may conflict too: the search for a "
                                            "smaller set was cut short."));
    else if (goals.count == 2)
        g_ptr_array_add(sentences, g_strdup("Each can be reached without the other."));
    else
        g_ptr_array_add(sentences,
                        g_strdup_printf("Any %d of the %d can.", goals.count - 1, goals.count));
    tell_clash(task, goals, effort->budget, sentences);
}
