// Which distributions with no record are GPU packages, and what each of them stands on.
#include "facts/replay/entry.h"

#include "base/path.h"
#include "base/pep440.h"
#include "base/version.h"

// The imported package whose own libraries one of these binaries names.
static const Replay *linked_host(Survey *survey, Strings paths) {
    EACH (path, paths)
        EACH (name, binary_open(survey->binaries, *path)->needed) {
            const PackageRecord *record = host_of_library(survey, *name);
            if (record && map_get(&survey->imported, record->name))
                return map_get(&survey->imported, record->name);
        }
    return NULL;
}

const Replay *lender_of_libraries(const Survey *survey, const Distribution *distribution,
                                  const Entry *entry) {
    EACH (lender, survey->lenders)
        if (strings_contain(distribution->depends_on, (*lender)->package.name) ||
            strings_contain(entry->imports, (*lender)->record->module))
            return *lender;
    return NULL;
}

// NVIDIA's wheels of plain libraries are judged through the packages that load them.
static bool is_library_wheel(Survey *survey, const Distribution *distribution) {
    enum { FEW_MODULES = 20 };
    if (!str_starts_with(distribution->name, "nvidia-") ||
        (distribution->depends_on.count &&
         distribution_files(survey, distribution).python_count > FEW_MODULES))
        return false;
    EACH (file, distribution->binaries)
        if (str_matches_any(path_name(file->path), STRINGS("*.cpython-*", "*.abi3.*", "*.pyd")))
            return false;
    return distribution->binaries.count || !distribution->depends_on.count;
}

// What a described package brings along has no verdict of its own, unless it has GPU code.
static bool is_brought_along(const Survey *survey, const Distribution *distribution) {
    Strings users = users_of(survey, distribution->name);
    EACH (user, users)
        if (catalog_described(survey->catalog, *user))
            return true;
    return false;
}

void add_distribution_of(const Survey *survey, const Module *module, Strings *names) {
    const Distribution *owner = module_owner(survey->modules, module);
    const char *top = module_top(module)->name;
    if (owner || catalog_described(survey->catalog, top))
        strings_add_once(survey->arena, names, owner ? owner->name : top);
}

Strings imported_distributions(const Survey *survey, const Entry *entry) {
    Strings names = {0};
    EACH (name, entry->imports)
        add_distribution_of(survey, module_named(survey->modules, *name), &names);
    return names;
}

static Replay replay_binaries(Survey *survey, const Distribution *distribution, const Entry *entry,
                              Strings paths, const Replay *before) {
    const Replay *host = linked_host(survey, paths);
    before = host ? host : before;
    Replay replay = new_replay(survey, distribution, before);
    replay.package.is_extension = host != NULL;
    replay.imported = imported_distributions(survey, entry);
    if (host)
        strings_add(survey->arena, &replay.package.runs_on, host->package.name);
    if (before && before->package.loads == TRI_NO) {
        replay.package.build = PACKAGE_BUILD_CUDA;
        replay.package.loads = TRI_UNKNOWN;
    } else {
        replay_undescribed(&replay, entry, paths);
        record_libraries(&replay);
    }
    return replay;
}

void add_with_binaries(Survey *survey, const Distribution *distribution, Strings paths,
                       PackageBuild build) {
    Entry entry = follow_entry(survey, distribution);
    Replay replay = replay_binaries(survey, distribution, &entry, paths,
                                    lender_of_libraries(survey, distribution, &entry));
    const Replay *lender = lender_through_users(&replay);
    if (lender)
        replay = replay_binaries(survey, distribution, &entry, paths, lender);
    // Only a CPU build that loads is known to be the whole story.
    if (build == PACKAGE_BUILD_CPU && replay.package.loads == TRI_YES)
        replay.package.build = build;
    finish_replay(&replay);
}

static bool is_cpu_build(Survey *survey, const Distribution *distribution) {
    EACH (file, distribution->binaries)
        if (has_mark(survey, "cpu_back_end", path_name(file->path)))
            return true;
    return distribution_traits(survey, distribution)->has_gpu_build ||
           str_starts_with(pep440_local(distribution->version), "cpu");
}

// Where few things were installed for their own sake, there is time to search the binaries of each.
static bool is_one_of_few_chosen(const Survey *survey, const Distribution *distribution) {
    enum { FEW = 8 };
    if (users_of(survey, distribution->name).count)
        return false;
    size_t chosen = 0;
    EACH (other, survey->facts->python.distributions)
        chosen += !users_of(survey, other->name).count;
    return chosen <= FEW;
}

// A build with no GPU part says so to whoever asks it for the GPU.
static bool regrets_cuda(Survey *survey, const Distribution *distribution) {
    EACH (file, distribution->binaries)
        if (!str_contains(file->path, ".libs/") &&
            marks_in_binary(survey, "built_without_cuda", binary_open(survey->binaries, file->path))
                .count)
            return true;
    return false;
}

