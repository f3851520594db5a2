#include "task/grounding/join.h"

/* The rows of a relation by the values in some columns, as chains from the newest row down. */
struct Index {
    IntVec columns;
    Table keys;
    IntVec newest; /* By key. */
    IntVec older;  /* By row: the next in its chain, or -1. */
};

typedef enum {
    STEP_ONCE,
    STEP_SCAN,
    STEP_LOOK_UP,
    STEP_PRESENT,
    STEP_ABSENT,
    STEP_DIFFER
} StepKind;

struct JoinStep {
    StepKind kind;
    Table *rows;
    Index *index;
    const Term *terms;
    int from, to;
    int row; /* The current match. */
};

typedef enum { UNWANTED, WANTED, BOUND } VariableState;

/* Indexes */

void relation_drop_indexes(Relation *relation)
{
    for (int i = 0; i < relation->indexes.count; i++) {
        Index *index = relation->indexes.at[i];
        vec_clear(&index->columns);
        table_clear(&index->keys);
        vec_clear(&index->newest);
        vec_clear(&index->older);
        g_free(index);
    }
    vec_clear(&relation->indexes);
}

static Index *index_on(Relation *relation, Span columns)
{
    for (int i = 0; i < relation->indexes.count; i++)
        if (span_equal(span_of(&relation->indexes.at[i]->columns), columns))
            return relation->indexes.at[i];
    Index *index = g_new0(Index, 1);
    int_vec_assign(&index->columns, columns);
    index->keys.width = columns.count;
    vec_reserve(&relation->indexes, relation->indexes.count + 1);
    return relation->indexes.at[relation->indexes.count++] = index;
}

static void index_new_rows(Join *join, Index *index, const Table *rows)
{
    for (int row = index->older.count; row < rows->count && meter_spend(join->meter, 4); row++) {
        for (int i = 0; i < index->columns.count; i++)
            join->key.at[i] = table_row(rows, row)[index->columns.at[i]];
        int key = table_intern(&index->keys, join->key.at);
        if (key == index->newest.count)
            vec_push(&index->newest, -1);
        vec_push(&index->older, index->newest.at[key]);
        index->newest.at[key] = row;
    }
}

/* Planning */

static gboolean is_bound(const Join *join, Term term)
{
    return term >= 0 || join->variable_states.at[term_variable(term)] == BOUND;
}

static gboolean all_bound(const Join *join, const Term *terms, int count)
{
    for (int i = 0; i < count; i++)
        if (!is_bound(join, terms[i]))
            return FALSE;
    return TRUE;
}

static void fill(IntVec *vec, int count, int value)
{
    vec_reserve(vec, count);
    for (vec->count = 0; vec->count < count; vec->count++)
        vec->at[vec->count] = value;
}

/* A variable takes no more values than its type has, or than any of its relations has rows. */
static void estimate_domains(Join *join, const Query *query, const Model *model)
{
    fill(&join->domain_sizes, query->scope->count, G_MAXINT);
    for (int i = 0; i < query->atoms.count; i++) {
        const QueryAtom *atom = &query->atoms.at[i];
        for (int column = 0; column < atom->relation->rows.width; column++) {
            int variable = term_variable(atom->terms[column]);
            int objects = model->types.at[query->scope->variables[variable].type].objects.count;
            int *size = &join->domain_sizes.at[variable];
            *size = MIN(*size, MIN(objects, atom->relation->rows.count));
        }
    }
}

static double expected_matches(const Join *join, const QueryAtom *atom)
{
    double keys = 1;
    for (int column = 0; column < atom->relation->rows.width; column++)
        if (is_bound(join, atom->terms[column]))
            keys *= MAX(1, join->domain_sizes.at[term_variable(atom->terms[column])]);
    return (atom->to - atom->from) / keys;
}

static void add_step(Join *join, StepKind kind, const QueryAtom *atom)
{
    Table *rows = atom->relation ? &atom->relation->rows : NULL;
    vec_reserve(&join->key, rows ? rows->width + 1 : 1);
    vec_push(&join->steps, (JoinStep){kind, rows, NULL, atom->terms, atom->from, atom->to, 0});
}

/* Adds, as tests, the atoms and filters whose variables are all bound by now. */
static void place_tests(Join *join, const Query *query)
{
    int *placed = join->placed.at;
    for (int i = 0; i < query->filters.count; i++, placed++) {
        const QueryFilter *filter = &query->filters.at[i];
        int width = filter->relation ? filter->relation->rows.width : 2;
        if (!*placed && (*placed = all_bound(join, filter->terms, width)))
            add_step(join, filter->relation ? STEP_ABSENT : STEP_DIFFER,
                     &(QueryAtom){filter->relation, filter->terms, 0, 0});
    }
    for (int i = 0; i < query->atoms.count; i++, placed++) {
        const QueryAtom *atom = &query->atoms.at[i];
        if (!*placed && (*placed = all_bound(join, atom->terms, atom->relation->rows.width)))
            add_step(join, STEP_PRESENT, atom);
    }
}

/* Takes the most selective of the atoms that are left; NULL if none is. */
static const QueryAtom *take_best_atom(Join *join, const Query *query)
{
    int *placed = join->placed.at + query->filters.count, best = -1;
    double least = 0;
    for (int i = 0; i < query->atoms.count; i++) {
        if (placed[i])
            continue;
        double matches = expected_matches(join, &query->atoms.at[i]);
        if (best < 0 || matches < least) {
            best = i;
            least = matches;
        }
    }
    if (best < 0)
        return NULL;
    placed[best] = TRUE;
    return &query->atoms.at[best];
}

