/* What every JSON writer shares: numbers and a layout that people and line tools can read. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* The version of every document's "format" field. */
enum { JSON_FORMAT_VERSION = 1 };

/* By LinkPurpose and by RepairKind; each ends with NULL. */
extern const char *const LINK_PURPOSE_NAMES[], *const REPAIR_KIND_NAMES[];

/* An integer if `value` is whole, else a real. */
json_t *json_from_double(double value);
/* Takes `text`, which must be valid UTF-8. */
json_t *json_take_string(char *text);
/* Takes `document`, an object. Each member gets a line, as does each object or string in a list. */
GBytes *json_to_bytes(json_t *document);
