// The ways in which running code supplies a module or a name that no file shows. They are searched
// for only when something seems to be missing.
#include "base/path.h"
#include "base/regex.h"
#include "facts/python/needs.h"

#include <string.h>

enum { RECORD_LIMIT = 64 << 20 };

typedef struct {
    Inquiry *inquiry;
    Arena *arena;
    Visits starts;
} Trial;

#define WRITES_MODULES "sys\\.modules(?:\\[[^\\n]*\\]\\s*=(?!=)|\\.(?:setdefault|update)\\()"
#define ADDS_FINDER "meta_path(?:\\.(?:insert|append)|\\s*\\+?=(?!=)|\\[)"
#define BENDS_PATH "sys\\.path(?:\\.(?:insert|append|extend)|\\s*\\+?=(?!=)|\\[)|addsitedir\\("

static bool text_matches(const Trial *trial, const Module *module, const Regex *regex) {
    Arena *scratch = arena_new();
    const char *text = module_text(trial->inquiry->modules, scratch, module);
    bool matches = text && regex_search(regex, text, strlen(text), 0, &(Span){0});
    arena_free(scratch);
    return matches;
}

// In any module that may run before the gap is met, of these top-level ones or of all.
static bool any_code_matches(const Trial *trial, Strings tops, const char *pattern) {
    Regex *regex = regex_compile(trial->arena, pattern);
    regex_speed_up(regex);
    Visits visits = walk_imports(trial->inquiry->modules, trial->arena, trial->starts,
                                 (WalkBounds){RUNS_GUARDED});
    EACH (visit, visits)
        if (visit->is_entered &&
            (!tops.count || strings_contain(tops, module_top(visit->module)->name)) &&
            text_matches(trial, visit->module, regex))
            return true;
    return false;
}

// A finder that a .pth file installs may put other files in place of those that we read.
static bool is_hooked(const Trial *trial, const Module *module) {
    EACH (code, trial->inquiry->import_hooks)
        if (regex_find(trial->arena, ADDS_FINDER, *code) &&
            regex_find(trial->arena,
                       str_format(trial->arena, "['\"]\\Q%s\\E['\".]", module_top(module)->name),
                       *code))
            return true;
    return false;
}

static const char *last_part(const Module *module) {
    return module->parent ? strrchr(module->name, '.') + 1 : module->name;
}

// As setuptools does with the folder of what it brings along.
static bool is_put_on_path_by_its_bearer(const Trial *trial, const char *name, bool is_common) {
    Host host = *trial->inquiry->host;
    const char *in_folder =
        str_format(trial->arena, "(\\w+)/\\Q%s\\E(?:/|\\.py,|\\.[^,/]*(?:so|pyd),)", name);
    bool is_put = false;
    EACH (bearer, trial->inquiry->facts->python.distributions) {
        Bytes record = {0};
        host.arena = arena_new();
        if (!is_put && bearer->metadata && bearer->imports.count)
            host_read_file(&host, path_join(host.arena, bearer->metadata, "RECORD"), RECORD_LIMIT,
                           &record, NULL);
        const char *folder =
            str_contains(record.data, name) ? regex_find(host.arena, in_folder, record.data) : NULL;
        // Many bring a copy of a common module, so their code must also name its folder.
        is_put |= folder &&
                  any_code_matches(trial, bearer->imports,
                                   str_format(host.arena, "(?s)\\A(?=.*?%s).*?(?:" BENDS_PATH ")",
                                              is_common ? folder : ""));
        arena_free(host.arena);
    }
    return is_put;
}

// The package itself, or code that runs as Python starts, may add any folder to the search path.
static bool is_on_added_path(const Trial *trial, Strings own) {
    EACH (code, trial->inquiry->import_hooks)
        if (regex_find(trial->arena, BENDS_PATH, *code))
            return true;
    return any_code_matches(trial, own, BENDS_PATH);
}

