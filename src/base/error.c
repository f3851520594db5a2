/* The library's error domain. */
#include "hasse.h"

GQuark hasse_error_quark(void)
{
    return g_quark_from_static_string("hasse-error");
}