static void bind_variable(Join *join, int variable)
{
    int *state = &join->variable_states.at[variable];
    if (*state == WANTED)
        join->cut = join->steps.count - 1;
    join->has_witnesses |= *state == UNWANTED;
    *state = BOUND;
}

static void place_generator(Join *join, const QueryAtom *atom)
{
    int width = atom->relation->rows.width;
    join->key.count = 0;
    for (int column = 0; column < width; column++)
        if (is_bound(join, atom->terms[column]))
            vec_push(&join->key, column);
    Index *index = join->key.count ? index_on(atom->relation, span_of(&join->key)) : NULL;
    add_step(join, index ? STEP_LOOK_UP : STEP_SCAN, atom);
    vec_last(&join->steps).index = index;
    if (index)
        index_new_rows(join, index, &atom->relation->rows);
    for (int column = 0; column < width; column++)
        bind_variable(join, term_variable(atom->terms[column]));
}

static void reset(Join *join, const Query *query)
{
    join->steps.count = join->cut = 0;
    join->has_witnesses = FALSE;
    fill(&join->placed, query->filters.count + query->atoms.count + 1, FALSE);
    fill(&join->variable_states, query->scope->count, UNWANTED);
    FOR_EACH (variable, query->outputs)
        join->variable_states.at[variable] = WANTED;
    FOR_EACH (variable, query->inputs)
        join->variable_states.at[variable] = BOUND;
}

void join_plan(Join *join, const Query *query, const Model *model, Meter *meter)
{
    join->meter = meter;
    reset(join, query);
    estimate_domains(join, query, model);
    add_step(join, STEP_ONCE, &(QueryAtom){0});
    place_tests(join, query);
    for (const QueryAtom *atom; (atom = take_best_atom(join, query));) {
        if (!meter_spend(meter, 4 * (gint64)join->placed.count))
            break;
        place_generator(join, atom);
        place_tests(join, query);
    }
    join_start(join);
}

/* Answering */

static inline void bind_row(const JoinStep *step, int *binding)
{
    const int *cells = table_row(step->rows, step->row);
    for (int column = 0, width = step->rows->width; column < width; column++)
        binding[term_variable(step->terms[column])] = cells[column];
}

static inline gboolean match(JoinStep *step, int row, int *binding)
{
    if (row < step->from)
        return FALSE;
    step->row = row;
    bind_row(step, binding);
    return TRUE;
}

static inline int first_in_chain(Join *join, const JoinStep *step, const int *binding)
{
    Index *index = step->index;
    for (int i = 0; i < index->columns.count; i++)
        join->key.at[i] = binding[term_variable(step->terms[index->columns.at[i]])];
    int key = table_find(&index->keys, join->key.at);
    int row = key < 0 ? -1 : index->newest.at[key];
    for (; row >= step->to; join->meter->budget->work++)
        row = index->older.at[row];
    return row;
}

static inline int find_row(Join *join, const JoinStep *step, const int *binding)
{
    return table_find(step->rows,
                      bind_terms(step->terms, step->rows->width, binding, join->key.at));
}

static inline gboolean first_match(Join *join, JoinStep *step, int *binding)
{
    switch (step->kind) {
    case STEP_SCAN:
        return match(step, step->to - 1, binding);
    case STEP_LOOK_UP:
        return match(step, first_in_chain(join, step, binding), binding);
    case STEP_PRESENT:
        step->row = find_row(join, step, binding);
        return step->row >= step->from && step->row < step->to;
    case STEP_ABSENT:
        return find_row(join, step, binding) < 0;
    case STEP_DIFFER:
        return term_object(step->terms[0], binding) != term_object(step->terms[1], binding);
    default:
        return TRUE;
    }
}

static inline gboolean is_generator(const JoinStep *step)
{
    return step->kind == STEP_SCAN || step->kind == STEP_LOOK_UP;
}

static inline gboolean next_match(JoinStep *step, int *binding)
{
    return is_generator(step) &&
           match(step, step->index ? step->index->older.at[step->row] : step->row - 1, binding);
}

void join_start(Join *join)
{
    join->resume = -1;
}

/* Between two answers the caller may have used the witnesses' variables for a join of its own. */
static void restore_witnesses(const Join *join, int *binding)
{
    for (int i = 0; i < join->resume; i++)
        if (is_generator(&join->steps.at[i]))
            bind_row(&join->steps.at[i], binding);
}

gboolean join_next(Join *join, int *binding)
{
    if (join->has_witnesses)
        restore_witnesses(join, binding);
    JoinStep *first = join->steps.at, *last = &vec_last(&join->steps);
    JoinStep *step = first + MAX(join->resume, 0);
    gboolean matched = join->resume < 0 || next_match(step, binding);
    while (meter_spend(join->meter, 2)) {
        if (matched && step == last) {
            join->resume = join->cut;
            return TRUE;
        }
        if (!matched && step == first)
            break;
        matched = matched ? first_match(join, ++step, binding) : next_match(--step, binding);
    }
    return FALSE;
}

double join_free_answers(const Join *join)
{
    double count = 1;
    for (const JoinStep *step = &vec_last(&join->steps);
         step->kind == STEP_SCAN && !join->has_witnesses; step--)
        count *= step->to - step->from;
    return count;
}

void join_clear(Join *join)
{
    vec_clear(&join->steps);
    vec_clear(&join->key);
    vec_clear(&join->variable_states);
    vec_clear(&join->domain_sizes);
    vec_clear(&join->placed);
}
