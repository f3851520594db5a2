/* The backward search of GraphPlan.
 *
 * At each level it gives every goal a supporter, no two of them mutex; what the supporters need is
 * the goal of the level below. A failure comes with the goals that are to blame (Kambhampati,
 * 2000). The search jumps back to the last of them, and they alone are remembered as a no-good.
 */
#pragma once

#include "engine/engine.h"
#include "engine/graphplan/nogoods.h"
#include "graph/planning_graph.h"

typedef struct Extraction Extraction;

typedef enum { EXTRACTING, EXTRACTED, NOT_EXTRACTED } ExtractionStatus;

/* `graph` must have all the levels that are asked for, or have levelled off. */
Extraction *extraction_new(const EngineInput *input, const PlanningGraph *graph, Nogoods *nogoods);
void extraction_free(Extraction *extraction);

/* `goals` are all in S`level`, and no two are mutex there. */
ExtractionStatus extraction_start(Extraction *extraction, Span goals, int level);
/* Makes one choice, or takes one back. */
ExtractionStatus extraction_advance(Extraction *extraction);
/* Once extracted: appends the real actions of A`level`. */
void extraction_list_actions(const Extraction *extraction, int level, IntVec *actions);
