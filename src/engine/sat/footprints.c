#include "engine/sat/footprints.h"

#include "task/state.h"

/* Replaces derived literals by what they rest on, and drops repeats. `seen` is left empty. */
static void reduce_to_base(const Task *task, IntVec *literals, Word *seen, Budget *budget)
{
    g_auto(IntVec) met = {0};
    while (literals->count) {
        Literal literal = vec_pop(literals);
        if (bitset_has(seen, literal))
            continue;
        bitset_add(seen, literal);
        vec_push(&met, literal);
        FOR_EACH (rule, task->rules_of[literal_fact(literal)]) {
            FOR_EACH (part, task->rules[rule].body)
                vec_push(literals, literal_negated(literal) ? literal_opposite(part) : part);
            budget->work += task->rules[rule].body.count;
        }
    }
    FOR_EACH (literal, met) {
        bitset_remove(seen, literal);
        if (!task_is_derived(task, literal_fact(literal)))
            vec_push(literals, literal);
    }
}

static Span find_reads(Footprints *footprints, const Action *action, Word *seen, Budget *budget)
{
    const Task *task = footprints->task;
    if (action->effect_count == 1 && !task->rule_count)
        return action->precondition;
    g_auto(IntVec) literals = {0};
    int_vec_append(&literals, action->precondition);
    for (int i = 1; i < action->effect_count; i++)
        FOR_EACH (literal, task->effects[action->first_effect + i].condition) {
            vec_push(&literals, literal);
            vec_push(&literals, literal_opposite(literal));
        }
    reduce_to_base(task, &literals, seen, budget);
    return span_copy(&footprints->arena, span_of(&literals));
}

/* The order: a depth-first walk from each action to the literals that it may end, and on to the
 * actions that read them, which so finish first. Actions are vertices 0.., then come literals. */

static void add_edge(IntVec *edges, int from, int to)
{
    vec_push(edges, from);
    vec_push(edges, to);
}

/* Two actions that both use a literal up never share a step, so no edge leads to such a reader. */
static void add_edges(const Footprints *footprints, int action, IntVec *edges)
{
    const Task *task = footprints->task;
    const Action *ground = &task->actions[action];
    for (int i = 0; i < ground->effect_count; i++)
        FOR_EACH (literal, task->effects[ground->first_effect + i].literals)
            add_edge(edges, action, task->action_count + literal_opposite(literal));
    FOR_EACH (literal, footprints->reads[action])
        if (!span_contains(task_sure_effect(task, action), literal_opposite(literal)))
            add_edge(edges, task->action_count + literal, action);
}

static void walk_from(Footprints *footprints, int root, Span *unwalked, Word *met, IntVec *path)
{
    bitset_add(met, root);
    vec_push(path, root);
    while (path->count) {
        int vertex = vec_last(path);
        if (!unwalked[vertex].count) {
            path->count--;
            if (vertex < footprints->task->action_count)
                vec_push(&footprints->order, vertex);
            continue;
        }
        int next = *unwalked[vertex].at++;
        unwalked[vertex].count--;
        if (!bitset_has(met, next))
            vec_push(path, next);
        bitset_add(met, next);
    }
}

static void order_actions(Footprints *footprints, const Word *usable, Span edges)
{
    const Task *task = footprints->task;
    int vertices = task->action_count + 2 * task->fact_count;
    g_auto(Arena) arena = {0};
    g_auto(IntVec) path = {0};
    g_autofree Word *met = bitset_new(vertices);
    Span *unwalked = spans_by_key(&arena, vertices, edges);
    FOR_EACH_BIT (action, usable, bitset_words(task->action_count))
        if (!bitset_has(met, action))
            walk_from(footprints, action, unwalked, met, &path);
}

void footprints_init(Footprints *footprints, const Task *task, const Word *usable, Budget *budget)
{
    *footprints = (Footprints){.task = task};
    footprints->reads = arena_new(&footprints->arena, Span, task->action_count);
    g_autofree Word *seen = bitset_new(2 * task->fact_count);
    g_auto(IntVec) edges = {0};
    FOR_EACH_BIT (action, usable, bitset_words(task->action_count)) {
        footprints->reads[action] = find_reads(footprints, &task->actions[action], seen, budget);
        add_edges(footprints, action, &edges);
        if (!budget_spend(budget, 20 + 2 * footprints->reads[action].count))
            return;
    }
    order_actions(footprints, usable, span_of(&edges));
}

void footprints_clear(Footprints *footprints)
{
    arena_clear(&footprints->arena);
    vec_clear(&footprints->order);
}

/* Trimming */

/* Row i is the set of facts that step i changes. */
static Word *find_changes(const Task *task, const Word *start, Span plan, Budget *budget)
{
    int words = state_words(task);
    g_autoptr(Progression) progression = progression_new(task, budget);
    Word *rows = g_new(Word, (gsize)words * ((gsize)plan.count + 1));
    bitset_copy(rows, start, words);
    for (int i = 0; i < plan.count; i++) {
        Word *before = bitset_row(rows, words, i), *after = before + words;
        progression_apply(progression, before, plan.at[i], after);
        for (int j = 0; j < words; j++)
            before[j] ^= after[j];
    }
    return rows;
}

static void add_facts(Word *facts, Span literals)
{
    FOR_EACH (literal, literals)
        bitset_add(facts, literal_fact(literal));
}

void footprints_trim(const Footprints *footprints, const Word *start, Span goals, IntVec *plan,
                     Budget *budget)
{
    const Task *task = footprints->task;
    int words = state_words(task);
    g_autofree Word *changes = find_changes(task, start, span_of(plan), budget);
    g_autofree Word *read = bitset_new(task->fact_count), *seen = bitset_new(2 * task->fact_count);
    g_auto(IntVec) kept = {0};
    int_vec_assign(&kept, goals);
    reduce_to_base(task, &kept, seen, budget);
    add_facts(read, span_of(&kept));
    kept.count = 0;
    for (int i = plan->count - 1; i >= 0; i--) {
        if (!bitset_meets(bitset_row(changes, words, i), read, words))
            continue;
        bitset_subtract(read, bitset_row(changes, words, i), words);
        add_facts(read, footprints->reads[plan->at[i]]);
        vec_push(&kept, plan->at[i]);
    }
    for (plan->count = 0; kept.count;)
        plan->at[plan->count++] = vec_pop(&kept);
}
