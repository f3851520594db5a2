/* How much effort goes into a better plan, and where. */
#include "solve/improve/eliminate.h"
#include "solve/improve/precedence.h"
#include "solve/improve/rework.h"
#include "solve/improve/shortcut.h"
#include "solve/race.h"
#include "solve/run.h"

static const double NEARLY_TOTAL = 0.95; /* A share of ordered pairs. */

static double cost_of(const Task *task, Span sequence)
{
    double cost = 0;
    FOR_EACH (action, sequence)
        cost += task->actions[action].cost;
    return cost;
}

static void note_proposal(const Run *run, const Proposal *proposal, const char *news)
{
    char cost[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(cost, sizeof cost, "%.10g", cost_of(run->task, span_of(&proposal->sequence)));
    trace_note(run->tracer, "%s: %d steps from %s, cost %s.", news, proposal->sequence.count,
               proposal->found_by, cost);
}

/* The sequence has changed, so the search's own partial order no longer goes with it. */
static void note_change(const Run *run, Proposal *proposal, const char *cause)
{
    proposal->changed = TRUE;
    g_clear_pointer(&proposal->plan, hasse_plan_free);
    note_proposal(run, proposal, cause);
}

static void drop_steps(Run *run, Proposal *proposal, gint64 work)
{
    int count = proposal->sequence.count;
    eliminate_steps(run->task, &proposal->sequence, run->budget->work + work, run->budget);
    if (proposal->sequence.count < count)
        note_change(run, proposal, "Some steps were needless");
}

void run_drop_steps(Run *run)
{
    drop_steps(run, &run->first, G_MAXINT64 / 2);
}

static void rework(Run *run, Proposal *proposal, gint64 work, gboolean cost_first)
{
    Budget *budget = run->budget;
    Rework settings = {run->mutexes ? mutexes_usable_actions(run->mutexes) : NULL,
                       budget->work + work, cost_first, (guint64)budget->work};
    drop_steps(run, proposal, work / 2);
    if (rework_plan(run->task, &proposal->sequence, settings, budget))
        note_change(run, proposal, "The least-commitment search found a cheaper or freer plan");
}

/* Where steps are free, a shortcut needs only some of them, and states are no way to find it. */
static void take_shortcuts(Run *run, gint64 work)
{
    Budget *budget = run->budget;
    IntVec *sequence = &run->first.sequence;
    Merit merit = merit_of_sequence(run->task, span_of(sequence), budget);
    if (merit_ordered_share(merit) > NEARLY_TOTAL &&
        shortcut_plan(run->task, sequence, budget->work + work, budget))
        note_change(run, &run->first, "The states around the plan hold a shortcut");
}

static void keep_better_proposal(Run *run)
{
    if (sequence_is_better(run->task, span_of(&run->second.sequence), span_of(&run->first.sequence),
                           run->budget)) {
        note_proposal(run, &run->second, "The second opinion is the better");
        proposal_clear(&run->first);
        run->first = run->second;
        run->second = (Proposal){0};
    }
}

/* Each round freezes the steps afresh, and drops what the one before made needless. */
void run_improve(Run *run)
{
    gint64 work = MIN(MILLISECONDS(8) + run->work, MILLISECONDS(300)), third = work / 3;
    gboolean has_second = run->second.found_by != NULL;
    budget_enter(run->budget, "improving the plan");
    rework(run, &run->first, third, FALSE);
    if (has_second) {
        rework(run, &run->second, third, FALSE);
        keep_better_proposal(run);
    }
    take_shortcuts(run, third);
    rework(run, &run->first, has_second ? third : 2 * third, FALSE);
    drop_steps(run, &run->first, work / 4);
    result_end_phase(run->result, "improvement");
}

/* A search for any cheaper plan. It outlives a round unless the bound falls. */
typedef struct {
    Race *race;
    double bound;
    gint64 clock;
} Challenge;

static void renew_challenge(Run *run, Challenge *challenge)
{
    double cost = cost_of(run->task, span_of(&run->first.sequence));
    if (challenge->race && cost >= challenge->bound)
        return;
    g_clear_pointer(&challenge->race, race_free);
    EngineInput input = {run->task, run->mutexes, options_or_defaults(NULL),
                         cost,      run->budget,  NULL};
    *challenge = (Challenge){race_new(&input, &(Entrant){&forward_engine, .share = 1}, 1), cost, 0};
}

static void challenge_plan(Run *run, Challenge *challenge, gint64 work)
{
    renew_challenge(run, challenge);
    Outcome outcome = race_run(challenge->race, challenge->clock += work);
    budget_spend(run->budget, work);
    if (outcome.status == ENGINE_UNSOLVABLE) {
        run->optimal = TRUE;
        trace_note(run->tracer, "No plan is cheaper.");
    } else if (outcome.status == ENGINE_SOLVED &&
               cost_of(run->task, outcome.result.sequence) < challenge->bound) {
        proposal_clear(&run->first);
        run->first = proposal_of(&outcome);
        note_proposal(run, &run->first, "A fresh search found a cheaper plan");
    }
}

/* The seconds are counted as work, so that the plan is the same on any machine that keeps up. The
 * clock only cuts a slower run short. */
void run_improve_for(Run *run, double seconds)
{
    Budget *budget = run->budget;
    seconds = MIN(seconds, 1e9);
    gint64 until = budget->work + MILLISECONDS(1000 * seconds);
    gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    Challenge challenge = {0};
    if (!run->mutexes)
        run->mutexes = mutexes_new(run->task, 0, budget);
    budget_enter(budget, "improving the plan");
    for (gint64 round = MILLISECONDS(10);
         budget->work < until && g_get_monotonic_time() < deadline && !budget->stopped;
         round = MIN(2 * round, MILLISECONDS(100))) {
        /* Once the cost is proven least, a search that ends early has nothing left to find. */
        gboolean was_optimal = run->optimal;
        gint64 end = budget->work + 2 * round;
        if (!run->optimal)
            challenge_plan(run, &challenge, round);
        rework(run, &run->first, end - budget->work, TRUE);
        budget_report(budget, "%d steps", run->first.sequence.count);
        if (was_optimal && budget->work < end)
            break;
    }
    g_clear_pointer(&challenge.race, race_free);
    result_end_phase(run->result, "--improve");
}
