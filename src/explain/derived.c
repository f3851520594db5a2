#include "explain/derived.h"

static char *describe_literal(const Model *model, const Formula *literal, const int *binding)
{
    int arity = model->predicates.at[literal->atom.symbol].arity;
    g_autofree Term *objects = g_new(Term, (gsize)arity);
    for (int i = 0; i < arity; i++)
        objects[i] = term_object(literal->atom.terms[i], binding);
    return model_describe_fact(model, (Atom){literal->atom.symbol, objects}, literal->negated,
                               WORDING_PLAIN);
}

/* Goals */

static gboolean has_only_base_facts(const Model *model, const Formula *formula)
{
    if (formula->kind == FORMULA_LITERAL)
        return !model->predicates.at[formula->atom.symbol].derived;
    gboolean only = formula->kind == FORMULA_AND || formula->kind == FORMULA_FORALL;
    for (int i = 0; only && i < formula->part_count; i++)
        only = has_only_base_facts(model, &formula->parts[i]);
    return only;
}

/* A quantifier is left as PDDL: a sentence has no room for its variables. */
static void say_formula(GString *out, const Model *model, const Formula *formula,
                        const int *binding)
{
    if (formula->kind == FORMULA_AND || formula->kind == FORMULA_OR) {
        for (int i = 0; i < formula->part_count; i++) {
            const char *connective = formula->kind == FORMULA_AND ? " and " : ", or ";
            gboolean nested = formula->parts[i].kind == FORMULA_OR;
            g_string_append_printf(out, "%s%s", i ? connective : "", nested ? "(" : "");
            say_formula(out, model, &formula->parts[i], binding);
            g_string_append(out, nested ? ")" : "");
        }
        return;
    }
    g_autofree char *words =
        formula->kind == FORMULA_LITERAL
            ? describe_literal(model, formula, binding)
            : model_describe_formula(model, &model->goal_scope, formula, binding);
    g_string_append(out, words);
}

static void add_parts(GStrvBuilder *parts, const Model *model, const Formula *goal, int *binding)
{
    const Scope *scope = &model->goal_scope;
    if (goal->kind == FORMULA_AND) {
        for (int i = 0; i < goal->part_count; i++)
            add_parts(parts, model, &goal->parts[i], binding);
    } else if (goal->kind == FORMULA_FORALL && goal->variables.count == 1 &&
               goal->parts->kind == FORMULA_LITERAL) {
        for (gboolean more = assignment_first(model, scope, goal->variables, binding); more;
             more = assignment_next(model, scope, goal->variables, binding))
            add_parts(parts, model, goal->parts, binding);
    } else {
        g_autoptr(GString) words = g_string_new(NULL);
        say_formula(words, model, goal, binding);
        g_strv_builder_add(parts, words->str);
    }
}

GStrv stated_goals(const Model *model)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_autofree int *binding = g_new0(int, (gsize)model->goal_scope.count + 1);
    if (!has_only_base_facts(model, &model->goal))
        add_parts(parts, model, &model->goal, binding);
    return g_strv_builder_end(parts);
}

/* Links */

typedef struct {
    const Model *model;
    Word *seen; /* Predicates. */
} Descent;

static void descend(const Formula *literal, gpointer data)
{
    const Descent *descent = data;
    if (bitset_has(descent->seen, literal->atom.symbol))
        return;
    bitset_add(descent->seen, literal->atom.symbol);
    FOR_EACH (axiom, descent->model->predicates.at[literal->atom.symbol].axioms)
        formula_each_literal(&descent->model->axioms.at[axiom].body, descend, data);
}

/* The literals of a condition that have `predicate` or are derived from it. */
typedef struct {
    const Model *model;
    int predicate;
    int count;
    const Formula *last;
} Uses;

static void count_use(const Formula *literal, gpointer data)
{
    Uses *uses = data;
    g_autofree Word *seen = bitset_new(uses->model->predicates.count);
    descend(literal, &(Descent){uses->model, seen});
    if (bitset_has(seen, uses->predicate)) {
        uses->count++;
        uses->last = literal;
    }
}

static gboolean is_bound(const Model *model, Atom atom, int parameter_count)
{
    for (int i = 0; i < model->predicates.at[atom.symbol].arity; i++)
        if (atom.terms[i] < 0 && term_variable(atom.terms[i]) >= parameter_count)
            return FALSE;
    return TRUE;
}

char *derived_fact_behind(const Plan *plan, const PlanLink *link)
{
    const Model *model = plan->model;
    if (!model->axioms.count || link->purpose != LINK_PRECONDITION)
        return NULL;
    const PlanStep *step = link->to == plan_finish(plan) ? NULL : plan_step(plan, link->to);
    const Schema *schema = step ? &model->schemas.at[step->schema] : NULL;
    Span arguments = step ? (Span){step->arguments, schema->scope.parameter_count} : (Span){0};
    Uses uses = {.model = model, .predicate = link->atom.symbol};
    formula_each_literal(step ? &schema->precondition : &model->goal, count_use, &uses);
    if (uses.count != 1 || uses.last->atom.symbol == uses.predicate ||
        !is_bound(model, uses.last->atom, arguments.count))
        return NULL;
    return describe_literal(model, uses.last, arguments.at);
}
