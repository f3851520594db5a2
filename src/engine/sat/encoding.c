#include "engine/sat/encoding.h"

static const EncodingKind kinds[] = {{"parallel", FALSE}, {"textbook", TRUE}};

const EncodingKind *encoding_kind(const HasseOptions *options, GError **error)
{
    return OPTIONS_CHOOSE("encoding", options->encoding, kinds, error);
}

/* Precondition axioms. They come first, so that a solver that reads the formula from the initial
 * state on already knows which actions cannot run yet. */

static void define_conditional_effect(Encoding *encoding, int effect, int runs)
{
    Clauses *step = &encoding->step;
    Span condition = encoding->task->effects[effect].condition;
    int fires = encoding->of_effect[effect] = clauses_new_variable(step);
    clauses_imply(step, fires, runs);
    FOR_EACH (literal, condition)
        clauses_imply(step, fires, encoding_before(literal));
    FOR_EACH (literal, condition)
        clauses_push(step, -encoding_before(literal));
    clauses_imply(step, runs, fires);
}

static void define_action(Encoding *encoding, const Action *action)
{
    int runs = encoding->of_effect[action->first_effect] = clauses_new_variable(&encoding->step);
    FOR_EACH (literal, action->precondition)
        clauses_imply(&encoding->step, runs, encoding_before(literal));
    for (int i = 1; i < action->effect_count; i++)
        define_conditional_effect(encoding, action->first_effect + i, runs);
}

/* Successor-state axioms: a literal holds after the step just if an effect gave it, or it held
 * before and no effect gave its opposite. */

static void add_frame_axiom(Encoding *encoding, Literal literal)
{
    FOR_EACH (effect, encoding->task->givers[literal])
        if (encoding->of_effect[effect])
            clauses_push(&encoding->step, encoding->of_effect[effect]);
    clauses_imply(&encoding->step, encoding_after(encoding, literal), encoding_before(literal));
}

/* A delete loses to an add of the same action. `adds` walks the ascending givers of the fact. */
static void push_rival_adds(Encoding *encoding, int action, Span *adds)
{
    const Effect *effects = encoding->task->effects;
    for (; adds->count && effects[adds->at[0]].action < action; adds->count--)
        adds->at++;
    for (int i = 0; i < adds->count && effects[adds->at[i]].action == action; i++)
        clauses_push(&encoding->step, encoding->of_effect[adds->at[i]]);
}

static void add_effect_axioms(Encoding *encoding, Literal literal)
{
    const Task *task = encoding->task;
    Span adds = task->givers[literal_opposite(literal)];
    FOR_EACH (effect, task->givers[literal]) {
        if (!encoding->of_effect[effect])
            continue;
        if (literal_negated(literal) && task->has_conditional_effects)
            push_rival_adds(encoding, task->effects[effect].action, &adds);
        clauses_imply(&encoding->step, encoding->of_effect[effect],
                      encoding_after(encoding, literal));
    }
}

/* Derived facts: one holds just if one of its bodies does. */

static int define_body(Encoding *encoding, Span body)
{
    if (body.count < 2)
        return body.count ? encoding_after(encoding, body.at[0]) : 0;
    int holds = clauses_new_variable(&encoding->step);
    FOR_EACH (literal, body)
        clauses_imply(&encoding->step, holds, encoding_after(encoding, literal));
    FOR_EACH (literal, body)
        clauses_push(&encoding->step, -encoding_after(encoding, literal));
    clauses_push(&encoding->step, holds);
    clauses_end(&encoding->step);
    return holds;
}

static void define_derived_fact(Encoding *encoding, int fact)
{
    const Task *task = encoding->task;
    int head = encoding_after(encoding, literal_of(fact, FALSE));
    FOR_EACH (rule, task->rules_of[fact]) {
        int body = encoding->of_rule[rule] = define_body(encoding, task->rules[rule].body);
        if (body)
            clauses_push(&encoding->step, -body);
        clauses_push(&encoding->step, head);
        clauses_end(&encoding->step);
    }
    FOR_EACH (rule, task->rules_of[fact])
        if (!encoding->of_rule[rule])
            return;
    FOR_EACH (rule, task->rules_of[fact])
        clauses_push(&encoding->step, encoding->of_rule[rule]);
    clauses_push(&encoding->step, -head);
    clauses_end(&encoding->step);
}

