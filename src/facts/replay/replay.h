// What the parts of collect_packages share.
#pragma once

#include "catalog/cuda_libraries.h"
#include "catalog/packages.h"
#include "facts/source/modules.h"
#include "loader/loader.h"
#include "model/facts.h"

typedef struct {
    const char *path;
    int64_t size; // as recorded; 0 when it was not
    const Distribution *owner;
    // Once they have been asked for:
    Tri uses_gpu; // by itself or through what it needs
    Tri names_driver;
} RecordedFile;

// What a distribution's name and metadata say of it.
typedef struct {
    bool mentions_gpu; // in any words at all
    bool is_for_gpu;
    bool mentions_cuda;
    bool has_gpu_build; // besides the one that its name or its index gives by default
    bool mentions_kernels, mentions_framework;
    bool is_classed_cuda;
} DistributionTraits;

// What its RECORD lists, tests and examples aside.
typedef struct {
    size_t kernel_sources, python_count;
    Strings named_for_kernels, other_python;
    bool mention_cuda;
} DistributionFiles;

// Installed distributions, the nearest first.
typedef struct {
    LIST(const Distribution *) list;
    Map names;
} Related;

typedef struct Replay Replay;
typedef struct Entry Entry;
typedef struct Sieve Sieve;

typedef struct {
    const Host *host;
    Arena *arena;
    Catalog *catalog;
    Binaries *binaries;
    Facts *facts;
    Os os;
    Modules *modules;
    Strings asked;        // packages that the user named
    Process *interpreter; // as it starts; only ever forked
    Map owners;           // a recorded binary's path, to a RecordedFile
    Map recorded;         // a recorded binary's name, likewise
    Map imported;         // a framework's name, to its Replay as it stood after the import
    Strings
        python_path; // as under `python -c`, in a notebook, or for a script in the working folder
    Strings wheel_sites;   // the folders of Python's search path that hold NVIDIA's wheels
    Strings spare_folders; // where toolkits and conda keep libraries, searched by the loader or not
    Map distributions;     // by name
    Map users;             // a name, to the Strings of those that require it
    Map plain;             // distributions known to link to nothing of the GPU stack
    Map traits, files, marks, name_kinds; // as they are asked for
    LIST(const Replay *)
    lenders; // those of `imported` that lend their libraries, in the records' order
    LIST(const Replay *) replays; // those that are finished
} Survey;

// One package in a fresh process.
struct Replay {
    Survey *survey;
    const Distribution *distribution;
    Distributions parts;         // the distribution itself, and those that hold its binaries
    const PackageRecord *record; // NULL for a package that the catalogue does not describe
    Package package;
    Process *process;
    size_t inherited; // how many of the process's libraries another package loaded
    bool is_imported;
    Strings imported;          // the distributions that it always imports
    const Replay *as_imported; // how it stood after the import
    Related suppliers;         // once they are needed
};

// packages.c

// In the process of `before`, or in a fresh one.
Replay new_replay(Survey *survey, const Distribution *distribution, const Replay *before);
// The framework to replay it after, when it misses libraries and all its users load that first.
const Replay *lender_through_users(const Replay *replay);
// Adds its package to the facts.
void finish_replay(const Replay *replay);

// relations.c. A mark is a pattern of data/gpu_marks.json.

void survey_relations(Survey *survey);
const Regex *gpu_mark(Survey *survey, const char *key);
bool has_mark(Survey *survey, const char *key, const char *text);
Strings marks_in_binary(Survey *survey, const char *key, Binary *binary);
const DistributionTraits *distribution_traits(Survey *survey, const Distribution *distribution);
DistributionFiles distribution_files(Survey *survey, const Distribution *distribution);
const Distribution *distribution_named(const Survey *survey, const char *name);
Strings users_of(const Survey *survey, const char *name);
// Those of its extras too.
Strings installed_requirements(const Survey *survey, const Distribution *distribution);
// Itself and its requirements, all the way down.
Related all_requirements(const Survey *survey, const Distribution *distribution);
// Those whose libraries may be loaded before its own: the same, with its extras' and its users'.
Related library_suppliers(const Survey *survey, const Distribution *distribution);
// Whether it has users, and every way up through them comes to one that requires `name`.
bool only_users_require(const Survey *survey, const Distribution *distribution, const char *name);

// gpu_binaries.c

typedef enum {
    GPU_USE_DIRECT,  // it holds GPU code or names a CUDA library
    GPU_USE_LINKED,  // that, or it needs a library that does
    GPU_USE_BY_NAME, // that, or it opens the driver by name, which takes a search of its data
    GPU_USE_HOSTED,  // it links to a framework
} GpuUse;

