/* Relaxations, made by editing the schemas. The arena's arrays belong to the model alone, so they
 * are edited in place. */
#include "pddl/reader.h"

static void record(Model *model, const char *edit)
{
    char *before = model->relaxation;
    if (before && strstr(before, edit))
        return;
    model->relaxation = before ? g_strjoin(" and ", before, edit, NULL) : g_strdup(edit);
    g_free(before);
}

static void drop_deletes(SchemaEffect *effect)
{
    Change *changes = (Change *)effect->changes;
    int kept = 0;
    for (int i = 0; i < effect->change_count; i++)
        if (!changes[i].negated)
            changes[kept++] = changes[i];
    effect->change_count = kept;
}

void hasse_model_ignore_deletes(Model *model)
{
    for (int s = 0; s < model->schemas.count; s++)
        for (int e = 0; e < model->schemas.at[s].effect_count; e++)
            drop_deletes((SchemaEffect *)&model->schemas.at[s].effects[e]);
    model_find_changes(model);
    record(model, "delete effects are ignored");
}

static gboolean is_truth(const Formula *formula)
{
    return formula->kind == FORMULA_AND && !formula->part_count;
}

/* Makes every literal of the predicate true. */
static void drop_literals(Formula *formula, int predicate)
{
    Formula truth = {.kind = FORMULA_AND, .position = formula->position};
    Formula *parts = (Formula *)formula->parts;
    gboolean is_true = formula->kind == FORMULA_LITERAL && formula->atom.symbol == predicate;
    int kept = 0;
    for (int i = 0; i < formula->part_count; i++) {
        drop_literals(&parts[i], predicate);
        /* An `exists` over no objects is false, whatever its body. */
        if (!is_truth(&parts[i]) || formula->kind == FORMULA_EXISTS)
            parts[kept++] = parts[i];
        else if (formula->kind != FORMULA_AND)
            is_true = TRUE;
    }
    formula->part_count = kept;
    if (is_true)
        *formula = truth;
}

static gboolean fail_unknown(const Model *model, const char *name, GError **error)
{
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < model->predicates.count; i++)
        suggestion_offer(&suggestion, model->predicates.at[i].name.spelling);
    g_autofree char *hint = suggestion_text(&suggestion);
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE, "the domain has no predicate '%s'%s", name,
                hint);
    return FALSE;
}

gboolean hasse_model_ignore_precondition(Model *model, const char *predicate, GError **error)
{
    int index = model_find_predicate(model, predicate);
    if (index < 0)
        return fail_unknown(model, predicate, error);
    for (int s = 0; s < model->schemas.count; s++)
        drop_literals(&model->schemas.at[s].precondition, index);
    g_autofree char *edit = g_strdup_printf("preconditions on %s are ignored",
                                            model->predicates.at[index].name.spelling);
    record(model, edit);
    return TRUE;
}