/* Exclusion axioms: for each literal, a row of the actions that read it or may end it. */

static Place *place_of(Row *row, int *owner, int runs)
{
    if (*owner != runs)
        vec_push(row, (Place){0});
    *owner = runs;
    return &vec_last(row);
}

static void enter_rows(const Encoding *encoding, int action, Row *rows, int *owners)
{
    const Task *task = encoding->task;
    const Action *ground = &task->actions[action];
    int runs = encoding_action(encoding, action);
    FOR_EACH (literal, encoding->footprints.reads[action])
        place_of(&rows[literal], &owners[literal], runs)->barred = runs;
    for (int i = ground->first_effect; i < ground->first_effect + ground->effect_count; i++)
        FOR_EACH (literal, task->effects[i].literals) {
            Literal ended = literal_opposite(literal);
            if (rows[ended].count && owners[ended] == runs && vec_last(&rows[ended]).bars)
                vec_push(&rows[ended], (Place){0});
            place_of(&rows[ended], &owners[ended], runs)->bars = encoding->of_effect[i];
        }
}

static void add_exclusion_axioms(Encoding *encoding, gboolean backward, Budget *budget)
{
    const IntVec *order = &encoding->footprints.order;
    int count = 2 * encoding->task->base_fact_count;
    g_autofree Row *rows = g_new0(Row, count + 1);
    g_autofree int *owners = g_new0(int, count + 1);
    for (int i = 0; i < order->count && budget_spend(budget, 20); i++)
        enter_rows(encoding, order->at[backward ? order->count - 1 - i : i], rows, owners);
    for (Literal literal = 0; literal < count; literal++) {
        if (budget_spend(budget, 10 + 4 * rows[literal].count))
            clauses_chain(&encoding->step, &rows[literal]);
        vec_clear(&rows[literal]);
    }
}

static void add_axioms(Encoding *encoding, Budget *budget)
{
    const Task *task = encoding->task;
    FOR_EACH (action, encoding->footprints.order) {
        if (!budget_spend(budget, 20 * task->actions[action].effect_count))
            return;
        define_action(encoding, &task->actions[action]);
    }
    for (Literal literal = 0; literal < 2 * task->base_fact_count; literal++)
        add_frame_axiom(encoding, literal);
    for (Literal literal = 0; literal < 2 * task->base_fact_count; literal++)
        if (budget_spend(budget, 4 * task->givers[literal].count))
            add_effect_axioms(encoding, literal);
    for (int fact = task->base_fact_count; fact < task->fact_count; fact++)
        if (budget_spend(budget, 10 * task->rules_of[fact].count))
            define_derived_fact(encoding, fact);
    add_exclusion_axioms(encoding, FALSE, budget);
    if (encoding->kind->any_order)
        add_exclusion_axioms(encoding, TRUE, budget);
}

Encoding *encoding_new(const Task *task, const Mutexes *mutexes, const EncodingKind *kind,
                       Budget *budget)
{
    Encoding *encoding = g_new(Encoding, 1);
    *encoding = (Encoding){.task = task,
                           .kind = kind,
                           .step.variable_count = 2 * task->fact_count,
                           .of_effect = g_new0(int, task->effect_count + 1),
                           .of_rule = g_new0(int, task->rule_count + 1)};
    footprints_init(&encoding->footprints, task, mutexes_usable_actions(mutexes), budget);
    add_axioms(encoding, budget);
    encoding_add_mutexes(encoding, mutexes, budget);
    return encoding;
}

void encoding_free(Encoding *encoding)
{
    if (!encoding)
        return;
    footprints_clear(&encoding->footprints);
    vec_clear(&encoding->step.literals);
    g_free(encoding->of_effect);
    g_free(encoding->of_rule);
    g_free(encoding);
}
