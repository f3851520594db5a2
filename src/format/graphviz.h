/* The one door to Graphviz: build a graph, then render it to bytes.
 *
 * Graphviz keeps global state, so a lock is held from graphviz_open to graphviz_close, and a thread
 * may have one graph open at a time. Between the two, libcgraph's own calls are safe too.
 * Graphviz cannot be interrupted: keep what dot must lay out small, or place it yourself.
 */
#pragma once

#include "hasse.h"

#include <cgraph.h>

/* The font of every picture. */
#define GRAPHVIZ_FONT "Helvetica,Arial,sans-serif"

typedef enum {
    GRAPHVIZ_DOT,    /* dot places the nodes and routes the edges. */
    GRAPHVIZ_PLACED, /* Each node has a `pos` in points; an edge without one is drawn straight. */
} GraphvizLayout;

/* A directed graph whose text is in GRAPHVIZ_FONT. */
Agraph_t *graphviz_open(const char *name);
void graphviz_close(Agraph_t *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Agraph_t, graphviz_close)

/* These find or make a node or subgraph. Names are the program's own, never a user's text. */
Agnode_t *graphviz_node(Agraph_t *graph, const char *name_format, ...) G_GNUC_PRINTF(2, 3);
Agraph_t *graphviz_subgraph(Agraph_t *graph, const char *name_format, ...) G_GNUC_PRINTF(2, 3);
Agedge_t *graphviz_edge(Agraph_t *graph, Agnode_t *tail, Agnode_t *head);

/* Sets attributes of a graph, node or edge from pairs of name and value. */
void graphviz_set(void *object, ...) G_GNUC_NULL_TERMINATED;
/* The same for the defaults of a kind (AGNODE or AGEDGE); call it before making any. */
void graphviz_set_defaults(Agraph_t *graph, int kind, ...) G_GNUC_NULL_TERMINATED;
/* In points. */
void graphviz_set_size(Agnode_t *node, double width, double height);
/* Sets a label to text that is shown as it is. A newline breaks the line. */
void graphviz_set_text(void *object, const char *name, const char *text);
/* The same for the tooltip of a node or edge, and of its label. */
void graphviz_set_tooltip(void *object, const char *text);
/* Sets an HTML-like label, whose text was added with graphviz_append_text. No `<b>` may be empty.
 */
void graphviz_set_markup(void *object, const char *name, const char *markup);
/* A newline breaks the line. */
void graphviz_append_text(GString *markup, const char *text);
/* The same, broken into lines of at most `ems`. */
void graphviz_append_wrapped(GString *markup, const char *text, double ems);

/* `format` is DOT, SVG, PNG or PDF. DOT is written as built, without a layout. A PNG or PDF that
 * would be too large is scaled down. */
GBytes *graphviz_render(Agraph_t *graph, GraphvizLayout layout, HasseFormat format, GError **error);
