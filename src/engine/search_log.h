/* What a state-space search says about itself: its first states one by one, then only progress,
 * and that ever more thinly, so that a search of any length reads in a page or two. */
#pragma once

#include "engine/search.h"

typedef struct {
    const Space *space;
    const Strategy *strategy;
    gint64 judged, expanded, dead_ends;
    double best;  /* The least estimate so far. */
    double layer; /* The greatest first rank that has been expanded. */
    int notes;
    gint64 next_note, next_report; /* In judged states. */
} SearchLog;

SearchLog search_log_start(const Space *space, const Strategy *strategy);
/* `action` led to the node, or is -1. */
void search_log_verdict(SearchLog *log, const Visit *visit, int action, const Verdict *verdict);
void search_log_expansion(SearchLog *log, int node, double key);
void search_log_end(SearchLog *log, EngineStatus status, int steps);
