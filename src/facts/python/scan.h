// The steps of collect_python, and what they hand to one another.
#pragma once

#include "base/map.h"
#include "catalog/packages.h"
#include "host/child.h"
#include "model/python_facts.h"

// Where an interpreter looks for modules, before PYTHONPATH and .pth files. Folders may be absent.
typedef struct {
    Strings standard_library;
    Strings venv_sites;
    const char *user_site;
    Strings base_sites;
    bool sees_base; // false in a venv without system site packages, which has no user site either
    bool isolated;  // a ._pth file shuts out the working folder and the variables
} PythonLayout;

typedef struct {
    SearchFolder folder;
    FolderEntries entries;
    Map names; // of the entries
} ListedFolder;

typedef struct {
    Arena *arena;
    const Host *host;
    Catalog *catalog;
    PythonFacts *python;
    PythonLayout layout;
    LIST(ListedFolder) path; // the search path, working folder included
    Strings extras_asked;    // "name[extra]", by any distribution
} PythonScan;

// choice.c. Sets `executable`, or leaves it NULL when there is no Python.
bool python_choose(PythonScan *scan, const char *named, Error *error);
// The interpreter of an environment folder, even as a broken link; or NULL.
const char *python_in_folder(const Host *host, const char *folder);

// layout.c. Sets `layout` and the facts about the interpreter itself.
void python_read_layout(PythonScan *scan);
// The folder of the environment that an interpreter belongs to.
const char *python_prefix_of(const Host *host, const char *executable);

// probe.c. Corrects what the files suggested, or records how the interpreter failed.
Child *python_probe_start(const PythonScan *scan, const char *executable);
void python_probe_finish(PythonScan *scan, Child *probe);

// search_path.c
void python_list_search_path(PythonScan *scan);
// The file or regular package that `import module` would take from this folder, or NULL.
const char *python_module_in(const PythonScan *scan, const ListedFolder *listed,
                             const char *module);
void python_note_problem(PythonScan *scan, const char *path, const char *distribution,
                         FileKind kind);

// distributions.c
void python_read_distributions(PythonScan *scan);

// metadata.c
void python_read_metadata(PythonScan *scan, Distribution *distribution, const char *path);
// Once all are read: what an extra brings is a requirement where another distribution asks for it.
void python_settle_extras(const PythonScan *scan, Distribution *distribution);

// owned_files.c. Sets a distribution's imports, binaries, installer and origin.
// True when its RECORD says where its modules are.
bool python_read_owned_files(PythonScan *scan, Distribution *distribution);
// The shared libraries under a package's folder.
OwnedFiles python_binaries_under(const PythonScan *scan, const char *folder);

// overlaps.c
void python_find_overlaps(PythonScan *scan);

// imports.c. What `import` really finds: hidden copies, shadows and missing requirements.
void python_follow_imports(PythonScan *scan);

// unfinished.c
void python_find_unfinished_change(PythonScan *scan);

// others.c
void python_find_others(PythonScan *scan);
