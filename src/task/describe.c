/* The actions and literals of a ground task, in words. */
#include "task/task.h"

char *task_describe_action(const Task *task, int action, Wording wording)
{
    const Action *step = &task->actions[action];
    return model_describe_step(task->model, step->schema, step->arguments, wording);
}

/* Past this many parts a list ends in dots, so that a line stays a line. */
enum { MAX_PARTS = 8, MAX_LENGTH = 1000 };

typedef struct {
    const Task *task;
    Wording wording;
    GString *text;
} Writer;

typedef void (*WritePart)(Writer *writer, int part);

static void write_list(Writer *writer, const char *connective, Span parts, WritePart write_part)
{
    if (parts.count == 1) {
        write_part(writer, parts.at[0]);
        return;
    }
    gboolean plain = writer->wording == WORDING_PLAIN;
    g_string_append_printf(writer->text, "(%s", plain ? "" : connective);
    for (int i = 0; i < parts.count; i++) {
        if (!plain)
            g_string_append_c(writer->text, ' ');
        else if (i)
            g_string_append_printf(writer->text, " %s ", connective);
        if (i == MAX_PARTS || writer->text->len > MAX_LENGTH) {
            g_string_append(writer->text, "...");
            break;
        }
        write_part(writer, parts.at[i]);
    }
    g_string_append_c(writer->text, ')');
}

static void write_literal(Writer *writer, Literal literal);

static void write_rule(Writer *writer, int rule)
{
    write_list(writer, "and", writer->task->rules[rule].body, write_literal);
}

static void write_literal(Writer *writer, Literal literal)
{
    const Task *task = writer->task;
    int fact = literal_fact(literal);
    gboolean negated = literal_negated(literal), plain = writer->wording == WORDING_PLAIN;
    if (!task_is_internal(task, fact)) {
        g_autofree char *words =
            model_describe_fact(task->model, task->facts[fact], negated, writer->wording);
        g_string_append(writer->text, words);
        return;
    }
    if (negated)
        g_string_append(writer->text, plain ? "not " : "(not ");
    write_list(writer, "or", task->rules_of[fact], write_rule);
    if (negated && !plain)
        g_string_append_c(writer->text, ')');
}

char *task_describe_literal(const Task *task, Literal literal, Wording wording)
{
    Writer writer = {task, wording, g_string_new(NULL)};
    write_literal(&writer, literal);
    return g_string_free(writer.text, FALSE);
}
