// Packages with no GPU binary that do GPU work all the same: through kernels that they compile as
// they run, through the driver, or through a requirement that is for nothing else.
#include "base/path.h"
#include "facts/replay/entry.h"

#include <string.h>

// In a large library, fewer than one file of kernels in this many is an extra that few use.
enum { FILES_FOR_A_KERNEL = 50, FILES_FOR_AN_IMPORT = 10, FILES_READ = 40 };

// What a look at some of its Python files shows.
typedef struct {
    size_t count; // of files with kernels, or with calls of the driver
    bool opens_driver, are_its_work;
    Strings stands_on; // the distributions that those files import
} Kernels;

static const char *text_of(const Survey *survey, Arena *scratch, const Distribution *distribution,
                           const char *path) {
    return module_text(survey->modules, scratch,
                       &(Module){.file = path_join(scratch, distribution->location, path)});
}

static void read_kernel_file(Survey *survey, const Distribution *distribution, const char *path,
                             Kernels *kernels) {
    Arena *scratch = arena_new();
    const char *text = text_of(survey, scratch, distribution, path);
    bool opens_driver = has_mark(survey, "driver_in_python", text);
    if (opens_driver || has_mark(survey, "kernel_in_python", text)) {
        kernels->count++;
        kernels->opens_driver |= opens_driver;
        SourceSteps steps = source_steps(scratch, text, (SourceOptions){survey->os == OS_WINDOWS});
        EACH (step, steps)
            if (step->kind == STEP_IMPORT && *step->module != '.' && step->runs >= RUNS_PERHAPS)
                add_distribution_of(survey, module_named(survey->modules, step->module),
                                    &kernels->stands_on);
    }
    arena_free(scratch);
}

// `unrecorded` leaves out the frameworks, which thousands of libraries merely call.
static bool requires_gpu_package(const Survey *survey, const Distribution *distribution,
                                 bool unrecorded) {
    EACH (name, distribution->depends_on)
        if (packages_find(survey->facts->packages, *name) &&
            !(unrecorded && catalog_described(survey->catalog, *name)))
            return true;
    return false;
}

// Gives how many of the files would have kernels, to judge by some from all over the list.
static size_t read_sample(Survey *survey, const Distribution *distribution, Strings paths,
                          Kernels *kernels) {
    size_t stride = paths.count / FILES_READ + 1;
    size_t before = kernels->count;
    for (size_t index = 0; index < paths.count; index += stride)
        read_kernel_file(survey, distribution, paths.items[index], kernels);
    return (kernels->count - before) * stride;
}

static Kernels find_kernels(Survey *survey, const Distribution *distribution) {
    const DistributionTraits *traits = distribution_traits(survey, distribution);
    if ((!traits->mentions_gpu && !requires_gpu_package(survey, distribution, false)) ||
        has_mark(survey, "not_worth_searching", distribution->name))
        return (Kernels){0};
    DistributionFiles files = distribution_files(survey, distribution);
    Kernels kernels = {files.kernel_sources};
    size_t count =
        files.kernel_sources + read_sample(survey, distribution, files.named_for_kernels, &kernels);
    if (traits->mentions_kernels || files.kernel_sources ||
        requires_gpu_package(survey, distribution, true))
        count += read_sample(survey, distribution, files.other_python, &kernels);
    kernels.are_its_work =
        kernels.opens_driver || (count && count * FILES_FOR_A_KERNEL >= files.python_count);
    return kernels;
}

// Whether a package that requires this one shares its fate.
static bool is_ground(const Survey *survey, const Package *package) {
    const PackageRecord *record = catalog_described(survey->catalog, package->name);
    return !package->is_spare &&
           (package->build != PACKAGE_BUILD_CPU || (record && !record->cpu_is_ordinary));
}

// The nearest GPU packages among `required` and their requirements. Gives whether there is any way
// to the GPU.
static bool find_ground(Survey *survey, Strings required, Strings *ground) {
    Strings names = {0};
    strings_add_all(survey->arena, &names, required);
    bool has_way = false;
    for (size_t next = 0; next < names.count && (next < required.count || !ground->count); next++) {
        const char *name = names.items[next];
        const Package *listed = packages_find(survey->facts->packages, name);
        const Distribution *installed = distribution_named(survey, name);
        if (listed && is_ground(survey, listed))
            strings_add(survey->arena, ground, name);
        has_way |= has_mark(survey, "gpu_requirement", name) ||
                   (!installed && catalog_described(survey->catalog, name));
        if (!listed && installed)
            EACH (further, installed->depends_on)
                strings_add_once(survey->arena, &names, *further);
    }
    return has_way || ground->count;
}

// It may never use an extension that it requires and does not import, where it has the host too.
static Strings without_extras(const Survey *survey, Strings ground, Strings imported) {
    Strings kept = {0};
    EACH (name, ground) {
        const Package *package = packages_find(survey->facts->packages, *name);
        Strings hosts = package->runs_on;
        if (strings_contain(imported, *name) || !hosts.count ||
            !(package->is_extension || package->is_front) ||
            !strings_contain(ground, hosts.items[0]))
            strings_add(survey->arena, &kept, *name);
    }
    return kept;
}

