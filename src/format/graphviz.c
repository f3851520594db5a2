#include "format/graphviz.h"

#include "format/typeset.h"

#include <gvc.h>
#include <math.h>
#include <stdlib.h>

/* Before version 3, Graphviz takes strings that it never changes as `char *`. */
static char *unconst(const char *text)
{
    return (char *)text;
}

static GMutex *graphviz_lock(void)
{
    static GMutex lock;
    return &lock;
}

/* Never freed: the Pango plugin keeps a pointer into it from one picture to the next. */
static GVC_t *graphviz_context(void)
{
    static GVC_t *context;
    if (!context)
        context = gvContext();
    return context;
}

Agraph_t *graphviz_open(const char *name)
{
    g_mutex_lock(graphviz_lock());
    agseterr(AGMAX); /* Keep messages for aglasterr, and print none. */
    Agraph_t *graph = agopen(unconst(name), Agdirected, NULL);
    graphviz_set_defaults(graph, AGRAPH, "fontname", GRAPHVIZ_FONT, NULL);
    graphviz_set_defaults(graph, AGNODE, "fontname", GRAPHVIZ_FONT, "label", "\\N", NULL);
    graphviz_set_defaults(graph, AGEDGE, "fontname", GRAPHVIZ_FONT, NULL);
    return graph;
}

void graphviz_close(Agraph_t *graph)
{
    agclose(graph);
    g_mutex_unlock(graphviz_lock());
}

Agnode_t *graphviz_node(Agraph_t *graph, const char *name_format, ...)
{
    va_list arguments;
    va_start(arguments, name_format);
    g_autofree char *name = g_strdup_vprintf(name_format, arguments);
    va_end(arguments);
    return agnode(graph, name, TRUE);
}

Agraph_t *graphviz_subgraph(Agraph_t *graph, const char *name_format, ...)
{
    va_list arguments;
    va_start(arguments, name_format);
    g_autofree char *name = g_strdup_vprintf(name_format, arguments);
    va_end(arguments);
    return agsubg(graph, name, TRUE);
}

Agedge_t *graphviz_edge(Agraph_t *graph, Agnode_t *tail, Agnode_t *head)
{
    return agedge(graph, tail, head, NULL, TRUE);
}

/* Declared on the root, so that a subgraph's value does not become the default of others. */
static Agsym_t *attribute(void *object, const char *name)
{
    int kind = agobjkind(object) == AGINEDGE ? AGEDGE : agobjkind(object);
    Agsym_t *known = agattr(agroot(object), kind, unconst(name), NULL);
    return known ? known : agattr(agroot(object), kind, unconst(name), unconst(""));
}

static void set_attribute(void *object, const char *name, const char *value)
{
    agxset(object, attribute(object, name), unconst(value));
}

void graphviz_set(void *object, ...)
{
    va_list pairs;
    va_start(pairs, object);
    for (const char *name; (name = va_arg(pairs, const char *));)
        set_attribute(object, name, va_arg(pairs, const char *));
    va_end(pairs);
}

void graphviz_set_defaults(Agraph_t *graph, int kind, ...)
{
    va_list pairs;
    va_start(pairs, kind);
    for (const char *name; (name = va_arg(pairs, const char *));)
        agattr(graph, kind, unconst(name), unconst(va_arg(pairs, const char *)));
    va_end(pairs);
}

void graphviz_set_size(Agnode_t *node, double width, double height)
{
    char across[G_ASCII_DTOSTR_BUF_SIZE], down[G_ASCII_DTOSTR_BUF_SIZE];
    graphviz_set(node, "fixedsize", "true", "width",
                 g_ascii_formatd(across, sizeof across, "%.3f", width / POINTS_PER_INCH), "height",
                 g_ascii_formatd(down, sizeof down, "%.3f", height / POINTS_PER_INCH), NULL);
}

void graphviz_set_text(void *object, const char *name, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "&", "&amp;", 0);
    g_string_replace(escaped, "<", "&lt;", 0); /* So that it never equals an HTML-like label. */
    g_string_replace(escaped, "\n", "\\n", 0);
    set_attribute(object, name, escaped->str);
}