static bool is_made_up(const Trial *trial, const Visit *visit) {
    Arena *arena = trial->arena;
    const Module *module = visit->module;
    const Regex *bends =
        regex_compile(arena, "__path__|(?:globals\\(\\)|__dict__)\\.update\\(|" WRITES_MODULES);
    for (const Module *above = module->parent; above; above = above->parent)
        if (above->is_opaque || text_matches(trial, above, bends))
            return true;
    Strings tops = STRINGS(module_top(visit->importer)->name, module_top(module)->name,
                           module_top(trial->starts.items[0].module)->name);
    const char *supplier = catalog_module_supplier(trial->inquiry->catalog, module->name);
    if (map_get(&trial->inquiry->installed, supplier) && !str_equal(supplier, module->name))
        return true; // as setuptools puts distutils back
    if (!module->parent && is_put_on_path_by_its_bearer(trial, module->name, supplier != NULL))
        return true;
    // Other such ways hardly supply a module that everybody knows.
    if (!supplier && (any_code_matches(trial, tops, ADDS_FINDER) ||
                      (!module->parent && is_on_added_path(trial, tops))))
        return true;
    const char *writes_it = str_format(
        arena, "(?s)\\A(?=.*?" WRITES_MODULES ")(?=.*?['\"](?:[\\w.{}%%]*\\.)?\\Q%s\\E['\"])",
        last_part(module));
    // A third package that supplies a submodule must also name the package that it goes into.
    return any_code_matches(trial, tops, writes_it) ||
           (module->parent && any_code_matches(trial, (Strings){0},
                                               str_format(arena, "%s.*?\\b\\Q%s\\E\\b", writes_it,
                                                          module_top(module)->name)));
}

static bool is_patched_in(const Trial *trial, const Visit *visit, const char *name) {
    Arena *arena = trial->arena;
    const char *top = module_top(visit->module)->name;
    const char *quoted = str_format(arena, "['\"]\\Q%s\\E['\"]", name);
    const char *plainly = str_format(
        arena, "(?<!\\bself)\\.\\Q%s\\E\\s*=(?!=)|(?:setattr\\([^,\\n]+,\\s*|__dict__\\[)%s", name,
        quoted);
    // Those that use a package also patch it in a loop over names.
    const char *in_a_loop =
        str_format(arena, "(?s)\\A(?=.*?(?:\\bsetattr\\(|__dict__)).*?%s", quoted);
    return any_code_matches(trial, STRINGS(top), ADDS_FINDER) ||
           any_code_matches(trial, (Strings){0}, plainly) ||
           any_code_matches(trial,
                            STRINGS(module_top(visit->importer)->name,
                                    module_top(trial->starts.items[0].module)->name),
                            in_a_loop);
}

// An extension may add names to a Python module beside it, and then holds the names of both.
static bool is_added_by_extension(const Trial *trial, const Module *module, const char *name) {
    enum { DATA_LIMIT = 16 << 20 };
    const Distribution *owner = module_owner(trial->inquiry->modules, module);
    // The frameworks' binaries hold every name there is, dropped ones too.
    if (!owner || catalog_record(trial->inquiry->catalog, owner->name)->name)
        return false;
    const Regex *names[] = {
        regex_compile(trial->arena, str_format(trial->arena, "\\Q%s\\E\\x00", name)),
        regex_compile(trial->arena, str_format(trial->arena, "\\Q%s\\E\\x00", last_part(module)))};
    EACH (file, owner->binaries) {
        Binary *binary = binary_open(trial->inquiry->binaries, file->path);
        if (binary_find_matches(binary, names[0], DATA_LIMIT).count &&
            binary_find_matches(binary, names[1], DATA_LIMIT).count)
            return true;
    }
    return false;
}

bool code_may_supply(Inquiry *inquiry, Visits starts, const Visit *visit, const char *name) {
    Trial trial = {inquiry, arena_new(), starts};
    bool may = is_hooked(&trial, visit->module) || is_hooked(&trial, visit->importer) ||
               (name ? is_patched_in(&trial, visit, name) ||
                           is_added_by_extension(&trial, visit->module, name)
                     : is_made_up(&trial, visit));
    arena_free(trial.arena);
    return may;
}
