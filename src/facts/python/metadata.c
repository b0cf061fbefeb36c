// What a distribution's METADATA says: its name, version and requirements.
#include "base/path.h"
#include "base/requirement.h"
#include "base/text.h"
#include "facts/python/scan.h"

#include <string.h>

// A licence text may stand among the headers, so the second reading is generous.
enum { FIRST_READING = 16 << 10, HEADERS_LIMIT = 4 << 20 };

static char *end_of_headers(char *text) {
    char *plain = strstr(text, "\n\n");
    return plain ? plain : strstr(text, "\r\n\r\n");
}

// The headers alone, since the description that follows them is often far longer.
static const char *read_headers(const Host *host, Arena *arena, const char *path, FileKind *kind) {
    File file;
    bool opened = host_open(host, path, &file, NULL);
    *kind = file.info.kind;
    if (!opened)
        return NULL;
    char *text = NULL;
    size_t size = 0;
    for (size_t limit = FIRST_READING; limit <= HEADERS_LIMIT; limit *= 16) {
        size = file.info.size < limit ? (size_t)file.info.size : limit;
        text = NEW_ARRAY(arena, char, size + 1);
        const char *end = file_read_at(&file, 0, text, size) ? end_of_headers(text) : text;
        if (end)
            size = (size_t)(end - text);
        if (end || size == file.info.size)
            break;
        if (limit == HEADERS_LIMIT)
            host_note_unread(host, path);
    }
    file_close(&file);
    return text_decode(arena, text, size);
}

static const char *extra_of_marker(Arena *arena, const char *marker) {
    const char *extra = marker ? strstr(marker, "extra") : NULL;
    const char *quote = extra ? strpbrk(extra, "'\"") : NULL;
    if (!quote)
        return NULL;
    return requirement_normal_name(arena,
                                   str_copy_bytes(arena, quote + 1, strcspn(quote + 1, "'\"")));
}

static const char *with_extra(Arena *arena, const char *name, const char *extra) {
    return str_format(arena, "%s[%s]", name, extra);
}

// Extras of most distributions name test tools by the hundred; only those that bring CUDA count.
static bool is_worth_keeping(const PythonScan *scan, const Distribution *distribution,
                             const Dependency *dependency) {
    if (!catalog_is_on_stack(scan->catalog, dependency->name))
        return false;
    if (dependency->extra)
        return catalog_is_on_stack(scan->catalog, distribution->name) &&
               !str_equal(dependency->extra, "all");
    // Half of all distributions require NumPy.
    return dependency->specifier || !catalog_is_paired(scan->catalog, dependency->name);
}

static void take_requirement(PythonScan *scan, Arena *scratch, Distribution *distribution,
                             const char *text) {
    Arena *arena = scan->arena;
    Requirement requirement;
    const char *extra = extra_of_marker(scratch, strchr(text, ';'));
    if ((extra && !catalog_is_on_stack(scan->catalog, distribution->name)) ||
        !requirement_parse(scratch, text, &requirement, NULL))
        return;
    MarkerContext context = {.platform = scan->host->platform, .python = scan->python->version};
    if (str_ends_with(scan->python->executable, ".exe"))
        context.platform.os = OS_WINDOWS;
    if (extra)
        strings_add(scratch, &context.extras, extra);
    if (requirement_marker_holds(scratch, requirement.marker, &context) != TRI_YES)
        return;

    Dependency dependency = {.name = str_copy(arena, requirement.name),
                             .specifier = str_is_empty(requirement.specifier)
                                              ? NULL
                                              : str_copy(arena, requirement.specifier),
                             .extra = str_copy(arena, extra)};
    if (!extra) {
        strings_add(arena, &distribution->depends_on, dependency.name);
        LIST_ADD(arena, distribution->declared, dependency);
        EACH (asked, requirement.extras)
            strings_add(arena, &scan->extras_asked, with_extra(arena, dependency.name, *asked));
    }
    if (is_worth_keeping(scan, distribution, &dependency))
        LIST_ADD(arena, distribution->requirements, dependency);
}

// An egg-info lists them in requires.txt, the unconditional ones first.
static void take_egg_requirements(PythonScan *scan, Arena *scratch, Distribution *distribution) {
    const char *path = path_join(scratch, distribution->metadata, "requires.txt");
    Strings lines = str_words(scratch, host_read_text(scan->host, path), "\r\n");
    EACH (line, lines) {
        if (**line == '[')
            break;
        take_requirement(scan, scratch, distribution, *line);
    }
}

void python_read_metadata(PythonScan *scan, Distribution *distribution, const char *path) {
    Arena *scratch = arena_new();
    FileKind kind = FILE_MISSING;
    Strings lines = str_words(scratch, read_headers(scan->host, scratch, path, &kind), "\n");
    bool has_name = false;
    bool has_requirements = false;
    EACH (line, lines) {
        const char *value = NULL;
        if ((value = str_after(*line, "Name:")) && !has_name) {
            distribution->name = requirement_normal_name(scan->arena, str_trim(scratch, value));
            has_name = true;
        } else if ((value = str_after(*line, "Version:"))) {
            distribution->version = str_trim(scan->arena, value);
        } else if ((value = str_after(*line, "Requires-Dist:"))) {
            take_requirement(scan, scratch, distribution, str_trim(scratch, value));
            has_requirements = true;
        }
    }
    if (!has_name)
        python_note_problem(scan, path, distribution->name, kind);
    else if (!has_requirements && str_ends_with(path, "PKG-INFO"))
        take_egg_requirements(scan, scratch, distribution);
    arena_free(scratch);
}

void python_settle_extras(const PythonScan *scan, Distribution *distribution) {
    // cuda-toolkit is nothing but extras, one for each library: those not asked for are noise.
    bool is_bundle = !distribution->imports.count;
    size_t kept = 0;
    EACH (dependency, distribution->requirements) {
        if (dependency->extra &&
            strings_contain(scan->extras_asked,
                            with_extra(scan->arena, distribution->name, dependency->extra))) {
            dependency->extra = NULL;
            strings_add(scan->arena, &distribution->depends_on, dependency->name);
        }
        if (!dependency->extra || !is_bundle)
            distribution->requirements.items[kept++] = *dependency;
    }
    distribution->requirements.count = kept;
}