/* Whether the text starts like an escape, `\N`, or like an entity, `&lt;`. */
static gboolean starts_escape(const char *text)
{
    if (*text == '\\')
        return text[1] == '\\' || g_ascii_isupper(text[1]);
    return *text == '&' &&
           text[1 + strspn(text + 1, "#" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)] == ';';
}

/* Graphviz unescapes a tooltip once or twice, by its version and the kind of object. An invisible
 * word joiner keeps the second time from finding anything. */
void graphviz_set_tooltip(void *object, const char *text)
{
    g_autoptr(GString) safe = g_string_new(NULL);
    for (; *text; text++) {
        g_string_append_c(safe, *text);
        if (starts_escape(text))
            g_string_append(safe, "\u2060");
    }
    graphviz_set_text(object, "tooltip", safe->str);
    if (agobjkind(object) != AGNODE)
        graphviz_set_text(object, "labeltooltip", safe->str);
}

void graphviz_set_markup(void *object, const char *name, const char *markup)
{
#ifdef HAVE_AGSAFESET_HTML
    agsafeset_html(object, unconst(name), markup, "");
#else
    char *html = agstrdup_html(agroot(object), unconst(markup));
    set_attribute(object, name, html);
    agstrfree(agroot(object), html);
#endif
}

void graphviz_append_text(GString *markup, const char *text)
{
    for (; *text; text++)
        if (*text == '\\')
            g_string_append(markup, "\\\\");
        else if (*text == '\n')
            g_string_append(markup, "<br/>");
        else if (strchr("<>&\"'[]", *text))
            g_string_append_printf(markup, "&#%d;", *text);
        else
            g_string_append_c(markup, *text);
}

void graphviz_append_wrapped(GString *markup, const char *text, double ems)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    typeset_wrap(lines, text, ems);
    graphviz_append_text(markup, lines->str);
}

/* Cairo refuses a side over 32,767 pixels, and time and memory grow with the area. */
static void choose_resolution(Agraph_t *graph)
{
    const double sharp = 144, most_side = 30000, most_area = 24e6, pad = 72;
    double width = (GD_bb(graph).UR.x - GD_bb(graph).LL.x + pad) / POINTS_PER_INCH;
    double height = (GD_bb(graph).UR.y - GD_bb(graph).LL.y + pad) / POINTS_PER_INCH;
    GD_drawing(graph)->dpi =
        fmin(sharp, fmin(most_side / fmax(width, height), sqrt(most_area / (width * height))));
}

static gboolean draw(Agraph_t *graph, GraphvizLayout layout, HasseFormat format, FILE *stream)
{
    const char *device = format == HASSE_FORMAT_SVG   ? "svg"
                         : format == HASSE_FORMAT_PNG ? "png"
                                                      : "pdf";
    /* In inches: the largest page that every viewer opens. Cairo tracks the painted region of a
     * page in quadratic time, unless a ground makes it one rectangle. */
    if (format == HASSE_FORMAT_PDF)
        graphviz_set(graph, "size", "199,199", "bgcolor", "white", NULL);
    GVC_t *context = graphviz_context();
    gboolean drawn = gvLayout(context, graph, layout == GRAPHVIZ_DOT ? "dot" : "nop2") == 0;
    if (drawn && format == HASSE_FORMAT_PNG)
        choose_resolution(graph);
    drawn = drawn && gvRender(context, graph, device, stream) == 0;
    gvFreeLayout(context, graph);
    return drawn;
}

static GBytes *fail(GError **error)
{
    char *message = aglasterr();
    g_set_error(error, HASSE_ERROR, HASSE_ERROR_IO, "Graphviz cannot make the picture: %s",
                message ? g_strstrip(message) : "it gives no reason");
    free(message);
    return NULL;
}

GBytes *graphviz_render(Agraph_t *graph, GraphvizLayout layout, HasseFormat format, GError **error)
{
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    if (!stream)
        return fail(error);
    agreseterrors(); /* A bad label shows only in agerrors. */
    gboolean made = format == HASSE_FORMAT_DOT ? agwrite(graph, stream) == 0
                                               : draw(graph, layout, format, stream);
    made = fclose(stream) == 0 && made && agerrors() < AGERR;
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(data, size, free, data);
    return made ? g_steal_pointer(&bytes) : fail(error);
}