Strings gpu_binaries_of(Survey *survey, const Distribution *distribution, GpuUse use);
bool is_gpu_binary(Survey *survey, Binary *binary);
bool is_python_module(const Survey *survey, const char *path);
bool is_for_other_python(const Survey *survey, const char *path);
// The record of the framework whose library this is, or NULL.
const PackageRecord *host_of_library(Survey *survey, const char *name);

// preloads.c

// As replay_open, after loading by path what the loader would miss and its suppliers have.
const Load *open_with_help(Replay *replay, const char *path, bool *gave_up);
void open_libraries_by_name(Replay *replay, const Library *caller, Need need);

// places.c: where libraries are, and whose.

void survey_places(Survey *survey);
// A wheel's copy of a library, in the order in which frameworks look. `cuda` may be NULL.
const char *wheel_copy(const Survey *survey, const CudaLibrary *kind, const char *name,
                       const char *cuda);
// The first spare folder's copy, or NULL.
const char *spare_copy(const Survey *survey, const char *name);
LibraryCopy describe_copy(const Survey *survey, const char *path);
// The package's binaries that match a pattern of its record.
Strings own_files(const Replay *replay, const char *pattern);
// One that its installer recorded, whether or not it exists; or NULL.
const char *own_recorded_file(const Replay *replay, const char *pattern);
// Fills in a pattern's {placeholders}. NULL when one of them is unknown.
const char *expand_pattern(const Replay *replay, const char *pattern);

// record.c: the loader's answers to facts.

// Opens a file or a name as Python would. Nothing is recorded.
const Load *replay_open(Replay *replay, const char *name);
LoadRequest python_request(const Replay *replay, const char *name);
// A library that is cut short kills the process, which no `except` clause survives.
bool load_crashes(const Replay *replay, const Load *load);
void record_obstacle(Replay *replay, Obstacle obstacle);
void record_obstacles(Replay *replay, const Load *load, Need need, const char *binary);
// The same, as grave as the step makes it.
void record_step(Replay *replay, const LoadStep *step, const Load *load, const char *binary);
void record_lost_file(Replay *replay, const char *path, Need need);
void record_binary(Replay *replay, const Library *library, Need need, Tri loads);
void record_libraries(Replay *replay);
LoadedLibrary describe_library(Replay *replay, const Library *library);

// build.c: what a package says of its own build.

void read_build(Replay *replay);
// Learns the CUDA version from the libraries that a binary names, if it is still unknown.
void learn_cuda(Replay *replay, const Binary *binary);
// "12.4" from "124"; "12" stays as it is.
const char *cuda_from_digits(Arena *arena, const char *digits);
void read_compilers(Replay *replay);

// others.c
void add_with_binaries(Survey *survey, const Distribution *distribution, Strings paths,
                       PackageBuild build);
bool has_gpu_requirement(Survey *survey, const Distribution *distribution);
// Adds its owner, or the framework that it is named after.
void add_distribution_of(const Survey *survey, const Module *module, Strings *names);
Strings imported_distributions(const Survey *survey, const Entry *entry);
// Packages import a framework for its libraries without linking to it, and do not always declare
// it.
const Replay *lender_of_libraries(const Survey *survey, const Distribution *distribution,
                                  const Entry *entry);
bool is_unlisted(Survey *survey, const Distribution *distribution);
// Whether a package with a record requires it, however far down.
bool serves_a_described_package(const Survey *survey, const Distribution *distribution);
void replay_others(Survey *survey);

// sieve.c. It fills the survey's `plain`, `traits` and `files`.
Sieve *sieve_start(const Survey *survey);
void sieve_finish(Survey *survey, const Sieve *sieve);

// fronts.c
void replay_front(Survey *survey, const Distribution *distribution);
// Whether it requires a GPU package, however indirectly.
bool requires_ground(Survey *survey, const Distribution *distribution);
// Lists it if it requires or imports one.
void replay_application(Survey *survey, const Distribution *distribution);

// steps.c, cudnn.c, undescribed.c, applications.c, rival_copies.c and inventory.c

void replay_steps(Replay *replay, LoadSteps steps);
void replay_own_file(Replay *replay, const LoadStep *step, const char *path);
void replay_cudnn_parts(Replay *replay, const LoadStep *step);
void replay_undescribed(Replay *replay, const Entry *entry, Strings gpu_binaries);
void replay_applications(Survey *survey);
void find_rival_copies(Survey *survey);
void list_installed_libraries(Survey *survey);

// dlls.c

void add_conda_dll_folder(Survey *survey);
void replay_delayed_zlib(Replay *replay, const Library *part, Need need);
void record_cpp_runtime(Replay *replay);