bool has_gpu_requirement(Survey *survey, const Distribution *distribution) {
    EACH (name, distribution->depends_on)
        if (has_mark(survey, "gpu_requirement", *name) || has_mark(survey, "gpu_name", *name))
            return true;
    return false;
}

static void replay_compiled(Survey *survey, const Distribution *distribution) {
    Strings paths = gpu_binaries_of(survey, distribution, GPU_USE_LINKED);
    Strings hosted =
        paths.count ? (Strings){0} : gpu_binaries_of(survey, distribution, GPU_USE_HOSTED);
    if (hosted.count) {
        bool uses_gpu = has_gpu_requirement(survey, distribution) ||
                        gpu_binaries_of(survey, distribution, GPU_USE_BY_NAME).count;
        add_with_binaries(survey, distribution, hosted,
                          uses_gpu ? PACKAGE_BUILD_CUDA : PACKAGE_BUILD_CPU);
        return;
    }
    if (!paths.count && is_brought_along(survey, distribution))
        return;
    bool is_worth_searching = !paths.count &&
                              !has_mark(survey, "not_worth_searching", distribution->name) &&
                              (distribution_traits(survey, distribution)->mentions_cuda ||
                               is_one_of_few_chosen(survey, distribution) ||
                               distribution_files(survey, distribution).mention_cuda);
    if (is_worth_searching)
        paths = gpu_binaries_of(survey, distribution, GPU_USE_BY_NAME);
    if (paths.count)
        add_with_binaries(survey, distribution, paths, PACKAGE_BUILD_CUDA);
    else if (is_cpu_build(survey, distribution) ||
             (is_worth_searching && !users_of(survey, distribution->name).count &&
              regrets_cuda(survey, distribution)))
        add_with_binaries(survey, distribution, paths, PACKAGE_BUILD_CPU);
}

// A library of another package in the process ties the two together, and so does an import.
static void tie_to_suppliers(Survey *survey, const Replay *replay) {
    Package *package = packages_find(survey->facts->packages, replay->package.name);
    Libraries loaded = loader_libraries(replay->process);
    for (size_t index = replay->inherited; index < loaded.count; index++) {
        const Library *library = loaded.items[index];
        const RecordedFile *file = map_get(&survey->recorded, path_name(library->name));
        if (!file || file->owner == replay->distribution || !library->file.binary ||
            !binary_has_gpu_code(library->file.binary) ||
            catalog_cuda_library_of_file(survey->catalog, path_name(library->name)) ||
            binary_open(survey->binaries, file->path) != library->file.binary)
            continue;
        if (packages_find(survey->facts->packages, file->owner->name))
            strings_add_once(survey->arena, &package->runs_on, file->owner->name);
    }
    EACH (name, replay->imported) {
        const Package *other = packages_find(survey->facts->packages, *name);
        if (other && other->loads == TRI_NO && other->build == PACKAGE_BUILD_CUDA)
            strings_add_once(survey->arena, &package->runs_on, *name);
    }
}

// A requirement that holds nothing but libraries is there to be opened.
static void tie_to_library_wheels(Survey *survey, const Replay *replay) {
    Package *package = packages_find(survey->facts->packages, replay->package.name);
    EACH (name, replay->distribution->depends_on) {
        const Package *other = packages_find(survey->facts->packages, *name);
        if (other && other->loads == TRI_NO && !other->is_spare &&
            !catalog_described(survey->catalog, *name) &&
            distribution_files(survey, distribution_named(survey, *name)).python_count <= 1)
            strings_add_once(survey->arena, &package->runs_on, *name);
    }
}

bool serves_a_described_package(const Survey *survey, const Distribution *distribution) {
    Strings below = STRINGS(distribution->name);
    for (size_t next = 0; next < below.count; next++) {
        if (is_brought_along(survey, distribution_named(survey, below.items[next])))
            return true;
        Strings users = users_of(survey, below.items[next]);
        EACH (user, users)
            strings_add_once(survey->arena, &below, *user);
    }
    return false;
}

bool is_unlisted(Survey *survey, const Distribution *distribution) {
    return !distribution->hidden && !is_library_wheel(survey, distribution) &&
           !packages_find(survey->facts->packages, distribution->name);
}

void replay_others(Survey *survey) {
    size_t first = survey->replays.count;
    EACH (distribution, survey->facts->python.distributions)
        if (distribution->binaries.count && is_unlisted(survey, distribution))
            replay_compiled(survey, distribution);
    for (size_t index = first; index < survey->replays.count; index++) {
        tie_to_suppliers(survey, survey->replays.items[index]);
        tie_to_library_wheels(survey, survey->replays.items[index]);
    }
    EACH (distribution, survey->facts->python.distributions)
        if (is_unlisted(survey, distribution) &&
            !serves_a_described_package(survey, distribution) &&
            !catalog_record(survey->catalog, distribution->name)->is_library)
            replay_front(survey, distribution);
}
