/* Exhaustive search for an order that makes one condition false.
 *
 * Only the steps that can change a fact behind the condition matter, and any order of those extends
 * to the whole plan. Orders that reach the same state by the same steps are searched once.
 */
#include "validate/refute.h"

#include "base/random.h"

/* `bits` has the steps that are done, by their place in the slice, and then the true facts. */
typedef struct Prefix Prefix;
struct Prefix {
    const Prefix *parent;
    int step, words;
    Word bits[];
};

typedef struct {
    const Proof *proof;
    Instance *instance;
    Doubt doubt;
    Cone cone;
    IntVec steps, facts; /* The slice. */
    int words;
    Word *needs; /* A row for each step of the slice, then the doubted one: those before it. */
    Arena arena;
    GHashTable *seen;
    VEC(const Prefix *) open;
    Prefix *scratch;
} Search;

static guint hash_prefix(gconstpointer data)
{
    const Prefix *prefix = data;
    guint64 hash = 0;
    for (int i = 0; i < prefix->words; i++)
        hash = random_mix(hash ^ prefix->bits[i]);
    return (guint)hash;
}

static gboolean equal_prefixes(gconstpointer a, gconstpointer b)
{
    const Prefix *first = a, *second = b;
    return bitset_equal(first->bits, second->bits, first->words);
}

static void add_unseen(IntVec *list, Word *seen, Span items)
{
    FOR_EACH (item, items) {
        if (!bitset_has(seen, item))
            vec_push(list, item);
        bitset_add(seen, item);
    }
}

static void add_writer(Search *search, const Influence *influence, Word *steps, Word *facts)
{
    const guint8 *makes = influence->makes;
    if (influence->step == search->doubt.step || (makes[0] == NO && makes[1] == NO) ||
        precedes(search->instance->plan, search->doubt.step, influence->step))
        return;
    add_unseen(&search->steps, steps, (Span){&influence->step, 1});
    if (makes[0] != MAYBE && makes[1] != MAYBE)
        return;
    Wire conditions[] = {influence->update->adds, influence->update->deletes};
    Cone cone = circuit_cone(&search->instance->circuit, (Span){conditions, 2});
    add_unseen(&search->facts, facts, cone.base);
}

static void find_slice(Search *search)
{
    Instance *instance = search->instance;
    g_autofree Word *facts = bitset_new(instance->circuit.base_count);
    g_autofree Word *steps = bitset_new(plan_finish(instance->plan));
    add_unseen(&search->facts, facts, search->cone.base);
    for (int i = 0; i < search->facts.count; i++) {
        Span writers = search->proof->writers[search->facts.at[i]];
        if (!budget_spend(instance->budget, writers.count))
            return;
        FOR_EACH (index, writers)
            add_writer(search, &search->proof->all_influences[index], steps, facts);
    }
}

static void order_slice(Search *search)
{
    int count = search->steps.count;
    search->words = bitset_words(count + search->facts.count);
    search->needs = arena_new(&search->arena, Word, (gsize)search->words * (gsize)(count + 1));
    for (int i = 0; i <= count && budget_spend(search->instance->budget, count); i++) {
        int step = i < count ? search->steps.at[i] : search->doubt.step;
        for (int j = 0; j < count; j++)
            if (precedes(search->instance->plan, search->steps.at[j], step))
                bitset_add(bitset_row(search->needs, search->words, i), j);
    }
}

static gsize prefix_size(const Search *search)
{
    return sizeof(Prefix) + sizeof(Word) * (gsize)search->words;
}

static gboolean is_ready(const Search *search, const Prefix *prefix, int place)
{
    return bitset_within(bitset_row(search->needs, search->words, place), prefix->bits,
                         search->words);
}

static void load_state(const Search *search, const Prefix *prefix)
{
    guint8 *values = search->instance->circuit.values.at;
    for (int i = 0; i < search->facts.count; i++)
        values[search->facts.at[i]] = bitset_has(prefix->bits, search->steps.count + i) ? YES : NO;
}

/* Opens the scratch prefix with the circuit's state, unless it was seen. */
static void open_prefix(Search *search)
{
    Prefix *prefix = search->scratch;
    for (int i = 0; i < search->facts.count; i++) {
        gboolean holds = search->instance->circuit.values.at[search->facts.at[i]] == YES;
        (holds ? bitset_add : bitset_remove)(prefix->bits, search->steps.count + i);
    }
    budget_spend(search->instance->budget, 20 + search->facts.count);
    if (g_hash_table_contains(search->seen, prefix))
        return;
    prefix = arena_copy(&search->arena, prefix, prefix_size(search));
    g_hash_table_add(search->seen, prefix);
    vec_push(&search->open, prefix);
    budget_spend(search->instance->budget, 4 * (gint64)prefix_size(search));
}

/* Outside the slice, what the proof knows is enough to decide the effects on the slice. */
static void extend_prefix(Search *search, const Prefix *prefix, int place)
{
    Instance *instance = search->instance;
    int step = search->steps.at[place];
    proof_load(search->proof, step);
    load_state(search, prefix);
    instance_run(instance, step);
    memcpy(search->scratch, prefix, prefix_size(search));
    search->scratch->parent = prefix;
    search->scratch->step = step;
    bitset_add(search->scratch->bits, place);
    open_prefix(search);
}

static gboolean fails_after(const Search *search, const Prefix *prefix)
{
    if (!is_ready(search, prefix, search->steps.count))
        return FALSE;
    load_state(search, prefix);
    return !circuit_holds(&search->instance->circuit, search->doubt.condition, &search->cone);
}

static void list_steps(const Prefix *last, IntVec *order)
{
    for (const Prefix *prefix = last; prefix->parent; prefix = prefix->parent)
        vec_push(order, 0);
    int place = order->count;
    for (const Prefix *prefix = last; prefix->parent; prefix = prefix->parent)
        order->at[--place] = prefix->step;
}

static HasseVerdict explore(Search *search, gint64 work_limit, IntVec *order)
{
    Budget *budget = search->instance->budget;
    search->scratch = arena_alloc(&search->arena, prefix_size(search));
    search->scratch->words = search->words;
    instance_reset(search->instance);
    open_prefix(search);
    while (search->open.count) {
        const Prefix *prefix = vec_pop(&search->open);
        if (budget->work >= work_limit || !budget_spend(budget, search->steps.count))
            return HASSE_UNDECIDED;
        if (fails_after(search, prefix)) {
            list_steps(prefix, order);
            return HASSE_INVALID;
        }
        for (int place = 0; place < search->steps.count && !budget->stopped; place++)
            if (!bitset_has(prefix->bits, place) && is_ready(search, prefix, place))
                extend_prefix(search, prefix, place);
    }
    return HASSE_VALID;
}

HasseVerdict search_orders(const Proof *proof, Doubt doubt, gint64 work_limit, IntVec *order)
{
    Instance *instance = proof->instance;
    Search search = {.proof = proof,
                     .instance = instance,
                     .doubt = doubt,
                     .cone = circuit_cone(&instance->circuit, (Span){&doubt.condition, 1}),
                     .seen = g_hash_table_new(hash_prefix, equal_prefixes)};
    find_slice(&search);
    order_slice(&search);
    HasseVerdict verdict = explore(&search, work_limit, order);
    g_hash_table_unref(search.seen);
    vec_clear(&search.steps);
    vec_clear(&search.facts);
    vec_clear(&search.open);
    arena_clear(&search.arena);
    return verdict;
}
