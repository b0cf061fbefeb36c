#include "base/json.h"

#include "base/buffer.h"
#include "base/text.h"

#include <stdlib.h>

static void *allocate(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        exit_out_of_memory();
    return memory;
}

void json_start(void) {
    json_set_alloc_funcs(allocate, free);
}

static void release_json(void *value) {
    json_decref(value);
}

json_t *json_own(Arena *arena, json_t *value) {
    arena_defer(arena, release_json, value);
    return value;
}

json_t *json_parse(Arena *arena, const char *text, const char *source, Error *error) {
    json_error_t failure;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &failure);
    if (value)
        return json_own(arena, value);
    error_set(error, STRINGS("file.bad_json", "path", source, "line",
                             str_from_integer(arena, failure.line), "reason", failure.text));
    return NULL;
}

static int add_to_buffer(const char *bytes, size_t size, void *buffer) {
    buffer_add_bytes(buffer, bytes, size);
    return 0;
}

char *json_print(Arena *arena, const json_t *value, bool indented) {
    Buffer buffer = {.arena = arena};
    json_dump_callback(value, add_to_buffer, &buffer,
                       JSON_ENCODE_ANY | (indented ? JSON_INDENT(2) : JSON_COMPACT));
    return buffer_text(&buffer);
}

const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

int64_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

Tri json_tri_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_boolean(value) ? tri_of(json_is_true(value)) : TRI_UNKNOWN;
}

bool json_flag_at(const json_t *object, const char *key) {
    return json_tri_at(object, key) == TRI_YES;
}

Strings json_to_strings(Arena *arena, const json_t *value) {
    Strings list = {0};
    if (json_is_string(value))
        strings_add(arena, &list, json_string_value(value));
    EACH_JSON (item, value)
        if (json_is_string(item))
            strings_add(arena, &list, json_string_value(item));
    return list;
}

Strings json_strings_at(Arena *arena, const json_t *object, const char *key) {
    return json_to_strings(arena, json_object_get(object, key));
}

json_t *json_of_text(const char *text) {
    if (!text)
        return json_null();
    Arena *scratch = arena_new();
    json_t *value = json_string(text_valid(scratch, text));
    arena_free(scratch);
    return value;
}

json_t *json_of_strings(Strings list) {
    json_t *array = json_array();
    EACH (text, list)
        json_array_append_new(array, json_of_text(*text));
    return array;
}

void json_set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_of_text(text));
}

json_t *json_add_array(json_t *object, const char *key) {
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

json_t *json_add_object(json_t *object, const char *key) {
    json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

json_t *json_append_object(json_t *array) {
    json_array_append_new(array, json_object());
    return json_array_get(array, json_array_size(array) - 1);
}
