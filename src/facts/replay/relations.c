// What distributions say of themselves, and how they depend on each other.
#include "facts/replay/replay.h"
#include "model/record.h"

#include "base/path.h"
#include "base/requirement.h"
#include "base/version.h"

#include <string.h>

enum { METADATA_LIMIT = 4 << 20 };

const Regex *gpu_mark(Survey *survey, const char *key) {
    Regex *regex = map_get(&survey->marks, key);
    if (!regex) {
        const json_t *marks = catalog_json(survey->catalog, "gpu_marks.json");
        regex = regex_compile(survey->arena, json_text_at(json_object_get(marks, key), "pattern"));
        regex_speed_up(regex);
        map_put(survey->arena, &survey->marks, key, regex);
    }
    return regex;
}

bool has_mark(Survey *survey, const char *key, const char *text) {
    return text && regex_search(gpu_mark(survey, key), text, strlen(text), 0, &(Span){0});
}

Strings marks_in_binary(Survey *survey, const char *key, Binary *binary) {
    enum { DATA_LIMIT = 48 << 20 };
    return binary_find_matches(binary, gpu_mark(survey, key), DATA_LIMIT);
}

static char *metadata_of(const Survey *survey, Arena *scratch, const char *name,
                         const Distribution *distribution) {
    Host host = *survey->host;
    host.arena = scratch;
    host.unread = NULL;
    Bytes bytes;
    if (distribution->metadata &&
        host_read_file(&host, path_join(scratch, distribution->metadata, name), METADATA_LIMIT,
                       &bytes, NULL))
        return bytes.data;
    return str_copy(scratch, "");
}

const DistributionTraits *distribution_traits(Survey *survey, const Distribution *distribution) {
    DistributionTraits *traits = map_get(&survey->traits, distribution->name);
    if (traits)
        return traits;
    traits = NEW(survey->arena, DistributionTraits);
    Arena *scratch = arena_new();
    const char *text = metadata_of(survey, scratch, "METADATA", distribution);
    traits->mentions_gpu =
        has_mark(survey, "gpu_name", distribution->name) || has_mark(survey, "gpu_mention", text);
    traits->mentions_framework =
        !users_of(survey, distribution->name).count && has_mark(survey, "framework_mention", text);
    text = traits->mentions_gpu ? text : "";
    traits->is_for_gpu =
        has_mark(survey, "gpu_name", distribution->name) || has_mark(survey, "gpu_headers", text);
    traits->mentions_cuda = traits->is_for_gpu || has_mark(survey, "cuda_mention", text);
    traits->is_classed_cuda = traits->is_for_gpu && has_mark(survey, "cuda_classifier", text) &&
                              !has_mark(survey, "not_worth_searching", distribution->name);
    traits->mentions_kernels = traits->is_for_gpu || has_mark(survey, "kernel_mention", text);
    traits->has_gpu_build = has_mark(survey, "cpu_name", distribution->name) ||
                            (traits->mentions_cuda && (has_mark(survey, "gpu_build_recipe", text) ||
                                                       has_mark(survey, "gpu_index", text)));
    arena_free(scratch);
    map_put(survey->arena, &survey->traits, distribution->name, traits);
    return traits;
}

static void sort_file(Survey *survey, const char *path, DistributionFiles *files) {
    bool is_python = str_ends_with(path, ".py");
    bool is_kernels = !is_python && has_mark(survey, "kernel_source", path);
    if (is_binary_name(path) || is_python)
        files->mention_cuda = files->mention_cuda || has_mark(survey, "cuda_mention", path);
    if ((!is_python && !is_kernels) || has_mark(survey, "side_file", path))
        return;
    files->kernel_sources += is_kernels;
    files->python_count += is_python;
    Strings *list = has_mark(survey, "kernel_file_name", path) ? &files->named_for_kernels
                                                               : &files->other_python;
    if (is_python)
        strings_add(survey->arena, list, str_copy(survey->arena, path));
}

