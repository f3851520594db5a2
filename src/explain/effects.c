#include "explain/effects.h"

enum { UNBOUND = -1 };

struct Effects {
    const Plan *plan;
    IntVec binding, objects;
};

Effects *effects_new(const Plan *plan)
{
    Effects *effects = g_new0(Effects, 1);
    effects->plan = plan;
    return effects;
}

void effects_free(Effects *effects)
{
    vec_clear(&effects->binding);
    vec_clear(&effects->objects);
    g_free(effects);
}

/* Only a bound literal on a fact that never changes can be judged without a state. */
static Certainty literal_holds(Effects *effects, const Formula *formula)
{
    if (formula->kind != FORMULA_LITERAL)
        return SOMETIMES;
    const Predicate *predicate = &effects->plan->model->predicates.at[formula->atom.symbol];
    if (predicate->changes || predicate->derived)
        return SOMETIMES;
    effects->objects.count = 0;
    for (int i = 0; i < predicate->arity; i++)
        vec_push(&effects->objects, term_object(formula->atom.terms[i], effects->binding.at));
    if (span_contains(span_of(&effects->objects), UNBOUND))
        return SOMETIMES;
    Atom ground = {formula->atom.symbol, effects->objects.at};
    gboolean holds = model_holds_initially(effects->plan->model, ground);
    return !holds != !formula->negated ? ALWAYS : NEVER;
}

static Certainty condition_holds(Effects *effects, const Formula *condition)
{
    if (condition->kind != FORMULA_AND)
        return literal_holds(effects, condition);
    Certainty all = ALWAYS;
    for (int i = 0; i < condition->part_count; i++) {
        Certainty part = literal_holds(effects, &condition->parts[i]);
        all = MIN(all, part);
    }
    return all;
}

/* Binds the step's parameters, and those quantified variables that make `pattern` the atom. */
static gboolean unify(Effects *effects, const PlanStep *step, Atom pattern, Atom atom)
{
    const Model *model = effects->plan->model;
    const Scope *scope = &model->schemas.at[step->schema].scope;
    int_vec_assign(&effects->binding, (Span){step->arguments, scope->parameter_count});
    while (effects->binding.count < scope->count)
        vec_push(&effects->binding, UNBOUND);
    for (int i = 0; i < model->predicates.at[atom.symbol].arity; i++) {
        int object = term_object(pattern.terms[i], effects->binding.at);
        if (object == UNBOUND) {
            int variable = term_variable(pattern.terms[i]);
            if (bitset_has(model->types.at[scope->variables[variable].type].members, atom.terms[i]))
                object = effects->binding.at[variable] = atom.terms[i];
        }
        if (object != atom.terms[i])
            return FALSE;
    }
    return TRUE;
}

/* Whether the step adds the atom or, with `negated`, deletes it. */
static Certainty makes(Effects *effects, const PlanStep *step, Atom atom, gboolean negated)
{
    const Schema *schema = &effects->plan->model->schemas.at[step->schema];
    Certainty any = NEVER;
    for (int i = 0; i < schema->effect_count; i++) {
        const SchemaEffect *effect = &schema->effects[i];
        for (int j = 0; j < effect->change_count; j++) {
            const Change *change = &effect->changes[j];
            if (change->atom.symbol != atom.symbol || !change->negated != !negated ||
                !unify(effects, step, change->atom, atom))
                continue;
            Certainty fires = condition_holds(effects, &effect->condition);
            any = MAX(any, fires);
        }
    }
    return any;
}

Certainty effects_undo(Effects *effects, int step, const PlanLink *link)
{
    const PlanStep *taken = plan_step(effects->plan, step);
    Certainty undoes = makes(effects, taken, link->atom, !link->negated);
    if (undoes == NEVER || link->negated)
        return undoes;
    Certainty restores = makes(effects, taken, link->atom, FALSE); /* An add beats a delete. */
    return restores == NEVER ? undoes : restores == ALWAYS ? NEVER : SOMETIMES;
}
