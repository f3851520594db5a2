/* Keeps grounding within the budget, and within the limit on the size of a ground task. */
#pragma once

#include "base/budget.h"
#include "pddl/model.h"

/* An item is a fact, an action, an effect, a rule or a row of an intermediate relation. Its parts
 * are its arguments and literals. Both limits also keep every index within an int. */
enum { MAX_GROUND_ITEMS = 20 * 1000 * 1000, MAX_GROUND_PARTS = 500 * 1000 * 1000 };

typedef struct {
    Budget *budget;
    gint64 deadline; /* In work. */
    gint64 items, parts;
    const Scope *scope; /* Of the schema, axiom or goal being grounded, to name in a refusal. */
} Meter;

static inline gboolean meter_overflowed(const Meter *meter)
{
    return meter->items > MAX_GROUND_ITEMS || meter->parts > MAX_GROUND_PARTS;
}

static inline gboolean meter_stopped(const Meter *meter)
{
    return meter->budget->stopped || meter->budget->work > meter->deadline ||
           meter_overflowed(meter);
}

/* FALSE once grounding must stop, and from then on. */
static inline gboolean meter_spend(Meter *meter, gint64 work)
{
    return budget_spend(meter->budget, work) && !meter_stopped(meter);
}

static inline void meter_enter(Meter *meter, const Scope *scope)
{
    if (!meter_overflowed(meter))
        meter->scope = scope;
}

/* For what is about to be needed, or is needed only for a while: it need only fit by itself. */
static inline void meter_foresee(Meter *meter, double items)
{
    if (items > MAX_GROUND_ITEMS)
        meter->items = MAX_GROUND_ITEMS + 1;
}

static inline void meter_count(Meter *meter, int items, int parts)
{
    meter->items += items;
    meter->parts += parts;
    budget_spend(meter->budget, items + parts);
}
