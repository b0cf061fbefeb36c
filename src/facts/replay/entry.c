#include "facts/replay/entry.h"

#include "base/path.h"
#include "facts/source/walk.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const Survey *survey;
    const Distribution *distribution;
    Arena *arena; // for the length of the walk
    Entry entry;
} Reading;

static Runs reach_in(const Map *reaches, const char *key) {
    const Runs *reach = map_get(reaches, key);
    return reach ? *reach : RUNS_NEVER;
}

Runs entry_reach(const Entry *entry, const char *path) {
    return reach_in(&entry->binaries, path);
}

static void raise_reach(const Reading *reading, Map *reaches, const char *key, Runs reach) {
    static const Runs VALUES[] = {RUNS_NEVER, RUNS_GUARDED, RUNS_PERHAPS, RUNS_LIKELY, RUNS_ALWAYS};
    if (key && reach > reach_in(reaches, key))
        map_put(reading->survey->arena, reaches, key, &VALUES[reach]);
}

// "libname*.so" from "lib/libname{major}.so". NULL when it would match nearly anything.
static const char *pattern_of(Arena *scratch, const char *literal) {
    char *pattern = str_copy(scratch, path_name(literal));
    char *out = pattern;
    size_t letters = 0;
    for (const char *at = pattern; *at; at++) {
        const char *end = *at == '{' ? strchr(at, '}') : *at == '%' && at[1] ? at + 1 : NULL;
        letters += !end && (isalpha((unsigned char)*at) || *at == '_');
        *out++ = (char)(end ? '*' : *at);
        at = end ? end : at;
    }
    *out = '\0';
    return letters >= 2 ? pattern : NULL;
}

static void take_file_name(Reading *reading, const SourceStep *step, Runs reach) {
    Entry *entry = &reading->entry;
    const char *pattern = pattern_of(reading->arena, step->name);
    if (!pattern)
        return;
    entry->opens_driver |= str_starts_with(step->name, "libcuda.so");
    const char *as_stem = str_format(reading->arena, "%s.*", pattern + (*pattern == '.'));
    bool is_own = false;
    EACH (file, reading->distribution->binaries) {
        const char *name = path_name(file->path);
        if (!str_matches_glob(name, pattern) && !str_matches_glob(name, as_stem))
            continue;
        is_own = true;
        raise_reach(reading, &entry->binaries, file->path,
                    strpbrk(pattern, "*?") ? runs_at_most(reach, RUNS_PERHAPS) : reach);
    }
    if (!is_own && str_matches_glob(pattern, "lib???*"))
        strings_add_once(reading->survey->arena, &entry->named,
                         str_copy(reading->survey->arena, pattern));
    if (!is_own && step->kind == STEP_LIBRARY && reach == RUNS_ALWAYS &&
        str_equal(step->name, pattern) && str_matches_glob(pattern, "lib*.so*"))
        strings_add_once(reading->survey->arena, &entry->libraries, step->name);
}

static void take_steps(Reading *reading, const Visit *visit) {
    Modules *modules = reading->survey->modules;
    EACH (step, visit->module->steps) {
        Runs reach = runs_at_most(step->runs, visit->runs);
        if (step->kind == STEP_FILE || step->kind == STEP_LIBRARY) {
            take_file_name(reading, step, reach);
        } else if (step->kind == STEP_IMPORT && step->is_deferred &&
                   reading->distribution->binaries.count) {
            raise_reach(reading, &reading->entry.binaries,
                        step_target(modules, visit->module, step)->binary, reach);
        }
    }
}

Entry follow_entry(const Survey *survey, const Distribution *distribution) {
    Reading reading = {survey, distribution, arena_new()};
    Entry *entry = &reading.entry;
    Visits visits = walk_imports(
        survey->modules, reading.arena, entry_modules(survey->modules, reading.arena, distribution),
        (WalkBounds){RUNS_GUARDED, .only = distribution->imports, .with_files = true});
    EACH (visit, visits) {
        const Module *module = visit->module;
        raise_reach(&reading, &entry->binaries, module->binary, visit->runs);
        if (visit->is_entered)
            take_steps(&reading, visit);
        if (module->parent || strings_contain(distribution->imports, module->name))
            continue;
        raise_reach(&reading, &entry->modules, module->name, visit->runs);
        if (visit->runs == RUNS_ALWAYS)
            strings_add(survey->arena, &entry->imports, module->name);
    }
    arena_free(reading.arena);
    return *entry;
}

bool entry_has_mark(Survey *survey, const Distribution *distribution, const char *key) {
    Arena *scratch = arena_new();
    Visits visits = walk_imports(survey->modules, scratch,
                                 entry_modules(survey->modules, scratch, distribution),
                                 (WalkBounds){RUNS_GUARDED, .only = distribution->imports});
    bool has = false;
    EACH (visit, visits)
        has = has || (visit->is_entered &&
                      has_mark(survey, key, module_text(survey->modules, scratch, visit->module)));
    arena_free(scratch);
    return has;
}

bool users_do_without(const Survey *survey, const Distribution *distribution) {
    Runs most = RUNS_NEVER;
    Strings users = users_of(survey, distribution->name);
    EACH (user, users) {
        Entry entry = follow_entry(survey, distribution_named(survey, *user));
        EACH (module, distribution->imports) {
            Runs reach = reach_in(&entry.modules, *module);
            most = reach > most ? reach : most;
        }
    }
    return most == RUNS_GUARDED;
}

static bool preloads_all(const Replay *replay, const Distribution *user) {
    const Survey *survey = replay->survey;
    Related suppliers = all_requirements(survey, user);
    Strings missed = {0};
    EACH (obstacle, replay->package.obstacles) {
        if (obstacle->need != NEED_REQUIRED)
            continue;
        const RecordedFile *file = map_get(&survey->recorded, obstacle->library.name);
        if (obstacle->kind != OBSTACLE_MISSING || !file ||
            !map_get(&suppliers.names, file->owner->name))
            return false;
        strings_add(survey->arena, &missed, obstacle->library.name);
    }
    Strings named = missed.count ? follow_entry(survey, user).named : (Strings){0};
    EACH (name, missed)
        if (!str_matches_any(*name, named))
            return false;
    return missed.count > 0;
}

bool a_user_preloads_for(const Replay *replay) {
    Strings users = users_of(replay->survey, replay->distribution->name);
    EACH (user, users)
        if (preloads_all(replay, distribution_named(replay->survey, *user)))
            return true;
    return false;
}
