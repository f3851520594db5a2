/* Building the delete relaxation.
 *
 * A negative literal is a node like any other, reached by the deletes of its fact. An effect is
 * one operator and a rule is a free one. A derived fact becomes false when each of its rules has
 * failed, and a rule fails when one literal of its body does.
 *
 * On a cycle of rules that would wait for ever, since each fact would need the next to fail first.
 * There, only the proof that the state really has must be broken: any other cyclic rule counts as
 * failed from the start. A proof has no cycle, and every real plan has to break it too.
 */
#include "heuristic/relaxed_task.h"

/* Beyond this many conditional effects, an action's precondition is worth a node of its own. */
enum { FEW_EFFECTS = 3 };

typedef struct {
    RelaxedTask *relaxed;
    const Task *task;
    Word *wanted; /* Literals. */
    IntVec scratch;
} Builder;

static void want(Word *wanted, Literal literal, IntVec *pending)
{
    if (!bitset_has(wanted, literal))
        vec_push(pending, literal);
    bitset_add(wanted, literal);
}

/* What the task needs, and what it takes to falsify the derived facts among that. */
static Word *wanted_literals(const Task *task, RelaxedScope scope)
{
    Word *wanted = bitset_new(2 * task->fact_count);
    g_auto(IntVec) pending = {0};
    for (Literal literal = 0; literal < 2 * task->fact_count; literal++)
        if (scope == RELAX_ALL_LITERALS || bitset_has(task->needed, literal))
            want(wanted, literal, &pending);
    while (pending.count) {
        Literal literal = vec_pop(&pending);
        if (literal_negated(literal))
            FOR_EACH (rule, task->rules_of[literal_fact(literal)])
                FOR_EACH (part, task->rules[rule].body)
                    want(wanted, literal_opposite(part), &pending);
    }
    return wanted;
}

static Span single(Builder *builder, int node)
{
    return span_copy(&builder->relaxed->arena, (Span){&node, 1});
}

static Span wanted_part(Builder *builder, Span literals)
{
    builder->scratch.count = 0;
    FOR_EACH (literal, literals)
        if (bitset_has(builder->wanted, literal))
            vec_push(&builder->scratch, literal);
    /* Often the part is a run of the whole, which then needs no copy. */
    int count = builder->scratch.count, start = 0;
    while (count && literals.at[start] != builder->scratch.at[0])
        start++;
    if (!count || literals.at[start + count - 1] == vec_last(&builder->scratch))
        return (Span){count ? literals.at + start : NULL, count};
    return span_copy(&builder->relaxed->arena, span_of(&builder->scratch));
}

static Span united(Builder *builder, Span a, Span b)
{
    if (!a.count || !b.count)
        return a.count ? a : b;
    int_vec_assign(&builder->scratch, a);
    int_vec_append(&builder->scratch, b);
    int_vec_sort_unique(&builder->scratch);
    return span_copy(&builder->relaxed->arena, span_of(&builder->scratch));
}

static void add_free_operator(Builder *builder, Span preconditions, int node)
{
    vec_push(&builder->relaxed->operators,
             (Operator){preconditions, single(builder, node), -1, -1});
}

/* A literal that is in both the precondition and a condition must not be paid for twice. */
static Span without(Builder *builder, Span literals, Span unwanted)
{
    builder->scratch.count = 0;
    FOR_EACH (literal, literals)
        if (!span_contains(unwanted, literal))
            vec_push(&builder->scratch, literal);
    return builder->scratch.count == literals.count
               ? literals
               : span_copy(&builder->relaxed->arena, span_of(&builder->scratch));
}

static void relax_action(Builder *builder, int index)
{
    const Action *action = &builder->task->actions[index];
    Span precondition = action->precondition;
    if (action->effect_count > 1 + FEW_EFFECTS && precondition.count > 1) {
        add_free_operator(builder, precondition, builder->relaxed->node_count);
        precondition = single(builder, builder->relaxed->node_count++);
    }
    for (int i = action->first_effect; i < action->first_effect + action->effect_count; i++) {
        const Effect *effect = &builder->task->effects[i];
        Span effects = wanted_part(builder, effect->literals);
        if (!effects.count)
            continue;
        Span condition = without(builder, effect->condition, action->precondition);
        vec_push(&builder->relaxed->operators,
                 (Operator){united(builder, precondition, condition), effects, index, i});
    }
}

/* Takes from `facts` each one that no edge from another of them enters, again and again. */
static void peel(int fact_count, Span edges, Word *facts)
{
    g_auto(Arena) arena = {0};
    g_auto(IntVec) peeled = {0};
    const Span *successors = spans_by_key(&arena, fact_count, edges);
    int *entering = arena_new(&arena, int, fact_count);
    for (int i = 0; i < edges.count; i += 2)
        entering[edges.at[i + 1]]++;
    for (int fact = 0; fact < fact_count; fact++)
        if (!entering[fact])
            vec_push(&peeled, fact);
    while (peeled.count) {
        int fact = vec_pop(&peeled);
        bitset_remove(facts, fact);
        FOR_EACH (successor, successors[fact])
            if (!--entering[successor])
                vec_push(&peeled, successor);
    }
}

