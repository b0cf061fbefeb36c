// Jansson, with values tied to an arena and getters that read an absent key as unknown.
#pragma once

#include "base/error.h"
#include "base/tri.h"

#include <jansson.h>
#include <stdint.h>

// From now on Jansson runs out of memory as arenas do, rather than dropping a value.
void json_start(void);
// Gives `value` back; the arena now holds our reference to it.
json_t *json_own(Arena *arena, json_t *value);
// `source` names the text in the error. The arena owns the result. NULL on failure.
json_t *json_parse(Arena *arena, const char *text, const char *source, Error *error);
// Indented or on one line, in the order of insertion, with no final line end.
char *json_print(Arena *arena, const json_t *value, bool indented);

// NULL, 0, TRI_UNKNOWN or empty when the object is NULL or the key is absent or of another type.
const char *json_text_at(const json_t *object, const char *key);
int64_t json_integer_at(const json_t *object, const char *key);
Tri json_tri_at(const json_t *object, const char *key);
bool json_flag_at(const json_t *object, const char *key);
// A lone string counts as a list of one.
Strings json_strings_at(Arena *arena, const json_t *object, const char *key);
Strings json_to_strings(Arena *arena, const json_t *value);

// New references, for json_object_set_new and json_array_append_new. NULL text gives null, and
// invalid UTF-8, which a path may hold, is repaired.
json_t *json_of_text(const char *text);
json_t *json_of_strings(Strings list);
void json_set_text(json_t *object, const char *key, const char *text);
// Each adds an empty container and gives it, borrowed.
json_t *json_add_array(json_t *object, const char *key);
json_t *json_add_object(json_t *object, const char *key);
json_t *json_append_object(json_t *array);

// `json_t *item` is each element in turn; `array` may be NULL.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name
#define EACH_JSON(item, array)                                                                     \
    for (size_t item##_index = 0, item##_once = 1;                                                 \
         item##_once && item##_index < json_array_size(array); item##_index++)                     \
        for (json_t *item = (item##_once = 0, json_array_get((array), item##_index));              \
             !item##_once; item##_once = 1)
// NOLINTEND(bugprone-macro-parentheses)
