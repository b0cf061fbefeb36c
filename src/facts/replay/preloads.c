// The help that a package with no record plausibly gives the loader, and what it opens by name.
#include "facts/replay/entry.h"

#include "base/path.h"
#include "base/version.h"

enum { PRELOAD_LIMIT = 256 };

static const Related *suppliers_of(Replay *replay) {
    if (!replay->suppliers.list.count)
        replay->suppliers = library_suppliers(replay->survey, replay->distribution);
    return &replay->suppliers;
}

static bool a_framework_loads(const Survey *survey, const char *name) {
    EACH (lender, survey->lenders)
        if (loader_find((*lender)->process, name))
            return true;
    return false;
}

// Of NVIDIA's wheels that it does not require. Some code must be there to look for them.
static bool may_reach_wheel(Replay *replay, const char *name) {
    if (map_get(&suppliers_of(replay)->names, "cuda-pathfinder"))
        return true;
    EACH (dependency, replay->distribution->requirements)
        if (str_matches_any(dependency->name, STRINGS("nvidia-*", "cuda-toolkit")))
            return a_framework_loads(replay->survey, name) ||
                   entry_has_mark(replay->survey, replay->distribution, "wheel_search");
    return false;
}

// Wheels cannot hold links, so a file may bear a longer name than the one that is asked for.
static bool answers_to(const Survey *survey, const char *path, const char *name) {
    const char *rest = str_after(path_name(path), name);
    if (!rest && !(str_ends_with(path, ".so") && str_starts_with(name, path_name(path))))
        return false;
    const Binary *binary = binary_open(survey->binaries, path);
    return binary->state != BINARY_ABSENT &&
           (str_equal(rest, "") || str_equal(binary->soname, name));
}

// A library that the package, or one around it, can load by path before the loader is asked.
static const char *supplied_copy(Replay *replay, const char *name) {
    const Survey *survey = replay->survey;
    EACH (supplier, suppliers_of(replay)->list)
        EACH (file, (*supplier)->binaries)
            if (answers_to(survey, file->path, name))
                return file->path;
    const RecordedFile *file = map_get(&survey->recorded, name);
    return file && str_starts_with(file->owner->name, "nvidia-") && may_reach_wheel(replay, name) &&
                   host_exists(survey->host, file->path)
               ? file->path
               : NULL;
}

// One that it can load with RTLD_GLOBAL, for a symbol that names no library.
static const char *supplier_of_symbol(Replay *replay, const Load *load, const char *symbol) {
    EACH (supplier, suppliers_of(replay)->list)
        EACH (file, (*supplier)->binaries) {
            Binary *binary = binary_open(replay->survey->binaries, file->path);
            bool is_in_load = false;
            EACH (library, load->closure)
                is_in_load |= (*library)->file.binary == binary ||
                              (binary->soname && str_equal((*library)->name, binary->soname));
            if (!is_in_load && binary_exports(binary, symbol))
                return file->path;
        }
    return NULL;
}

static const Load *open_helped(Replay *replay, LoadRequest request, Strings *tried) {
    const Load *load = loader_open(replay->process, request);
    while (load->failed && tried->count < PRELOAD_LIMIT) {
        const LoadProblem *problem = &load->problems.items[0];
        bool lacks_symbol = problem->kind == LOAD_SYMBOL_UNDEFINED && !problem->name;
        const char *helper = lacks_symbol ? supplier_of_symbol(replay, load, problem->symbol)
                             : problem->kind == LOAD_NOT_FOUND
                                 ? supplied_copy(replay, problem->name)
                                 : NULL;
        if (!helper || !strings_add_once(replay->survey->arena, tried, helper))
            break;
        LoadRequest preload = python_request(replay, helper);
        preload.global = lacks_symbol;
        const Load *help = open_helped(replay, preload, tried);
        // What stops the helper is the cause, and not that the loader was never shown it.
        if (help->failed)
            return lacks_symbol ? load : help;
        load = loader_open(replay->process, request);
    }
    return load;
}