/* The facts that lie on a cycle of rules, or between two. */
static Word *recursive_facts(const Task *task)
{
    Word *facts = bitset_new(task->fact_count);
    g_auto(IntVec) up = {0};
    g_auto(IntVec) down = {0};
    for (const Rule *rule = task->rules; rule < task->rules + task->rule_count; rule++) {
        bitset_add(facts, rule->head);
        FOR_EACH (literal, rule->body) {
            int fact = literal_fact(literal);
            if (literal_negated(literal) || !task_is_derived(task, fact))
                continue;
            int_vec_append(&up, (Span){(int[]){fact, rule->head}, 2});
            int_vec_append(&down, (Span){(int[]){rule->head, fact}, 2});
        }
    }
    peel(task->fact_count, span_of(&up), facts);
    peel(task->fact_count, span_of(&down), facts);
    return facts;
}

static gboolean is_cyclic(const Rule *rule, const Word *recursive)
{
    FOR_EACH (literal, rule->body)
        if (!literal_negated(literal) && bitset_has(recursive, literal_fact(literal)))
            return bitset_has(recursive, rule->head);
    return FALSE;
}

/* The node that stands for the failure of a rule. */
static int relax_failure(Builder *builder, int index, const Word *recursive)
{
    const Rule *rule = &builder->task->rules[index];
    gboolean cyclic = is_cyclic(rule, recursive);
    if (rule->body.count == 1 && !cyclic)
        return literal_opposite(rule->body.at[0]);
    int node = builder->relaxed->node_count++;
    FOR_EACH (literal, rule->body)
        add_free_operator(builder, single(builder, literal_opposite(literal)), node);
    if (cyclic)
        vec_push(&builder->relaxed->cyclic, (RuleFailure){index, node});
    return node;
}

static void relax_negation(Builder *builder, int fact, const Word *recursive)
{
    g_auto(IntVec) failures = {0};
    FOR_EACH (rule, builder->task->rules_of[fact])
        vec_push(&failures, relax_failure(builder, rule, recursive));
    int_vec_sort_unique(&failures);
    add_free_operator(builder, span_copy(&builder->relaxed->arena, span_of(&failures)),
                      literal_of(fact, TRUE));
}

static void relax_rules(Builder *builder, Budget *budget)
{
    const Task *task = builder->task;
    g_autofree Word *recursive = recursive_facts(task);
    for (const Rule *rule = task->rules; rule < task->rules + task->rule_count; rule++)
        if (budget_spend(budget, 10))
            add_free_operator(builder, rule->body, literal_of(rule->head, FALSE));
    for (int fact = task->base_fact_count; fact < task->fact_count; fact++)
        if (bitset_has(builder->wanted, literal_of(fact, TRUE)) &&
            budget_spend(budget, 10 * (gint64)task->rules_of[fact].count))
            relax_negation(builder, fact, recursive);
    if (builder->relaxed->cyclic.count) {
        builder->relaxed->progression = progression_new(task, budget);
        builder->relaxed->derived = bitset_new(task->fact_count);
    }
}

RelaxedTask *relaxed_task_new(const Task *task, const Word *usable, RelaxedScope scope,
                              Budget *budget)
{
    RelaxedTask *relaxed = g_new0(RelaxedTask, 1);
    relaxed->task = task;
    relaxed->node_count = 2 * task->fact_count;
    relaxed->wanted_true = bitset_new(task->fact_count);
    relaxed->wanted_false = bitset_new(task->fact_count);
    g_autofree Word *wanted = wanted_literals(task, scope);
    FOR_EACH_BIT (literal, wanted, bitset_words(2 * task->fact_count))
        bitset_add(literal_negated(literal) ? relaxed->wanted_false : relaxed->wanted_true,
                   literal_fact(literal));
    Builder builder = {relaxed, task, wanted, {0}};
    for (int action = 0; action < task->action_count; action++)
        if ((!usable || bitset_has(usable, action)) &&
            budget_spend(budget, 8 * (gint64)task->actions[action].effect_count))
            relax_action(&builder, action);
    if (task->fact_count > task->base_fact_count)
        relax_rules(&builder, budget);
    vec_clear(&builder.scratch);
    return relaxed;
}

void relaxed_task_free(RelaxedTask *relaxed)
{
    if (!relaxed)
        return;
    arena_clear(&relaxed->arena);
    vec_clear(&relaxed->operators);
    vec_clear(&relaxed->cyclic);
    progression_free(relaxed->progression);
    g_free(relaxed->derived);
    g_free(relaxed->wanted_true);
    g_free(relaxed->wanted_false);
    g_free(relaxed);
}

static void start_failures(const RelaxedTask *relaxed, const Word *state, IntVec *nodes)
{
    bitset_copy(relaxed->derived, state, state_words(relaxed->task));
    progression_derive(relaxed->progression, relaxed->derived);
    for (int i = 0; i < relaxed->cyclic.count; i++) {
        RuleFailure failure = relaxed->cyclic.at[i];
        int head = relaxed->task->rules[failure.rule].head;
        if (bitset_has(relaxed->derived, head) &&
            progression_rule_used(relaxed->progression, head) != failure.rule)
            vec_push(nodes, failure.node);
    }
}

void relaxed_task_start(const RelaxedTask *relaxed, const Word *state, IntVec *nodes)
{
    vec_reserve(nodes, relaxed->node_count);
    int count = 0;
    for (int i = 0, words = state_words(relaxed->task); i < words; i++) {
        Word facts = (state[i] & relaxed->wanted_true[i]) | (~state[i] & relaxed->wanted_false[i]);
        for (; facts; facts &= facts - 1) {
            int bit = __builtin_ctzll(facts);
            nodes->at[count++] = literal_of(i * WORD_BITS + bit, !((state[i] >> bit) & 1));
        }
    }
    nodes->count = count;
    if (relaxed->cyclic.count)
        start_failures(relaxed, state, nodes);
}
