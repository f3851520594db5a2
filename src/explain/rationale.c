#include "explain/rationale.h"

#include "pddl/atom_table.h"

typedef VEC(Reason) ReasonVec;

static void push_pair(IntVec *pairs, int key, int value)
{
    vec_push(pairs, key);
    vec_push(pairs, value);
}

static Span *by_step(Rationale *rationale, const IntVec *pairs)
{
    return spans_by_key(&rationale->arena, plan_finish(rationale->plan) + 1, span_of(pairs));
}

static void number_facts(Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    int *fact = arena_new(&rationale->arena, int, plan->links.count);
    AtomTable literals = {0};
    for (int i = 0; i < plan->links.count; i++) {
        const PlanLink *link = &plan->links.at[i];
        Span objects = {link->atom.terms, plan->model->predicates.at[link->atom.symbol].arity};
        fact[i] =
            atom_table_add(&literals, 2 * link->atom.symbol + (link->negated ? 1 : 0), objects);
    }
    atom_table_clear(&literals);
    rationale->fact = fact;
    rationale->fact_text = arena_new(&rationale->arena, const char *, plan->links.count);
}

static void index_by_giver(Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    g_auto(IntVec) pairs = {0};
    for (int link = 0; link < plan->links.count; link++)
        if (hasse_plan_precedes(plan, plan->links.at[link].from, plan->links.at[link].to))
            push_pair(&pairs, plan->links.at[link].from, link);
    rationale->links_from = by_step(rationale, &pairs);
}

static void index_by_taker_and_fact(Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    g_auto(IntVec) into = {0};
    g_auto(IntVec) firsts = {0};
    int *seen_before = arena_new(&rationale->arena, int, plan->links.count);
    for (int step = 0; step < plan_finish(plan); step++)
        FOR_EACH (link, rationale->links_from[step]) {
            push_pair(&into, plan->links.at[link].to, link);
            if (seen_before[rationale->fact[link]] != step + 1)
                push_pair(&firsts, step, link);
            seen_before[rationale->fact[link]] = step + 1;
        }
    rationale->links_into = by_step(rationale, &into);
    rationale->facts_from = by_step(rationale, &firsts);
}

/* Links come by giver, so those from Start are rotated from the front to the back. */
static void number_goals(Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    Span links = rationale->links_into[plan_finish(plan)];
    int *goals = arena_new(&rationale->arena, int, links.count), kept = 0;
    int *goal_of = arena_new(&rationale->arena, int, plan->links.count);
    while (kept < links.count && plan->links.at[links.at[kept]].from == 0)
        kept++;
    for (int goal = 0; goal < links.count; goal++) {
        goals[goal] = links.at[(goal + kept) % links.count];
        goal_of[goals[goal]] = goal;
    }
    rationale->goals = (Span){goals, links.count};
    rationale->goal_of = goal_of;
    rationale->goal_words = bitset_words(links.count - kept);
}

static void trace_goals_back(Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    int words = rationale->goal_words;
    rationale->serves = arena_new(&rationale->arena, Word, (gsize)words * (gsize)plan_finish(plan));
    for (int i = plan->order.count - 1; i >= 0; i--) {
        Word *served = bitset_row(rationale->serves, words, plan->order.at[i]);
        FOR_EACH (link, rationale->links_from[plan->order.at[i]]) {
            int to = plan->links.at[link].to;
            if (to == plan_finish(plan))
                bitset_add(served, rationale->goal_of[link]);
            else
                bitset_unite(served, rationale_goals_served(rationale, to), words);
        }
    }
}

static int first_in_stage(const Plan *plan, Span steps, int stage)
{
    FOR_EACH (step, steps)
        if (plan->stage[step] == stage)
            return step;
    return 0;
}

static void find_longest_chain(Rationale *rationale)
{
    const Plan *plan = rationale->plan;
    int *chain = arena_new(&rationale->arena, int, plan->depth);
    int *next = arena_new(&rationale->arena, int, plan_finish(plan) + 1);
    int after = plan_finish(plan);
    Span candidates = plan->order;
    for (int stage = plan->depth; stage > 0; stage--) {
        int step = chain[stage - 1] = first_in_stage(plan, candidates, stage);
        next[step] = after;
        candidates = plan->predecessors[step];
        after = step;
    }
    next[0] = after;
    rationale->chain = (Span){chain, plan->depth};
    rationale->chain_next = next;
}

gboolean check_acyclic(const Plan *plan, GError **error)
{
    if (!plan->ancestors)
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_INPUT, "the plan's orderings form a cycle");
    return plan->ancestors != NULL;
}

Rationale *rationale_new(const Plan *plan)
{
    Rationale *rationale = g_new0(Rationale, 1);
    rationale->plan = plan;
    rationale->effects = effects_new(plan);
    number_facts(rationale);
    index_by_giver(rationale);
    index_by_taker_and_fact(rationale);
    number_goals(rationale);
    trace_goals_back(rationale);
    find_longest_chain(rationale);
    return rationale;
}

void rationale_free(Rationale *rationale)
{
    effects_free(rationale->effects);
    arena_clear(&rationale->arena);
    g_free(rationale);
}

static void find_links(const Rationale *rationale, int before, int after, ReasonVec *reasons)
{
    const PlanLink *links = rationale->plan->links.at;
    Span into = rationale->links_into[after];
    int low = 0;
    for (int high = into.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (links[into.at[middle]].from < before)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < into.count && links[into.at[low]].from == before; low++)
        vec_push(reasons, (Reason){REASON_LINK, into.at[low], FALSE});
}

static void find_threats(Rationale *rationale, int before, int after, Certainty wanted,
                         ReasonVec *reasons)
{
    const PlanLink *links = rationale->plan->links.at;
    FOR_EACH (link, rationale->links_into[before])
        if (effects_undo(rationale->effects, after, &links[link]) == wanted)
            vec_push(reasons, (Reason){REASON_PROMOTION, link, wanted == SOMETIMES});
    FOR_EACH (link, rationale->facts_from[after])
        if (effects_undo(rationale->effects, before, &links[link]) == wanted)
            vec_push(reasons, (Reason){REASON_DEMOTION, link, wanted == SOMETIMES});
}

Reasons rationale_reasons(Rationale *rationale, int before, int after)
{
    ReasonVec found = {0};
    gboolean real_steps = before > 0 && after < plan_finish(rationale->plan);
    find_links(rationale, before, after, &found);
    if (real_steps && !found.count)
        find_threats(rationale, before, after, ALWAYS, &found);
    if (real_steps && !found.count)
        find_threats(rationale, before, after, SOMETIMES, &found);
    Reasons reasons = {NULL, found.count};
    if (found.count)
        reasons.at = arena_copy(&rationale->arena, found.at, sizeof(Reason) * (gsize)found.count);
    vec_clear(&found);
    return reasons;
}

const char *rationale_fact(Rationale *rationale, int link)
{
    const char **text = &rationale->fact_text[rationale->fact[link]];
    if (!*text) {
        const PlanLink *given = &rationale->plan->links.at[link];
        g_autofree char *words =
            model_describe_fact(rationale->plan->model, given->atom, given->negated, WORDING_PLAIN);
        *text = arena_copy(&rationale->arena, words, strlen(words) + 1);
    }
    return *text;
}
