#include "engine/search_portfolio.h"

#include <math.h>

enum { SLICE = WORK_PER_MILLISECOND / 2, MAX_STUCK_ATTEMPTS = 16 };

typedef struct {
    Member member;
    Search *search;
    gboolean retired;
    int attempt;
    gint64 work, restart_at;
} Runner;

struct Portfolio {
    Space *space;
    EngineResult result; /* Counts only the searches that are over. */
    int count;
    Runner runners[];
};

Portfolio *portfolio_new(Space *space, const Member *members, int count)
{
    Portfolio *portfolio = g_malloc0(sizeof(Portfolio) + sizeof(Runner) * (gsize)count);
    portfolio->space = space;
    portfolio->count = count;
    for (int i = 0; i < count; i++)
        portfolio->runners[i].member = members[i];
    return portfolio;
}

void portfolio_free(Portfolio *portfolio)
{
    for (int i = 0; i < portfolio->count; i++)
        search_free(portfolio->runners[i].search);
    g_free(portfolio);
}

static double clock_of(const Runner *runner)
{
    const Member *member = &runner->member;
    return member->share > 0 ? (double)member->delay + (double)runner->work / member->share
                             : INFINITY;
}

static Runner *next_runner(Portfolio *portfolio)
{
    Runner *next = NULL;
    for (Runner *runner = portfolio->runners; runner < portfolio->runners + portfolio->count;
         runner++)
        if (!runner->retired && (!next || clock_of(runner) < clock_of(next)))
            next = runner;
    return next;
}

static void add_counts(EngineResult *result, const Search *search)
{
    result->nodes += search_result(search).nodes;
    result->dead_ends += search_result(search).dead_ends;
}

static void end_attempt(Portfolio *portfolio, Runner *runner)
{
    add_counts(&portfolio->result, runner->search);
    g_clear_pointer(&runner->search, search_free);
    runner->attempt++;
}

/* Set-up is not held against a member: the others use much of it. */
static void start_attempt(Portfolio *portfolio, Runner *runner)
{
    const Member *member = &runner->member;
    Strategy *strategy = member->make(portfolio->space, member->recipe, runner->attempt);
    runner->search = search_new(portfolio->space, strategy);
    runner->restart_at = runner->work + member->patience * (runner->attempt + 1);
}

EngineStatus portfolio_step(Portfolio *portfolio)
{
    Runner *runner = next_runner(portfolio);
    const Budget *budget = portfolio->space->input.budget;
    if (!runner->search)
        start_attempt(portfolio, runner);
    gint64 before = budget->work;
    EngineStatus status = search_run(runner->search, before + SLICE);
    runner->work += budget->work - before + 1;
    portfolio->result.sequence = search_result(runner->search).sequence;
    portfolio->result.reason = search_result(runner->search).reason;
    if (status == ENGINE_SOLVED || status == ENGINE_UNSOLVABLE)
        return status;
    gboolean stuck = status == ENGINE_GAVE_UP;
    runner->retired = stuck && (!runner->member.patience || runner->attempt >= MAX_STUCK_ATTEMPTS);
    if (stuck || (runner->member.patience && runner->work > runner->restart_at))
        end_attempt(portfolio, runner);
    return next_runner(portfolio) ? ENGINE_SEARCHING : ENGINE_GAVE_UP;
}

EngineResult portfolio_result(const Portfolio *portfolio)
{
    EngineResult result = portfolio->result;
    for (int i = 0; i < portfolio->count; i++)
        if (portfolio->runners[i].search)
            add_counts(&result, portfolio->runners[i].search);
    return result;
}
