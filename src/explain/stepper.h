/* The stepper: a debugger that stops the search before a repair, and may change it.
 *
 * It is the tracer's hook. No search can run backwards, but the same choices always give the same
 * run. So the stepper keeps the choices that it imposed, and to go back it cancels the search and
 * replays it in silence up to the repair that is wanted.
 */
#pragma once

#include "plan/trace.h"

/* The search as it stands at this stop. */
const RepairView *stepper_view(const HasseStepper *stepper);
