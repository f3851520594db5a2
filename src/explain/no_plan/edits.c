#include "explain/no_plan/edits.h"

#include "explain/no_plan/attempts.h"
#include "task/invariants.h"
#include "task/state.h"

enum { MAX_PER_RANK = 40, MAX_WANTED = 400, CHAIN_END = 5, QUERY_WORK = 2 * WORK_PER_MILLISECOND };

typedef struct {
    const Model *model;
    Prospects *prospects;
    Edits *edits;
    IntVec near_misses; /* Obstacles. */
    Chain chain;        /* Empty for a conflict. */
} Proposer;

static void propose(Proposer *proposer, Rank rank, Edit edit)
{
    if (proposer->edits->ranked[rank].count < MAX_PER_RANK)
        vec_push(&proposer->edits->ranked[rank], edit);
}

/* The one initial fact that differs just in its last argument, as the place of a thing does. */
static const Atom *find_old_place(const Model *model, Atom atom)
{
    const Predicate *predicate = &model->predicates.at[atom.symbol];
    const Atom *found = NULL;
    for (int i = 0; predicate->changes && predicate->arity && i < model->init.count; i++) {
        const Atom *fact = &model->init.at[i];
        if (fact->symbol != atom.symbol || !span_equal((Span){fact->terms, predicate->arity - 1},
                                                       (Span){atom.terms, predicate->arity - 1}))
            continue;
        if (found)
            return NULL;
        found = fact;
    }
    return found;
}

static void propose_obstacle(Proposer *proposer, Literal obstacle, Rank rank)
{
    Edit edit = {-1, obstacle_atom(proposer->prospects, obstacle), literal_negated(obstacle), NULL,
                 0};
    if (proposer->model->predicates.at[edit.atom.symbol].derived)
        return;
    const Atom *old = edit.negated ? NULL : find_old_place(proposer->model, edit.atom);
    budget_spend(proposer->prospects->budget, proposer->model->init.count);
    if (old)
        propose(proposer, MAX(rank, RANK_MOVE), (Edit){-1, edit.atom, FALSE, old, 1});
    propose(proposer, old ? MAX(rank, RANK_NOVELTY) : rank, edit);
}

/* Near misses: obstacles that alone keep an instance from being usable. */

static gboolean is_on_chain(Chain chain, Literal obstacle)
{
    for (int i = 0; i < chain.count; i++)
        if (chain.causes[i].obstacle == obstacle)
            return TRUE;
    return FALSE;
}

static int note_near_miss(const Attempt *attempt, gpointer data)
{
    Proposer *proposer = data;
    /* Beside a fixed root, an obstacle that is not fixed is only a consequence. */
    gboolean only_fixed = proposer->chain.count && proposer->chain.root == ROOT_FIXED;
    if (attempt->obstacles.count == 1 && (attempt->weight == FIXED_WEIGHT || !only_fixed) &&
        !is_on_chain(proposer->chain, attempt->obstacles.at[0]))
        vec_push(&proposer->near_misses, attempt->obstacles.at[0]);
    return FIXED_WEIGHT;
}

static void find_near_misses(Proposer *proposer, Atom atom, gboolean negated)
{
    prospects_allow(proposer->prospects, QUERY_WORK);
    attempts_to_give((AttemptSearch){proposer->prospects, FIXED_WEIGHT, note_near_miss, proposer},
                     atom, negated);
}

static void propose_near_misses(Proposer *proposer)
{
    enum { MAX_ODDNESS = 2 };
    int_vec_sort_unique(&proposer->near_misses);
    for (int oddness = -1; oddness <= MAX_ODDNESS; oddness++)
        FOR_EACH (obstacle, proposer->near_misses) {
            Rank rank = oddness > 0 ? RANK_NOVELTY : RANK_OVERSIGHT;
            if (proposer->edits->ranked[rank].count < MAX_PER_RANK &&
                obstacle_oddness(proposer->prospects, obstacle) == oddness)
                propose_obstacle(proposer, obstacle, rank);
        }
}

/* A goal that is out of reach: its root cause first. */

static void propose_for_chain(Proposer *proposer, Chain chain)
{
    int last = chain.count - 1;
    if (last && chain.root == ROOT_FIXED)
        propose_obstacle(proposer, chain.causes[last--].obstacle, RANK_OVERSIGHT);
    /* Of a long chain, only the two ends are worth a look. */
    g_auto(IntVec) ends = {0};
    for (int i = last; i >= 0; i--)
        if (i < CHAIN_END || i > last - CHAIN_END)
            vec_push(&ends, chain.causes[i].obstacle);
    FOR_EACH (obstacle, ends)
        find_near_misses(proposer, obstacle_atom(proposer->prospects, obstacle),
                         literal_negated(obstacle));
    propose_near_misses(proposer);
    FOR_EACH (obstacle, ends) {
        gboolean mends =
            chain.root != ROOT_FIXED || obstacle_is_left_out(proposer->prospects, obstacle);
        Rank rank = mends ? RANK_NOVELTY : RANK_SHORTCUT;
        propose_obstacle(proposer, obstacle,
                         obstacle == chain.causes[0].obstacle ? RANK_GOAL : rank);
    }
}