const Load *open_with_help(Replay *replay, const char *path, bool *gave_up) {
    Strings tried = {0};
    const Load *load = open_helped(replay, python_request(replay, path), &tried);
    *gave_up = tried.count >= PRELOAD_LIMIT;
    return load;
}

// In the order of preference.
static Strings names_to_try(const Replay *replay, const CudaLibrary *kind, Strings texts) {
    const Survey *survey = replay->survey;
    const char *own = cuda_library_file(survey->arena, kind, survey->os, replay->package.cuda);
    const char *bare = str_format(survey->arena, "lib%s.so", kind->stem);
    Strings names = {0};
    if (strings_contain(texts, own))
        strings_add(survey->arena, &names, own);
    EACH (text, texts)
        if (str_equal(library_file_stem(survey->arena, *text), kind->stem) &&
            version_is_valid(library_file_number(survey->arena, *text)))
            strings_add_once(survey->arena, &names, *text);
    bool is_guess = !names.count;
    Strings known = own ? STRINGS(own) : cuda_library_files(survey->arena, kind, survey->os);
    for (size_t index = known.count; is_guess && index--;)
        strings_add_once(survey->arena, &names, known.items[index]);
    if (survey->os == OS_LINUX && (is_guess || strings_contain(texts, bare)))
        strings_add(survey->arena, &names, bare);
    return names;
}

// The load that succeeds, or else the failure that says most.
static const Load *open_any(Replay *replay, const Library *caller, const CudaLibrary *kind,
                            Strings names) {
    const Load *worst = NULL;
    EACH (name, names) {
        LoadRequest request = {.name = *name, .caller = caller, .dll_search = DLL_SEARCH_STANDARD};
        const Load *load = loader_open(replay->process, request);
        // Whoever asks for a bare name also looks in the toolkit's folder.
        const char *copy = load->library ? NULL : supplied_copy(replay, *name);
        if (!load->library && !copy && str_ends_with(*name, ".so"))
            copy = spare_copy(replay->survey, *name);
        if (copy)
            load = open_with_help(replay, copy, &(bool){false});
        if (!load->failed)
            return load;
        if (!worst || load->library ||
            wheel_copy(replay->survey, kind, *name, replay->package.cuda))
            worst = load;
    }
    return worst;
}

static bool is_linked(const Replay *replay, const CudaLibrary *kind) {
    Libraries loaded = loader_libraries(replay->process);
    EACH (library, loaded)
        if (catalog_cuda_library_of_file(replay->survey->catalog, path_name((*library)->name)) ==
            kind)
            return true;
    return false;
}

void open_libraries_by_name(Replay *replay, const Library *caller, Need need) {
    Survey *survey = replay->survey;
    if (!binary_imports(caller->file.binary, survey->os == OS_WINDOWS ? "LoadLibrary" : "dlopen")
             .count)
        return;
    Strings texts = marks_in_binary(survey, "library_name", caller->file.binary);
    CudaLibraries kinds = catalog_cuda_libraries(survey->catalog);
    EACH (kind, kinds) {
        const char *function = json_text_at(kind->row, "first_function");
        bool is_named = function && strings_contain(texts, function);
        EACH (text, texts)
            is_named |= function && str_equal(library_file_stem(survey->arena, *text), kind->stem);
        if (!is_named || strings_contain(texts, json_text_at(kind->row, "own_text")) ||
            binary_exports(caller->file.binary, function) || is_linked(replay, kind))
            continue;
        const Load *load = open_any(replay, caller, kind, names_to_try(replay, kind, texts));
        replay->is_imported = true;
        bool is_extra = need == NEED_REQUIRED && json_flag_at(kind->row, "often_extra");
        if (load)
            record_obstacles(replay, load, is_extra ? NEED_FEATURE : need, NULL);
    }
}
