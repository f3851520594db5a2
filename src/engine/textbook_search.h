/* The searches that --search names, with any heuristic, in either direction. */
#pragma once

#include "engine/search_portfolio.h"

typedef struct SearchKind SearchKind;

typedef struct {
    const SearchKind *kind;
    const HeuristicClass *heuristic;
} SearchChoice;

/* Reads --search, --heuristic and --optimal, and refuses what does not go together. */
gboolean search_choose(const Task *task, const HasseOptions *options, SearchChoice *choice,
                       GError **error);
/* LAMA is the forward engine's to build, and no textbook portfolio. */
gboolean search_choice_is_lama(SearchChoice choice);

/* `choice` outlives the portfolio. */
Portfolio *textbook_portfolio_new(Space *space, const SearchChoice *choice);
