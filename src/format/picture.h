/* Draws a diagram with Graphviz. */
#pragma once

#include "format/diagram.h"

/* Runs the diagram's layout and renders it. DOT is left for Graphviz's own tools to lay out. HTML
 * gives the SVG for a page: it has no caption, and step i and arrow j have the ids si and aj. */
GBytes *picture_render(Diagram *diagram, HasseFormat format, Budget *budget, GError **error);
