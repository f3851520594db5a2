#include "engine/graphplan/extraction.h"

#include "plan/wording.h"

#include <stdlib.h>

/* A supporter is an action, or one of these. */
enum { PERSISTENCE = -1, SHARED = -2 };
enum { MOST_TRACED_NOGOODS = 100 };

typedef struct {
    Literal literal;
    int cost;      /* Its level cost. */
    int needed_by; /* The first goal of the level above whose supporter needs it. */
    int tried;     /* How many supporters; persistence is the first. */
    int supporter;
} Goal;

/* The sets of literals that each goal has, for its own supporter and all the earlier ones. */
typedef enum { BAD_NEEDS, BAD_EFFECTS, GIVEN, SET_COUNT } SetKind;

/* The search at one level. */
typedef struct {
    VEC(Goal) goals;
    int position;    /* The goals before it have supporters. */
    VEC(Word) sets;  /* SET_COUNT for each position, and for the end. */
    VEC(Word) blame; /* For each goal: the set of positions behind its failures so far. */
    int blame_words;
    Word **mutex_rows; /* By literal, made on demand: its mutexes at this level. */
} Frame;

struct Extraction {
    const Task *task;
    const PlanningGraph *graph;
    Nogoods *nogoods;
    Budget *budget;
    Tracer *tracer;
    int words;
    Arena arena;
    Span *supporters; /* By literal, made on demand: actions, earliest first. */
    VEC(Frame) frames;
    int top, level;
    Word *goal_set; /* Empty between calls. */
    int *needed_by; /* By literal. */
    IntVec nogood;
};

Extraction *extraction_new(const EngineInput *input, const PlanningGraph *graph, Nogoods *nogoods)
{
    int literals = 2 * input->task->fact_count;
    Extraction *search = g_new(Extraction, 1);
    *search = (Extraction){input->task,   graph,         nogoods,
                           input->budget, input->tracer, .words = bitset_words(literals)};
    search->supporters = arena_new(&search->arena, Span, literals);
    search->goal_set = arena_new(&search->arena, Word, search->words);
    search->needed_by = arena_new(&search->arena, int, literals);
    return search;
}

void extraction_free(Extraction *search)
{
    for (int i = 0; i < search->frames.count; i++) {
        vec_clear(&search->frames.at[i].goals);
        vec_clear(&search->frames.at[i].sets);
        vec_clear(&search->frames.at[i].blame);
    }
    vec_clear(&search->frames);
    vec_clear(&search->nogood);
    arena_clear(&search->arena);
    g_free(search);
}

/* Reading the graph */

static const Word *mutex_row(Extraction *search, Literal literal, int level)
{
    int count = 2 * search->task->fact_count;
    Frame *frame = &search->frames.at[MIN(level, planning_graph_last_level(search->graph))];
    if (!frame->mutex_rows)
        frame->mutex_rows = arena_new(&search->arena, Word *, count);
    if (frame->mutex_rows[literal])
        return frame->mutex_rows[literal];
    Word *row = frame->mutex_rows[literal] = arena_new(&search->arena, Word, search->words);
    FOR_EACH_BIT (other, search->task->needed, search->words)
        if (planning_graph_pair_level(search->graph, literal, other) > level)
            bitset_add(row, other);
    budget_spend(search->budget, count);
    return row;
}

static int compare_action_levels(const void *a, const void *b, void *graph)
{
    int x = planning_graph_action_level(graph, *(const int *)a);
    int y = planning_graph_action_level(graph, *(const int *)b);
    return (x > y) - (x < y);
}

static Span supporters_of(Extraction *search, Literal literal)
{
    Span givers = search->task->givers[literal];
    if (search->supporters[literal].count == givers.count)
        return search->supporters[literal];
    int *actions = arena_new(&search->arena, int, givers.count);
    for (int i = 0; i < givers.count; i++)
        actions[i] = search->task->effects[givers.at[i]].action;
    g_qsort_with_data(actions, givers.count, sizeof(int), compare_action_levels,
                      (void *)search->graph);
    return search->supporters[literal] = (Span){actions, givers.count};
}

static Span needs_of(const Extraction *search, const Goal *goal)
{
    if (goal->supporter >= 0)
        return search->task->actions[goal->supporter].precondition;
    return (Span){&goal->literal, goal->supporter == PERSISTENCE};
}

static Span effects_of(const Extraction *search, const Goal *goal)
{
    return goal->supporter >= 0 ? task_sure_effect(search->task, goal->supporter)
                                : needs_of(search, goal);
}

