// The distributions along the search path.
#include "base/path.h"
#include "base/requirement.h"
#include "facts/lane.h"
#include "facts/python/scan.h"

#include <string.h>

// A distribution's metadata, as the listing of its folder shows it.
typedef struct {
    const ListedFolder *listed;
    const FolderEntry *entry;
} Sighting;

typedef LIST(Sighting) Sightings;

// Some of them in a row, which a thread reads into facts of its own.
typedef struct {
    Lane *lane;
    PythonScan scan;
    Sightings sightings;
} Share;

static bool has_any_module(Arena *arena, const ListedFolder *listed, const Distribution *owner) {
    EACH (module, owner->imports)
        if (map_get(&listed->names, *module) ||
            map_get(&listed->names, str_format(arena, "%s.py", *module)))
            return true;
    // An extension module at the top has its own suffix.
    EACH (file, owner->binaries)
        if (map_get(&listed->names, path_name(file->path)))
            return true;
    return !owner->imports.count;
}

static void read_distribution(PythonScan *scan, const ListedFolder *listed,
                              const FolderEntry *entry) {
    Arena *arena = scan->arena;
    bool is_egg = !str_ends_with(entry->name, ".dist-info");
    const char *folder = listed->folder.path;

    // The folder's name, NAME-VERSION.dist-info, serves when the file inside cannot be read.
    char *stem =
        str_copy(arena, str_equal(entry->name, "EGG-INFO") ? path_name(folder) : entry->name);
    char *suffix = strrchr(stem, '.');
    if (suffix)
        *suffix = '\0';
    Strings parts = str_split(arena, stem, '-');
    Distribution distribution = {.name = requirement_normal_name(arena, parts.items[0]),
                                 .version = parts.count > 1 ? parts.items[1] : NULL,
                                 .location = folder,
                                 .metadata = path_join(arena, folder, entry->name)};
    if (listed->folder.origin == SEARCH_PTH_FILE && str_ends_with(entry->name, ".egg-info")) {
        distribution.editable = true; // by `setup.py develop`
        distribution.source = folder;
    }
    python_read_metadata(
        scan, &distribution,
        is_egg && entry->kind == FILE_REGULAR
            ? distribution.metadata
            : path_join(arena, distribution.metadata, is_egg ? "PKG-INFO" : "METADATA"));
    if (python_read_owned_files(scan, &distribution))
        distribution.modules_gone |= !has_any_module(arena, listed, &distribution);
    LIST_ADD(arena, scan->python->distributions, distribution);
}

static void read_conda_packages(PythonScan *scan) {
    Arena *arena = scan->arena;
    FolderEntries entries =
        host_list(scan->host, path_join(arena, scan->python->prefix, "conda-meta"));
    EACH (entry, entries) {
        CondaPackage package;
        if (conda_package_of_file(arena, entry->name, &package) &&
            catalog_is_on_conda_stack(scan->catalog, package.name))
            LIST_ADD(arena, scan->python->conda_packages, package);
    }
}

static bool is_metadata(const char *name) {
    // pip renames what it is about to remove to ~name, and may be stopped before it does.
    return name[0] != '~' && name[0] != '-' && name[0] != '.' &&
           (str_ends_with(name, ".dist-info") || str_ends_with(name, ".egg-info") ||
            str_equal(name, "EGG-INFO"));
}

static Sightings sight_distributions(const PythonScan *scan) {
    Sightings sightings = {0};
    EACH (listed, scan->path)
        EACH (entry, listed->entries)
            if (listed->folder.origin != SEARCH_WORKING_FOLDER && is_metadata(entry->name))
                LIST_ADD(scan->arena, sightings, (Sighting){listed, entry});
    return sightings;
}

static void read_sighted(PythonScan *scan, Sightings sightings) {
    EACH (sighting, sightings)
        read_distribution(scan, sighting->listed, sighting->entry);
}

static void read_share(void *argument) {
    Share *share = argument;
    read_sighted(&share->scan, share->sightings);
}

static void start_share(const PythonScan *scan, Share *share, Sightings sightings) {
    Facts own = {
        .python = {.executable = scan->python->executable, .version = scan->python->version}};
    Lane *lane = lane_new(scan->host, scan->catalog, &own);
    *share =
        (Share){lane,
                {lane->arena, &lane->host, lane->catalog, &lane->facts.python, .path = scan->path},
                sightings};
    lane->task = task_start(scan->arena, read_share, share);
}

static void finish_share(PythonScan *scan, const Share *share) {
    lane_finish(share->lane, scan->host);
    EACH (distribution, share->scan.python->distributions)
        LIST_ADD(scan->arena, scan->python->distributions, *distribution);
    EACH (problem, share->scan.python->metadata_problems)
        LIST_ADD(scan->arena, scan->python->metadata_problems, *problem);
    strings_add_all(scan->arena, &scan->extras_asked, share->scan.extras_asked);
}

void python_read_distributions(PythonScan *scan) {
    Sightings sightings = sight_distributions(scan);
    size_t others = lane_shares(scan->host, sightings.count) - 1;
    size_t each = sightings.count / (others + 1);
    Share *shares = NEW_ARRAY(scan->arena, Share, others);
    sightings.count -= others * each; // ours are the first
    for (size_t index = 0; index < others; index++)
        start_share(scan, &shares[index],
                    (Sightings){sightings.items + sightings.count + index * each, each});
    read_sighted(scan, sightings);
    for (size_t index = 0; index < others; index++)
        finish_share(scan, &shares[index]);
    EACH (distribution, scan->python->distributions)
        python_settle_extras(scan, distribution);
    if (scan->python->kind == PYTHON_KIND_CONDA)
        read_conda_packages(scan);
}
