// What importing a package comes to, by the import statements in its own Python files.
#pragma once

#include "facts/replay/replay.h"

struct Entry {
    Map binaries;    // a path, to how surely it is opened
    Map modules;     // a top-level module of others, to how surely it is imported outside functions
    Strings imports; // those of them that it always imports
    Strings libraries; // others', which it always opens by their bare names
    Strings named;     // patterns for others' libraries that it may open
    bool opens_driver; // through ctypes
};

Entry follow_entry(const Survey *survey, const Distribution *distribution);
Runs entry_reach(const Entry *entry, const char *path);

// Whether any Python file that its import may come to has the mark.
bool entry_has_mark(Survey *survey, const Distribution *distribution, const char *key);

// Whether a package that requires it goes on without it, and none of them plainly cannot.
bool users_do_without(const Survey *survey, const Distribution *distribution);
// Whether one that requires it opens, by itself, every library that it misses.
bool a_user_preloads_for(const Replay *replay);
