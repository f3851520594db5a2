/* What a picture of a plan shows, and where: boxes, arrows and lanes with their words. */
#pragma once

#include "explain/rationale.h"
#include "format/layout/layout.h"

/* In points. */
enum { STEP_FONT_SIZE = 12, LABEL_FONT_SIZE = 10 };

typedef enum { ARROW_LINK, ARROW_THREAT, ARROW_PLAIN, ARROW_KINDS } ArrowKind;

typedef struct {
    ArrowKind kind;
    gboolean on_chain;
    gboolean implied; /* Other arrows give its order already. */
    Reasons reasons;
    const char *label; /* Broken into lines; NULL for none. */
} ArrowMeaning;

typedef struct {
    Rationale *rationale;
    Arena arena;
    gboolean sideways;      /* The plan runs to the right, so the layout's x and y are swapped. */
    gboolean labelled;      /* Otherwise the arrows are too many, and only tooltips give reasons. */
    Layout layout;          /* Box i is step i, Start and Finish included. */
    const char **step_text; /* By step, broken into lines. */
    VEC(ArrowMeaning) meanings; /* By arrow. */
    VEC(const char *) lanes;    /* Their headings; none without the option. */
} Diagram;

/* Follows the options "all-links", "direction" and "lanes". The layout is yet to be run. */
Diagram *diagram_new(Rationale *rationale, const HasseOptions *options, GError **error);
void diagram_free(Diagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagram, diagram_free)

/* From the layout's axes to the page's, or back. */
static inline Point diagram_turn(const Diagram *diagram, Point point)
{
    return diagram->sideways ? (Point){point.y, point.x} : point;
}
