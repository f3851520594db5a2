#include "format/read_json_place.h"

#include <jansson.h>
#include <string.h>

static int skip_punctuation(const SourceFile *file, int offset)
{
    return offset + (int)strspn(file->text + offset, " \t\r\n,:");
}

/* The value at or after `offset`; its length is 0 at the end of an array or object. */
static Position value_at(const SourceFile *file, int offset)
{
    offset = skip_punctuation(file, offset);
    json_error_t error;
    json_auto_t *value = json_loadb(file->text + offset, (size_t)(file->length - offset),
                                    JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    return (Position){file, offset, value ? error.position : 0};
}

static Position value_after(Position value)
{
    return value_at(value.file, value.offset + value.length);
}

static Position find_member(Position object, const char *name)
{
    if (*position_text(object) != '{')
        return object;
    for (Position key = value_at(object.file, object.offset + 1); key.length;) {
        Position value = value_after(key);
        if ((size_t)key.length == strlen(name) + 2 &&
            strncmp(position_text(key) + 1, name, strlen(name)) == 0)
            return value;
        key = value_after(value);
    }
    return object;
}

static Position find_element(Position array, int index)
{
    if (*position_text(array) != '[')
        return array;
    Position element = value_at(array.file, array.offset + 1);
    while (index-- && element.length)
        element = value_after(element);
    return element.length ? element : array;
}

Position json_place(const SourceFile *file, JsonPath path)
{
    Position place = find_member((Position){file, skip_punctuation(file, 0), 1}, path.member);
    if (path.index >= 0)
        place = find_element(place, path.index);
    return path.field ? find_member(place, path.field) : place;
}
