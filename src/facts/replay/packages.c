#include "facts/replay/packages.h"

#include "base/path.h"
#include "facts/replay/entry.h"

static Process *start_process(const Host *host, Binaries *binaries, const char *program,
                              Platform platform) {
    ProcessSetup setup = loader_setup(host, platform);
    setup.program = program;
    // The driver is the machine's matter, and a snapshot may later be judged for another one.
    loader_assume_driver(host->arena, &setup);
    return loader_start(host->arena, binaries, setup);
}

const char *collect_glibc(const Host *host, Binaries *binaries, Platform platform) {
    if (platform.os == OS_WINDOWS)
        return NULL;
    Process *process = loader_start(host->arena, binaries, (ProcessSetup){.platform = platform});
    SearchHits found = loader_candidates(process, (LoadRequest){.name = "libc.so.6"});
    return found.count ? binary_provides_version(found.items[0].binary, "GLIBC_") : NULL;
}

Replay new_replay(Survey *survey, const Distribution *distribution, const Replay *before) {
    Replay replay = {.survey = survey,
                     .distribution = distribution,
                     .package = {.name = distribution->name,
                                 .version = distribution->version,
                                 .imports = distribution->imports,
                                 .loads = TRI_YES}};
    LIST_ADD(survey->arena, replay.parts, *distribution);
    replay.process = loader_fork(before ? before->process : survey->interpreter);
    replay.inherited = before ? loader_libraries(replay.process).count : 0;
    return replay;
}

static void add_package(Survey *survey, Package package) {
    LIST_ADD(survey->arena, survey->facts->packages, package);
}

void finish_replay(const Replay *replay) {
    Survey *survey = replay->survey;
    Replay *copy = NEW(survey->arena, Replay);
    *copy = *replay;
    LIST_ADD(survey->arena, survey->replays, copy);
    if (replay->package.is_extension && replay->package.loads == TRI_NO &&
        !(replay->record && replay->record->is_companion))
        copy->package.is_spare |= users_do_without(survey, replay->distribution);
    if (replay->package.loads == TRI_NO)
        copy->package.is_spare |= a_user_preloads_for(replay);
    add_package(survey, copy->package);
}

static void remember_import(Replay *replay) {
    Replay *copy = NEW(replay->survey->arena, Replay);
    *copy = *replay;
    copy->process = loader_fork(replay->process);
    replay->as_imported = copy;
}

static bool lender_has_what_is_missed(const Replay *lender, const Replay *replay) {
    EACH (obstacle, replay->package.obstacles)
        if (obstacle->kind == OBSTACLE_MISSING && obstacle->library.name &&
            loader_find(lender->process, obstacle->library.name))
            return true;
    return false;
}

const Replay *lender_through_users(const Replay *replay) {
    const Survey *survey = replay->survey;
    EACH (lender, survey->lenders)
        if (!replay->inherited && (*lender)->package.loads != TRI_NO &&
            lender_has_what_is_missed(*lender, replay) &&
            only_users_require(survey, replay->distribution, (*lender)->package.name))
            return *lender;
    return NULL;
}

// The files that hold its kernels, where no step came to them.
static void open_remaining_gpu_files(Replay *replay) {
    EACH (pattern, replay->record->gpu_files) {
        Strings paths = own_files(replay, *pattern);
        if (paths.count == 1 && !replay->package.binaries.count &&
            replay->package.loads != TRI_NO && !replay->record->variant_variable)
            replay_own_file(replay, &(LoadStep){.need = NEED_REQUIRED}, paths.items[0]);
    }
}

// Where the package's files do not state its kind of build, its binaries show it.
static PackageBuild build_by_binaries(const Replay *replay) {
    EACH (binary, replay->package.binaries)
        if (is_gpu_binary(replay->survey, binary_open(replay->survey->binaries, binary->path)))
            return PACKAGE_BUILD_CUDA;
    return replay->package.binaries.count ? PACKAGE_BUILD_CPU : PACKAGE_BUILD_CUDA;
}

// No step came to these, but whatever operation does load one will crash.
static void record_other_damage(Replay *replay) {
    EACH (part, replay->parts)
        EACH (file, part->binaries)
            if (binary_open(replay->survey->binaries, file->path)->state == BINARY_CUT_SHORT)
                record_obstacles(replay, replay_open(replay, file->path), NEED_FEATURE, file->path);
}

static void replay_gpu_use(Replay *replay) {
    Package *package = &replay->package;
    const PackageRecord *record = replay->record;
    if (package->build == PACKAGE_BUILD_UNKNOWN)
        package->build = build_by_binaries(replay);
    if (package->build != PACKAGE_BUILD_CUDA)
        return;
    replay->is_imported = true;
    if (package->loads != TRI_NO)
        replay_steps(replay, record->on_use);
    open_remaining_gpu_files(replay);
    if (record->code.count && !package->binaries.count && package->loads != TRI_NO) {
        // A release whose layout the catalogue does not know is treated like any other package.
        Strings paths = gpu_binaries_of(replay->survey, replay->distribution, GPU_USE_DIRECT);
        Entry entry = paths.count ? follow_entry(replay->survey, replay->distribution) : (Entry){0};
        if (paths.count)
            replay_undescribed(replay, &entry, paths);
        else if (!record->host)
            package->loads = TRI_UNKNOWN;
    }
    record_other_damage(replay);
    record_libraries(replay);
    const LoadedLibrary *cudnn = package_library(package, "cudnn");
    if (!package->cudnn && cudnn && str_equal(cudnn->hidden.owner, package->name))
        package->cudnn = cudnn->hidden.version;
    read_compilers(replay);
}