static Strings all_that_it_needs(const Survey *survey, const Distribution *distribution,
                                 const Entry *entry, Strings of_kernels) {
    Strings required = imported_distributions(survey, entry);
    EACH (name, distribution->depends_on)
        strings_add_once(survey->arena, &required, *name);
    EACH (name, of_kernels)
        if (!str_equal(*name, distribution->name) && distribution_named(survey, *name))
            strings_add_once(survey->arena, &required, *name);
    return required;
}

static void add_front(Survey *survey, const Distribution *distribution, const Entry *entry,
                      Strings ground, bool has_own_gpu_work) {
    Replay replay =
        new_replay(survey, distribution, lender_of_libraries(survey, distribution, entry));
    replay.package.runs_on = without_extras(survey, ground, imported_distributions(survey, entry));
    replay.package.is_front = has_own_gpu_work;
    replay_undescribed(&replay, entry, (Strings){0});
    finish_replay(&replay);
}

// What each of some files, from all over a distribution, imports.
typedef LIST(Strings) ImportSample;

static ImportSample sample_imports(Survey *survey, const Distribution *distribution,
                                   const char *statement) {
    Strings paths = distribution_files(survey, distribution).other_python;
    ImportSample sample = {0};
    for (size_t index = 0; index < paths.count; index += paths.count / FILES_READ + 1) {
        Arena *scratch = arena_new();
        const char *text = text_of(survey, scratch, distribution, paths.items[index]);
        LIST_ADD(survey->arena, sample, regex_find_all(survey->arena, statement, str_or(text, "")));
        arena_free(scratch);
    }
    return sample;
}

static size_t files_importing(ImportSample sample, const char *module) {
    size_t count = 0;
    EACH (file, sample)
        count += strings_contain(*file, module);
    return count;
}

// GPU packages that much of its code imports, if only where they are there. A monitor with one
// callback for a framework does not stand on it.
static void find_undeclared_ground(Survey *survey, const Distribution *distribution,
                                   Strings *ground) {
    ImportSample sample = sample_imports(survey, distribution, "(?m)^ *(?:import|from) (\\w+)");
    EACH (package, survey->facts->packages)
        EACH (module, package->imports)
            if (is_ground(survey, package) && !strings_contain(distribution->imports, *module) &&
                files_importing(sample, *module) * FILES_FOR_AN_IMPORT > sample.count)
                strings_add_once(survey->arena, ground, package->name);
}

// The first framework that some file is sure to import.
static void find_imported_framework(Survey *survey, const Distribution *distribution,
                                    Strings *ground) {
    ImportSample sample = sample_imports(survey, distribution, "(?m)^(?:import|from) (\\w+)");
    EACH (package, survey->facts->packages) {
        const PackageRecord *record = catalog_record(survey->catalog, package->name);
        if (!ground->count && record->is_featured && files_importing(sample, record->module))
            strings_add(survey->arena, ground, package->name);
    }
}

void replay_front(Survey *survey, const Distribution *distribution) {
    Kernels kernels = find_kernels(survey, distribution);
    bool asks_for_gpu = has_gpu_requirement(survey, distribution);
    if (!asks_for_gpu && !distribution_traits(survey, distribution)->is_for_gpu &&
        !kernels.are_its_work)
        return;
    Entry entry = follow_entry(survey, distribution);
    Strings ground = {0};
    bool has_way =
        find_ground(survey, all_that_it_needs(survey, distribution, &entry, kernels.stands_on),
                    &ground) ||
        find_ground(survey, installed_requirements(survey, distribution), &ground) ||
        entry.opens_driver || kernels.opens_driver || kernels.stands_on.count;
    if (!has_way && distribution->binaries.count &&
        distribution_traits(survey, distribution)->is_classed_cuda)
        add_with_binaries(survey, distribution, (Strings){0}, PACKAGE_BUILD_CPU);
    if (!has_way && !distribution->binaries.count && !users_of(survey, distribution->name).count)
        find_undeclared_ground(survey, distribution, &ground);
    if ((has_way || ground.count) && (distribution->imports.count || ground.count))
        add_front(survey, distribution, &entry, ground,
                  asks_for_gpu || kernels.count || !ground.count || !has_way);
}

bool requires_ground(Survey *survey, const Distribution *distribution) {
    Strings ground = {0};
    find_ground(survey, distribution->depends_on, &ground);
    return ground.count;
}

void replay_application(Survey *survey, const Distribution *distribution) {
    Entry entry = follow_entry(survey, distribution);
    Strings ground = {0};
    find_ground(survey, all_that_it_needs(survey, distribution, &entry, (Strings){0}), &ground);
    if (!ground.count)
        find_ground(survey, installed_requirements(survey, distribution), &ground);
    if (!ground.count)
        find_imported_framework(survey, distribution, &ground);
    if (!ground.count && distribution_traits(survey, distribution)->mentions_cuda)
        find_undeclared_ground(survey, distribution, &ground);
    if (ground.count)
        add_front(survey, distribution, &entry, ground, false);
}
