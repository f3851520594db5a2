/* The engine sat, in a build without CaDiCaL. */
#include "engine/engine.h"

static gboolean refuse(G_GNUC_UNUSED const Task *task, G_GNUC_UNUSED const HasseOptions *options,
                       GError **error)
{
    g_set_error_literal(error, HASSE_ERROR, HASSE_ERROR_UNSUPPORTED,
                        "this hasse was built without CaDiCaL, which the engine sat needs: use "
                        "--engine auto, or give the output of 'hasse dimacs' to a SAT solver");
    return FALSE;
}

const EngineClass sat_engine = {.name = "sat", .accepts = refuse};
