/* "Did you mean": the nearest name by edit distance, where swapping two letters is one edit. */
#include "pddl/diagnostics.h"

#include <string.h>

enum { MAX_LENGTH = 64, MAX_EDITS = 3 };

static gboolean same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int table[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int edits = i + j;
            if (i && j)
                edits = MIN(table[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]),
                            MIN(table[i - 1][j], table[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                edits = MIN(edits, table[i - 2][j - 2] + 1);
            table[i][j] = edits;
        }
    }
    return table[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *name)
{
    int length = (int)strnlen(suggestion->word, MAX_LENGTH + 1);
    int name_length = (int)strnlen(name, MAX_LENGTH + 1), longer = MAX(length, name_length);
    int allowed = suggestion->best ? suggestion->distance - 1 : MIN((longer + 1) / 3, MAX_EDITS);
    if (longer > MAX_LENGTH || ABS(length - name_length) > allowed)
        return;
    int distance = edit_distance(suggestion->word, length, name, name_length);
    if (distance <= allowed)
        *suggestion = (Suggestion){suggestion->word, name, distance};
}

char *suggestion_text(const Suggestion *suggestion)
{
    return suggestion->best ? g_strdup_printf("; did you mean '%s'?", suggestion->best)
                            : g_strdup("");
}