DistributionFiles distribution_files(Survey *survey, const Distribution *distribution) {
    DistributionFiles *files = map_get(&survey->files, distribution->name);
    if (files)
        return *files;
    files = NEW(survey->arena, DistributionFiles);
    Arena *scratch = arena_new();
    RecordRow row;
    for (char *cursor = metadata_of(survey, scratch, "RECORD", distribution);
         record_next(&cursor, &row);)
        if (!str_ends_with(row.path, ".pyc"))
            sort_file(survey, row.path, files);
    arena_free(scratch);
    map_put(survey->arena, &survey->files, distribution->name, files);
    return *files;
}

const Distribution *distribution_named(const Survey *survey, const char *name) {
    return map_get(&survey->distributions, name);
}

static void add_with_requirements(const Survey *survey, Related *related, const char *name) {
    size_t next = related->list.count;
    Strings names = STRINGS(name);
    for (;; names = related->list.items[next++]->depends_on) {
        EACH (required, names) {
            const Distribution *found = distribution_named(survey, *required);
            if (found && !map_get(&related->names, *required)) {
                map_put(survey->arena, &related->names, found->name, found);
                LIST_ADD(survey->arena, related->list, found);
            }
        }
        if (next == related->list.count)
            return;
    }
}

Related all_requirements(const Survey *survey, const Distribution *distribution) {
    Related related = {0};
    add_with_requirements(survey, &related, distribution->name);
    return related;
}

Strings users_of(const Survey *survey, const char *name) {
    const Strings *users = map_get(&survey->users, name);
    return users ? *users : (Strings){0};
}

// No record says which extras the user asked for, so any that is installed counts.
Strings installed_requirements(const Survey *survey, const Distribution *distribution) {
    Strings installed = {0};
    Arena *scratch = arena_new();
    Strings names = regex_find_all(scratch, "(?m)^Requires-Dist: *([\\w.-]+)",
                                   metadata_of(survey, scratch, "METADATA", distribution));
    EACH (name, names) {
        const Distribution *found =
            distribution_named(survey, requirement_normal_name(scratch, *name));
        if (found)
            strings_add_once(survey->arena, &installed, found->name);
    }
    arena_free(scratch);
    return installed;
}

Related library_suppliers(const Survey *survey, const Distribution *distribution) {
    Related related = all_requirements(survey, distribution);
    Strings extras = installed_requirements(survey, distribution);
    EACH (name, extras)
        add_with_requirements(survey, &related, *name);
    // A plug-in is named after what loads it, and need not require that.
    const char *own = distribution->name;
    for (const char *dash = strchr(own, '-'); dash; dash = strchr(dash + 1, '-'))
        add_with_requirements(survey, &related,
                              str_copy_bytes(survey->arena, own, (size_t)(dash - own)));
    Strings users = users_of(survey, distribution->name);
    EACH (user, users)
        add_with_requirements(survey, &related, *user);
    return related;
}

bool only_users_require(const Survey *survey, const Distribution *distribution, const char *name) {
    Strings above = {0};
    strings_add_all(survey->arena, &above, users_of(survey, distribution->name));
    for (size_t next = 0; next < above.count; next++) {
        Related required = all_requirements(survey, distribution_named(survey, above.items[next]));
        if (map_get(&required.names, name))
            continue;
        Strings users = users_of(survey, above.items[next]);
        if (!users.count)
            return false;
        EACH (user, users)
            strings_add_once(survey->arena, &above, *user);
    }
    return above.count > 0;
}

void survey_relations(Survey *survey) {
    Arena *arena = survey->arena;
    EACH (distribution, survey->facts->python.distributions) {
        if (distribution->hidden)
            continue;
        map_put(arena, &survey->distributions, distribution->name, distribution);

        EACH (name, distribution->depends_on) {
            if (!map_get(&survey->users, *name))
                map_put(arena, &survey->users, *name, NEW(arena, Strings));
            strings_add(arena, map_get(&survey->users, *name), distribution->name);
        }
    }
}