/* Goals in conflict: whatever the steps towards them need. */

static void want_all(IntVec *wanted, Span literals, Word *seen)
{
    FOR_EACH (literal, literals)
        if (!bitset_has(seen, literal) && wanted->count < MAX_WANTED) {
            bitset_add(seen, literal);
            vec_push(wanted, literal);
        }
}

static void list_wanted(const Task *task, Span goals, IntVec *wanted)
{
    g_autofree Word *seen = bitset_new(2 * task->fact_count);
    want_all(wanted, goals, seen);
    for (int i = 0; i < wanted->count && wanted->count < MAX_WANTED; i++) {
        Literal literal = wanted->at[i];
        FOR_EACH (effect, task->givers[literal]) {
            want_all(wanted, task->actions[task->effects[effect].action].precondition, seen);
            want_all(wanted, task->effects[effect].condition, seen);
        }
        FOR_EACH (rule, task->rules_of[literal_fact(literal)])
            FOR_EACH (part, task->rules[rule].body) {
                Literal helpful = literal_negated(literal) ? literal_opposite(part) : part;
                want_all(wanted, (Span){&helpful, 1}, seen);
            }
    }
}

/* Makes the literal true at the start, in place of the facts that it excludes. */
static void propose_flip(Proposer *proposer, const Task *task, const MutexGroups *groups,
                         Literal literal)
{
    int fact = literal_fact(literal);
    g_auto(IntVec) rivals = {0};
    FOR_EACH (group, groups->groups_of[fact])
        FOR_EACH (rival, groups->groups[group])
            if (!literal_negated(literal) && bitset_has(task->init, rival))
                vec_push(&rivals, rival);
    int_vec_sort_unique(&rivals);
    Atom *displaced = arena_new(&proposer->edits->arena, Atom, rivals.count);
    for (int i = 0; i < rivals.count; i++)
        displaced[i] = task->facts[rivals.at[i]];
    gboolean move = rivals.count == 1 && displaced->symbol == task->facts[fact].symbol;
    Rank rank = move ? RANK_MOVE : RANK_SHORTCUT;
    propose(proposer, span_contains(task->goal, literal) ? RANK_GOAL : rank,
            (Edit){-1, task->facts[fact], literal_negated(literal), displaced, rivals.count});
}

/* Marks the objects of a fact, and with `twins` proposes one more of each that is not marked. */
static void visit_objects(Proposer *proposer, Atom atom, Word *marked, gboolean twins)
{
    for (int i = 0; atom.symbol >= 0 && i < proposer->model->predicates.at[atom.symbol].arity;
         i++) {
        if (twins && !bitset_has(marked, atom.terms[i]))
            propose(proposer, RANK_TWIN, (Edit){.twin_of = atom.terms[i]});
        bitset_add(marked, atom.terms[i]);
    }
}

static void propose_for_conflict(Proposer *proposer, const Task *task, Span goals, Effort *effort)
{
    g_autoptr(MutexGroups) groups = mutex_groups_new(task, effort->budget);
    g_autofree Word *marked = bitset_new(proposer->model->objects.count);
    g_auto(IntVec) wanted = {0};
    list_wanted(task, goals, &wanted);
    FOR_EACH (goal, task->goal)
        visit_objects(proposer, task->facts[literal_fact(goal)], marked, FALSE);
    FOR_EACH (literal, wanted) {
        int fact = literal_fact(literal);
        if (!task_is_internal(task, fact) && effort_left(effort))
            find_near_misses(proposer, task->facts[fact], literal_negated(literal));
        if (state_holds(task->init, literal))
            visit_objects(proposer, task->facts[fact], marked, TRUE);
        else if (!task_is_derived(task, fact))
            propose_flip(proposer, task, groups, literal);
    }
    propose_near_misses(proposer);
}

Edits *edits_propose(const Diagnosis *diagnosis, Effort *effort)
{
    Proposer proposer = {
        diagnosis->model, diagnosis->prospects, g_new0(Edits, 1), {0}, diagnosis->chain};
    Effort part = {effort->budget, effort->budget->work + effort_left(effort) / 8};
    if (diagnosis->obstacle_count)
        propose_for_chain(&proposer, diagnosis->chain);
    else if (diagnosis->conflict.count)
        propose_for_conflict(&proposer, diagnosis->relevant, span_of(&diagnosis->conflict), &part);
    vec_clear(&proposer.near_misses);
    return proposer.edits;
}

void edits_free(Edits *edits)
{
    if (!edits)
        return;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        vec_clear(&edits->ranked[rank]);
    arena_clear(&edits->arena);
    g_free(edits);
}
