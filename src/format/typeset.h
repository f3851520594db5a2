/* Measures and breaks text for pictures, by the widths of Helvetica's letters. The same text gives
 * the same boxes on every machine, whatever fonts it has. */
#pragma once

#include "format/layout/layout.h"

/* The width and height of lines of text, in the unit of `font_size`. */
Point typeset_measure(const char *text, double font_size);
/* Appends `text`, broken at spaces into lines of even length, of at most `ems` where it can be. */
void typeset_wrap(GString *out, const char *text, double ems);
