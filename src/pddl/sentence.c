#include "pddl/sentence.h"

static gboolean is_named(const Variable *parameter, const char *name, gsize length)
{
    const char *spelling = parameter->name.spelling;
    return g_ascii_strncasecmp(spelling, name, length) == 0 && !spelling[length];
}

gboolean sentence_find_placeholder(const char *text, const Variable *parameters, int count,
                                   Placeholder *found)
{
    const char *start = strstr(text, "{?"), *end = start ? strchr(start, '}') : NULL;
    if (!end)
        return FALSE;
    *found = (Placeholder){start, (int)(end + 1 - start), -1};
    for (int i = 0; i < count && found->parameter < 0; i++)
        if (is_named(&parameters[i], start + 1, (gsize)(end - start - 1)))
            found->parameter = i;
    return TRUE;
}

/* Verbs that take a plain "not". */
static const char *const AUXILIARIES[] = {"is", "are", "was", "were", "can", "will", NULL};

/* Words beside which a "not" at the verb would deny something else than the whole sentence. */
static const char *const SNARES[] = {
    "and",     "or",         "but",      "if",      "when",   "while", "because", "that",
    "which",   "who",        "where",    "all",     "every",  "each",  "some",    "something",
    "someone", "somewhere",  "no",       "nothing", "nobody", "never", "only",    "still",
    "both",    "everything", "everyone", "already", NULL};

static gboolean is_among(const char *word, const char *const *list)
{
    g_autofree char *lower = g_ascii_strdown(word, -1);
    return g_strv_contains(list, lower);
}

static gboolean is_auxiliary(char *const *word)
{
    gboolean is_perfect = word[1] && g_str_equal(word[1], "been") &&
                          is_among(*word, (const char *const[]){"has", "have", NULL});
    return is_perfect || is_among(*word, AUXILIARIES);
}

/* The one auxiliary verb of a simple English sentence with a definite subject, or -1. */
static int find_verb(char *const *words)
{
    if (is_among(words[0], (const char *const[]){"a", "an", NULL}))
        return -1;
    int verb = -1;
    for (int i = 0; words[i]; i++) {
        if (is_among(words[i], SNARES) || (verb >= 0 && is_auxiliary(words + i)))
            return -1;
        if (is_auxiliary(words + i))
            verb = i;
    }
    return verb;
}

static char *deny(const char *sentence, const char *first_word)
{
    gboolean is_article = is_among(first_word, (const char *const[]){"a", "an", "the", NULL});
    return g_strdup_printf("it is not true that %c%s",
                           is_article ? g_ascii_tolower(*sentence) : *sentence, sentence + 1);
}

char *sentence_negate(const char *sentence)
{
    g_auto(GStrv) words = g_strsplit(sentence, " ", -1);
    int verb = find_verb(words);
    if (verb < 0)
        return deny(sentence, words[0]);
    gsize end = (gsize)verb;
    for (int i = 0; i <= verb; i++)
        end += strlen(words[i]);
    GString *text = g_string_new(sentence);
    if (g_strcmp0(words[verb + 1], "not") == 0)
        g_string_erase(text, (gssize)end, (gssize)strlen(" not"));
    else
        g_string_insert(text, (gssize)end, g_str_equal(words[verb], "can") ? "not" : " not");
    return g_string_free(text, FALSE);
}
