/* What the libFuzzer targets share. */
#pragma once

#include "plan/plan.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Every message must be printable, and a failure must come with one. */
static inline void check_messages(const HasseDiagnostics *diagnostics, gboolean failed,
                                  const GError *error)
{
    g_assert_true(failed == (error != NULL));
    g_assert_true(!error || g_utf8_validate(error->message, -1, NULL));
    for (int i = 0; i < hasse_diagnostics_count(diagnostics); i++) {
        g_autofree char *text = hasse_diagnostics_render(diagnostics, i, FALSE);
        g_assert_true(g_utf8_validate(text, -1, NULL) && !strchr(text, '\033'));
        g_assert_true(failed || !hasse_diagnostics_get(diagnostics, i)->is_error);
    }
}

static inline void check_verdict(const Plan *plan, HasseLimits *limits)
{
    g_autofree char *report = NULL;
    hasse_plan_validate(plan, limits, &report);
    g_assert_true(report && g_utf8_validate(report, -1, NULL));
}
