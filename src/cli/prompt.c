#include "cli/prompt.h"

#include "cli/console.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define PROMPT "(hasse) "

enum { HISTORY_SIZE = 500, HANGING_INDENT = 5, LEAST_COLUMNS = 40 };

struct Prompt {
    EditLine *editor; /* NULL for a script. */
    History *history;
    Completer completer;
    gpointer data;
};

static const char *prompt_text(G_GNUC_UNUSED EditLine *editor)
{
    return PROMPT;
}

/* Breaks the line between words, and indents the rest further than its start. */
static void append_wrapped(GString *out, const char *line, int columns)
{
    int indent = (int)strspn(line, " ") + HANGING_INDENT;
    for (glong used = 0; *line;) {
        gsize gap = strspn(line, " "), length = gap + strcspn(line + gap, " ");
        if (used > indent && used + g_utf8_strlen(line, (gssize)length) >= columns) {
            g_string_append_printf(out, "\n%*s", indent, "");
            used = indent;
            line += gap;
            length -= gap;
        }
        g_string_append_len(out, line, (gssize)length);
        used += g_utf8_strlen(line, (gssize)length);
        line += length;
    }
}

void prompt_show(const char *text)
{
    struct winsize window = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col < LEAST_COLUMNS) {
        console_print(text);
        return;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) wrapped = g_string_new(NULL);
    for (int i = 0; lines[i]; i++)
        append_wrapped(g_string_append(wrapped, i ? "\n" : ""), lines[i], window.ws_col);
    console_print(wrapped->str);
}

static GStrv completions(const Prompt *prompt, const char *line, const char *word)
{
    g_autofree char *before = g_strndup(line, (gsize)(word - line));
    g_auto(GStrv) candidates = prompt->completer(before, prompt->data);
    g_autoptr(GStrvBuilder) matches = g_strv_builder_new();
    for (int i = 0; candidates && candidates[i]; i++)
        if (g_ascii_strncasecmp(candidates[i], word, strlen(word)) == 0)
            g_strv_builder_add(matches, candidates[i]);
    return g_strv_builder_end(matches);
}

static char *common_prefix(GStrv words)
{
    gsize length = strlen(words[0]);
    for (int i = 1; words[i]; i++)
        while (strncmp(words[0], words[i], length) != 0)
            length--;
    return g_strndup(words[0], length);
}

static unsigned char complete(EditLine *editor, G_GNUC_UNUSED int key)
{
    Prompt *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    const LineInfo *info = el_line(editor);
    g_autofree char *line = g_strndup(info->buffer, (gsize)(info->cursor - info->buffer));
    const char *word = line + strlen(line);
    while (word > line && !strchr(" (", word[-1]))
        word--;
    g_auto(GStrv) matches = completions(prompt, line, word);
    if (!matches[0])
        return CC_REFRESH_BEEP;
    g_autofree char *longer =
        matches[1] ? common_prefix(matches) : g_strconcat(matches[0], " ", NULL);
    if (el_insertstr(editor, longer + strlen(word)) == 0)
        return CC_REFRESH;
    g_autofree char *list = g_strjoinv("  ", matches);
    console_print("");
    prompt_show(list);
    return CC_REDISPLAY;
}

static void start_editor(Prompt *prompt)
{
    HistEvent event;
    setlocale(LC_CTYPE, "");
    prompt->history = history_init();
    history(prompt->history, &event, H_SETSIZE, HISTORY_SIZE);
    history(prompt->history, &event, H_SETUNIQUE, 1);
    EditLine *editor = prompt->editor = el_init("hasse", stdin, stderr, stderr);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1); /* It restores the terminal, then passes the signal on. */
    el_set(editor, EL_HIST, history, prompt->history);
    el_set(editor, EL_ADDFN, "complete", "Complete a word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_source(editor, NULL);
}

Prompt *prompt_new(Completer completer, gpointer data)
{
    Prompt *prompt = g_new0(Prompt, 1);
    prompt->completer = completer;
    prompt->data = data;
    if (isatty(STDIN_FILENO))
        start_editor(prompt);
    return prompt;
}

gboolean prompt_is_interactive(const Prompt *prompt)
{
    return prompt->editor != NULL;
}

static char *read_from_terminal(Prompt *prompt)
{
    int length = 0;
    const char *typed = el_gets(prompt->editor, &length);
    if (!typed) {
        console_print("");
        return length < 0 ? g_strdup("quit") : NULL;
    }
    char *line = g_strstrip(g_strdup(typed));
    HistEvent event;
    if (*line)
        history(prompt->history, &event, H_ENTER, line);
    return line;
}

static char *read_from_script(void)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    if (getline(&line, &capacity, stdin) < 0)
        return NULL;
    g_autofree char *echo = g_strconcat(PROMPT, g_strstrip(line), NULL);
    console_print(echo);
    return g_steal_pointer(&line);
}

char *prompt_read(Prompt *prompt)
{
    return prompt->editor ? read_from_terminal(prompt) : read_from_script();
}

void prompt_free(Prompt *prompt)
{
    g_clear_pointer(&prompt->editor, el_end);
    g_clear_pointer(&prompt->history, history_end);
    g_free(prompt);
}
