#include "format/typeset.h"

#include <math.h>
#include <string.h>

static const double line_height = 1.2;

/* In ems, rounded up. */
static double letter_width(gunichar letter)
{
    if (letter >= 0x80)
        return g_unichar_iszerowidth(letter) ? 0
               : g_unichar_iswide(letter)    ? 1.1
               : g_unichar_islower(letter)   ? 0.65
                                             : 0.85;
    if (strchr(" iljtfrI.,:;'!|()[]/\\-", (int)letter))
        return 0.31;
    if (strchr("mwMW@%", (int)letter))
        return 0.9;
    return g_ascii_isupper((char)letter) ? 0.73 : 0.57;
}

static double width_of(const char *start, const char *end)
{
    double width = 0;
    for (; start < end; start = g_utf8_next_char(start))
        width += letter_width(g_utf8_get_char(start));
    return width;
}

Point typeset_measure(const char *text, double font_size)
{
    Point size = {0};
    while (*text) {
        const char *end = text + strcspn(text, "\n");
        size.x = fmax(size.x, width_of(text, end) * font_size);
        size.y += line_height * font_size;
        text = *end ? end + 1 : end;
    }
    return size;
}

/* Fills each line as far as `ems` allows, and returns the number of lines. `out` may be NULL. */
static int fill_lines(GString *out, const char *text, double ems)
{
    int lines = 1;
    for (double used = 0; *text; text += strspn(text, " ")) {
        const char *end = text + strcspn(text, " ");
        double word = width_of(text, end);
        gboolean fits = used == 0 || used + word <= ems;
        if (out && used > 0)
            g_string_append_c(out, fits ? ' ' : '\n');
        if (out)
            g_string_append_len(out, text, end - text);
        lines += fits ? 0 : 1;
        used = (fits ? used : 0) + word + letter_width(' ');
        text = end;
    }
    return lines;
}

void typeset_wrap(GString *out, const char *text, double ems)
{
    int lines = fill_lines(NULL, text, ems);
    while (lines > 1 && ems > 1 && fill_lines(NULL, text, ems - 1) == lines)
        ems--;
    fill_lines(out, text, ems);
}