/* Choosing supporters */

static Word *set_before(const Extraction *search, const Frame *frame, int position, SetKind kind)
{
    return bitset_row(frame->sets.at, search->words, position * SET_COUNT + (int)kind);
}

static Word *blame_of(const Frame *frame, int position)
{
    return bitset_row(frame->blame.at, frame->blame_words, position);
}

static gboolean has_any(const Word *set, Span literals)
{
    FOR_EACH (literal, literals)
        if (bitset_has(set, literal))
            return TRUE;
    return FALSE;
}

static gboolean clashes_before(const Extraction *search, const Frame *frame, const Goal *goal,
                               int position)
{
    search->budget->work += 2;
    return has_any(set_before(search, frame, position, BAD_NEEDS), needs_of(search, goal)) ||
           has_any(set_before(search, frame, position, BAD_EFFECTS), effects_of(search, goal));
}

/* The first goal whose supporter is mutex with this one's. There must be one. */
static int first_clash(const Extraction *search, const Frame *frame, const Goal *goal)
{
    int low = 0, high = frame->position - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (clashes_before(search, frame, goal, middle + 1))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static gboolean try_next_supporter(Extraction *search, Goal *goal)
{
    goal->supporter = PERSISTENCE;
    if (goal->tried++ == 0 && goal->cost < search->level)
        return TRUE;
    goal->tried = MAX(goal->tried, 2);
    Span actions = supporters_of(search, goal->literal);
    if (goal->tried - 2 >= actions.count)
        return FALSE;
    goal->supporter = actions.at[goal->tried - 2];
    return planning_graph_action_level(search->graph, goal->supporter) < search->level;
}

static gboolean choose_supporter(Extraction *search, Frame *frame, Goal *goal)
{
    if (bitset_has(set_before(search, frame, frame->position, GIVEN), goal->literal)) {
        goal->supporter = SHARED;
        return TRUE;
    }
    while (try_next_supporter(search, goal)) {
        if (!clashes_before(search, frame, goal, frame->position))
            return TRUE;
        bitset_add(blame_of(frame, frame->position), first_clash(search, frame, goal));
    }
    return FALSE;
}

static void enter_position(Frame *frame, int position)
{
    frame->position = position;
    if (position == frame->goals.count)
        return;
    frame->goals.at[position].tried = 0;
    bitset_clear(blame_of(frame, position), frame->blame_words);
}

/* Rules out competing needs, interference and inconsistent effects for the later goals. */
static void commit(Extraction *search, Frame *frame, const Goal *goal)
{
    int next = frame->position + 1;
    Word *bad_needs = set_before(search, frame, next, BAD_NEEDS);
    Word *bad_effects = set_before(search, frame, next, BAD_EFFECTS);
    Span needs = needs_of(search, goal), effects = effects_of(search, goal);
    bitset_copy(bad_needs, set_before(search, frame, next - 1, BAD_NEEDS),
                SET_COUNT * search->words);
    FOR_EACH (need, needs) {
        bitset_unite(bad_needs, mutex_row(search, need, search->level - 1), search->words);
        bitset_add(bad_effects, literal_opposite(need));
    }
    FOR_EACH (effect, effects) {
        bitset_add(bad_needs, literal_opposite(effect));
        bitset_add(bad_effects, literal_opposite(effect));
        bitset_add(set_before(search, frame, next, GIVEN), effect);
    }
    search->budget->work += 4 + (needs.count + 1) * (1 + search->words / 8);
    enter_position(frame, next);
}

/* Failing */

static void trace_nogood(const Extraction *search)
{
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH (literal, search->nogood) {
        g_autofree char *name = describe_literal(search->task, literal);
        g_string_append_printf(text, " %s", name);
    }
    trace_note(search->tracer, "graphplan: no-good at S%d:%s", search->level, text->str);
    if (search->nogoods->learnt == MOST_TRACED_NOGOODS)
        trace_note(search->tracer, "graphplan: further no-goods are only counted.");
}

static void learn_nogood(Extraction *search, const Frame *frame, const Word *blame)
{
    search->nogood.count = 0;
    FOR_EACH_BIT (position, blame, frame->blame_words)
        vec_push(&search->nogood, frame->goals.at[position].literal);
    int_vec_sort_unique(&search->nogood);
    nogoods_add(search->nogoods, span_of(&search->nogood), search->level, search->budget);
    if (search->tracer && search->nogoods->learnt <= MOST_TRACED_NOGOODS)
        trace_nogood(search);
}

/* Goes back to the last blamed goal before the present one, which inherits the blame. */
static gboolean jump_back(Frame *frame)
{
    const Word *blame = blame_of(frame, frame->position);
    for (int position = frame->position - 1; position >= 0; position--)
        if (bitset_has(blame, position)) {
            bitset_unite(blame_of(frame, position), blame, frame->blame_words);
            frame->position = position;
            return TRUE;
        }
    return FALSE;
}

/* The goals of this level have `nogood`: blame the supporters above that need its literals. */
static ExtractionStatus fail_level(Extraction *search)
{
    if (search->level == search->top)
        return NOT_EXTRACTED;
    const Frame *failed = &search->frames.at[search->level];
    Frame *frame = &search->frames.at[++search->level];
    for (int i = 0; i < failed->goals.count; i++)
        search->needed_by[failed->goals.at[i].literal] = failed->goals.at[i].needed_by;
    bitset_clear(blame_of(frame, frame->position), frame->blame_words);
    FOR_EACH (literal, search->nogood)
        bitset_add(blame_of(frame, frame->position), search->needed_by[literal]);
    jump_back(frame);
    return EXTRACTING;
}

static ExtractionStatus fail_goal(Extraction *search, Frame *frame)
{
    bitset_add(blame_of(frame, frame->position), frame->position);
    if (jump_back(frame))
        return EXTRACTING;
    learn_nogood(search, frame, blame_of(frame, frame->position));
    return fail_level(search);
}

/* Going down a level */

static void add_goals(Extraction *search, Frame *frame, Span literals, int needed_by)
{
    FOR_EACH (literal, literals) {
        int cost = planning_graph_level_cost(search->graph, literal);
        if (!bitset_has(search->goal_set, literal))
            vec_push(&frame->goals, (Goal){literal, cost, .needed_by = needed_by});
        bitset_add(search->goal_set, literal);
    }
}

static int compare_hardest_first(const void *a, const void *b)
{
    const Goal *x = a, *y = b;
    return x->cost != y->cost ? y->cost - x->cost : x->literal - y->literal;
}

static ExtractionStatus enter_level(Extraction *search, Frame *frame)
{
    int count = frame->goals.count;
    gboolean known = nogoods_find(search->nogoods, search->goal_set, search->level, &search->nogood,
                                  search->budget);
    bitset_clear(search->goal_set, search->words);
    search->budget->work += 4 * count;
    if (known)
        return fail_level(search);
    if (count > 1)
        qsort(frame->goals.at, (gsize)count, sizeof(Goal), compare_hardest_first);
    frame->blame_words = bitset_words(count);
    vec_reserve(&frame->blame, (count + 1) * frame->blame_words);
    vec_reserve(&frame->sets, (count + 1) * SET_COUNT * search->words);
    bitset_clear(frame->sets.at, SET_COUNT * search->words);
    enter_position(frame, 0);
    return search->level ? EXTRACTING : EXTRACTED;
}

static ExtractionStatus regress(Extraction *search, const Frame *above)
{
    Frame *frame = &search->frames.at[--search->level];
    frame->goals.count = 0;
    for (int i = 0; i < above->goals.count; i++)
        add_goals(search, frame, needs_of(search, &above->goals.at[i]), i);
    return enter_level(search, frame);
}

ExtractionStatus extraction_start(Extraction *search, Span goals, int level)
{
    while (search->frames.count <= level)
        vec_push(&search->frames, (Frame){0});
    search->top = search->level = level;
    Frame *frame = &search->frames.at[level];
    frame->goals.count = 0;
    add_goals(search, frame, goals, 0);
    /* Actions that have joined the graph since change the order of the supporters. */
    if (level <= planning_graph_last_level(search->graph))
        memset(search->supporters, 0, sizeof(Span) * 2 * (gsize)search->task->fact_count);
    return enter_level(search, frame);
}

ExtractionStatus extraction_advance(Extraction *search)
{
    Frame *frame = &search->frames.at[search->level];
    if (frame->position == frame->goals.count)
        return regress(search, frame);
    Goal *goal = &frame->goals.at[frame->position];
    if (!choose_supporter(search, frame, goal))
        return fail_goal(search, frame);
    commit(search, frame, goal);
    return EXTRACTING;
}

void extraction_list_actions(const Extraction *search, int level, IntVec *actions)
{
    const Frame *frame = &search->frames.at[level + 1];
    for (int i = 0; i < frame->goals.count; i++)
        if (frame->goals.at[i].supporter >= 0)
            vec_push(actions, frame->goals.at[i].supporter);
}
