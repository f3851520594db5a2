#include "explain/no_plan/variant.h"

static gboolean is_removed(const Model *model, const Edit *edit, Atom atom)
{
    for (int i = 0; i < edit->displaced_count; i++)
        if (atom_equal(model, edit->displaced[i], atom))
            return TRUE;
    return edit->negated && atom_equal(model, edit->atom, atom);
}

static void add_fact(Model *model, Atom atom)
{
    int number = atom_table_add(&model->initial, atom.symbol, atom_terms(model, atom));
    if (number == model->init.count)
        vec_push(&model->init, (Atom){atom.symbol, model->initial.atoms.at[number].objects});
}

static void add_to_type(Model *model, Type *type, int object, gboolean member)
{
    Word *members = arena_new(&model->arena, Word, bitset_words(object + 1));
    g_auto(IntVec) objects = {0};
    int_vec_assign(&objects, type->objects);
    if (member)
        vec_push(&objects, object);
    FOR_EACH (each, objects)
        bitset_add(members, each);
    type->objects = span_copy(&model->arena, span_of(&objects));
    type->members = members;
}

static int add_twin(Model *model, int original)
{
    int twin = model->objects.count++;
    Object *objects = arena_new(&model->arena, Object, twin + 1);
    memcpy(objects, model->objects.at, sizeof(Object) * (gsize)twin);
    objects[twin] = objects[original];
    g_autofree char *name = g_strconcat("the new ", objects[twin].name.spelling, NULL);
    objects[twin].name.spelling = arena_copy(&model->arena, name, strlen(name) + 1);
    model->objects.at = objects;
    model->types.at = arena_copy(&model->arena, model->types.at, sizeof(Type) * model->types.count);
    for (Type *type = model->types.at; type < model->types.at + model->types.count; type++)
        add_to_type(model, type, twin, bitset_has(type->members, original));
    return twin;
}

static void add_twin_facts(Model *model, int original, int twin)
{
    g_auto(IntVec) objects = {0};
    for (int i = 0, count = model->init.count; i < count; i++) {
        objects.count = 0;
        FOR_EACH (object, atom_terms(model, model->init.at[i]))
            vec_push(&objects, object == original ? twin : object);
        add_fact(model, (Atom){model->init.at[i].symbol, objects.at});
    }
}

Variant *variant_new(const Model *model, const Edit *edit)
{
    Variant *variant = g_new0(Variant, 1);
    Model *copy = &variant->model;
    *copy = *model;
    copy->arena = (Arena){0};
    copy->initial = (AtomTable){0};
    memset(&copy->init, 0, sizeof copy->init);
    for (int i = 0; i < model->init.count; i++)
        if (!is_removed(model, edit, model->init.at[i]))
            add_fact(copy, model->init.at[i]);
    if (edit->twin_of >= 0)
        add_twin_facts(copy, edit->twin_of, add_twin(copy, edit->twin_of));
    else if (!edit->negated)
        add_fact(copy, edit->atom);
    return variant;
}

void variant_free(Variant *variant)
{
    if (!variant)
        return;
    vec_clear(&variant->model.init);
    atom_table_clear(&variant->model.initial);
    arena_clear(&variant->model.arena);
    g_free(variant);
}

static void append_fact(GString *text, const char *before, const Model *model, Atom atom)
{
    g_autofree char *words = model_describe_fact(model, atom, FALSE, WORDING_PLAIN);
    g_string_append_printf(text, "%s\"%s\"", before, words);
}

char *edit_describe(const Model *model, const Edit *edit)
{
    if (edit->twin_of >= 0) {
        const Object *object = &model->objects.at[edit->twin_of];
        return g_strdup_printf("Add one more %s that starts out just like %s.",
                               model->types.at[object->type].name.spelling, object->name.spelling);
    }
    GString *text = g_string_new(NULL);
    append_fact(text, "Make ", model, edit->atom);
    g_string_append(text, edit->negated ? " false at the start" : " true at the start");
    for (int i = 0; i < edit->displaced_count; i++)
        append_fact(text, i ? " and " : ", instead of ", model, edit->displaced[i]);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
