/* Reads a plan file: JSON if it starts with a brace, else a sequence. */
#include "format/read_plan.h"

int plan_reader_resolve(const PlanReader *reader, Namespace space, const char *name, char **mistake)
{
    const Symbols *symbols = &reader->model->symbols;
    int meaning = symbols_meaning(symbols, name, space);
    if (meaning >= 0)
        return meaning;
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < symbols->all.count; i++)
        if (symbols->all.at[i].meaning[space] >= 0)
            suggestion_offer(&suggestion, symbols->all.at[i].key);
    g_autofree char *hint = suggestion_text(&suggestion);
    *mistake = g_strdup_printf("unknown %s '%s'%s", namespace_noun(space), name, hint);
    return -1;
}

char *plan_reader_add_step(PlanReader *reader, int schema)
{
    const Schema *action = &reader->model->schemas.at[schema];
    int arity = action->scope.parameter_count;
    if (reader->objects.count != arity)
        return g_strdup_printf("'%s' takes %d argument%s, not %d", action->name.spelling, arity,
                               arity == 1 ? "" : "s", reader->objects.count);
    if (plan_add_step(reader->plan, schema, reader->objects.at) > MAX_PLAN_STEPS)
        return g_strdup_printf("the plan is longer than the limit of %d steps", MAX_PLAN_STEPS);
    return NULL;
}

static void read_text(PlanReader *reader)
{
    const SourceFile *file = reader->file;
    const char *start = file->text;
    while (blank_length(start))
        start += blank_length(start);
    int length = (int)strlen(file->text);
    if (start == file->text + file->length)
        diagnostics_warn(reader->errors.diagnostics, (Position){file, 0, 0},
                         "the file is empty, so it is read as the plan with no steps");
    if (length < file->length)
        errors_add_bad_byte(&reader->errors, (Position){file, length, 1});
    else if (*start == '{')
        read_json_plan(reader);
    else
        read_sequence(reader);
}

HassePlan *hasse_plan_read(const Model *model, const HasseSource *source,
                           HasseDiagnostics *diagnostics, GError **error)
{
    if (!hasse_model_has_problem(model)) {
        g_set_error(error, HASSE_ERROR, HASSE_ERROR_USAGE,
                    "a plan needs a problem, not only a domain");
        return NULL;
    }
    Budget budget = budget_start(NULL);
    g_autoptr(SourceFile) file = source_load(source, &budget, error);
    if (!file)
        return NULL;
    g_autoptr(HassePlan) plan = plan_new(model);
    PlanReader reader = {model, file, plan, {.diagnostics = diagnostics}, {0}};
    read_text(&reader);
    vec_clear(&reader.objects);
    return errors_finish(&reader.errors, error) ? g_steal_pointer(&plan) : NULL;
}