static const Replay *imported_before(const Survey *survey, const PackageRecord *record,
                                     const char *version) {
    if (record->host)
        return map_get(&survey->imported, record->host);
    const AlsoImports *also = &record->also_imports;
    const Replay *other = also->package && version_is_within(version, NULL, also->below)
                              ? map_get(&survey->imported, also->package)
                              : NULL;
    return other && other->package.loads != TRI_NO ? other : NULL;
}

static void add_parts(Replay *replay) {
    EACH (distribution, replay->survey->facts->python.distributions)
        if (!distribution->hidden && str_matches_any(distribution->name, replay->record->parts))
            LIST_ADD(replay->survey->arena, replay->parts, *distribution);
}

static void add_part_packages(const Replay *replay) {
    for (size_t index = 1; index < replay->parts.count; index++) {
        const Distribution *part = &replay->parts.items[index];
        Package package = {.name = part->name,
                           .version = part->version,
                           .imports = part->imports,
                           .build = PACKAGE_BUILD_CUDA,
                           .loads = TRI_YES};
        strings_add(replay->survey->arena, &package.runs_on, replay->package.name);
        add_package(replay->survey, package);
    }
}

static Replay replay_record(Survey *survey, const Distribution *distribution,
                            const PackageRecord *record, const Replay *before) {
    Replay replay = new_replay(survey, distribution, before);
    replay.record = record;
    replay.package.is_extension = record->host != NULL;
    add_parts(&replay);
    if (before && record->host)
        strings_add(survey->arena, &replay.package.runs_on, before->package.name);
    if (before && record->variant_variable)
        replay.package.cuda = before->package.cuda;
    read_build(&replay);
    if (record->host && (before ? before->package.loads == TRI_NO : !record->is_accessory)) {
        replay.package.loads = TRI_UNKNOWN;
    } else {
        replay_steps(&replay, record->on_import);
        remember_import(&replay);
        record_cpp_runtime(&replay);
        replay_gpu_use(&replay);
    }
    return replay;
}

static void replay_framework(Survey *survey, const Distribution *distribution,
                             const PackageRecord *record) {
    Replay replay = replay_record(survey, distribution, record,
                                  imported_before(survey, record, distribution->version));
    const Replay *lender = lender_through_users(&replay);
    if (lender)
        replay = replay_record(survey, distribution, record, lender);
    if (replay.as_imported && !map_get(&survey->imported, record->name)) {
        map_put(survey->arena, &survey->imported, record->name, replay.as_imported);
        if (record->lends_libraries)
            LIST_ADD(survey->arena, survey->lenders, replay.as_imported);
    }
    finish_replay(&replay);
    add_part_packages(&replay);
}

void collect_packages(const Host *host, Catalog *catalog, Binaries *binaries, Modules *modules,
                      Strings asked, Facts *facts) {
    Platform platform = facts->system.platform;
    Survey survey = {.host = host,
                     .arena = host->arena,
                     .catalog = catalog,
                     .binaries = binaries,
                     .modules = modules,
                     .asked = asked,
                     .facts = facts,
                     .os = platform.os == OS_WINDOWS ? OS_WINDOWS : OS_LINUX};
    // On Windows a virtual environment's python.exe only starts that of its base.
    const PythonFacts *python = &facts->python;
    const char *program = survey.os == OS_WINDOWS && python->kind == PYTHON_KIND_VENV
                              ? path_join(survey.arena, python->base_prefix, "python.exe")
                              : python->real_executable;
    survey.interpreter = start_process(host, binaries, program, platform);
    if (survey.os == OS_WINDOWS)
        add_conda_dll_folder(&survey);
    EACH (path, facts->process.loaded_first)
        loader_open(survey.interpreter, (LoadRequest){.name = *path});
    Sieve *sieve = sieve_start(&survey);
    survey_places(&survey);
    survey_relations(&survey);
    PackageRecords records = catalog_records(catalog);
    Map described = {0};
    EACH (distribution, facts->python.distributions)
        if (!distribution->hidden)
            map_put(survey.arena, &described, distribution->name,
                    catalog_described(catalog, distribution->name));
    EACH (record, records)
        EACH (distribution, facts->python.distributions)
            if (!distribution->hidden && map_get(&described, distribution->name) == record &&
                !packages_find(facts->packages, distribution->name))
                replay_framework(&survey, distribution, record);
    sieve_finish(&survey, sieve);
    replay_others(&survey);
    replay_applications(&survey);
    find_rival_copies(&survey);
    list_installed_libraries(&survey);
}
