#include "facts/lane.h"

#include "host/child.h"

static void release_arena(void *arena) {
    arena_free(arena);
}

Lane *lane_new(const Host *host, const Catalog *catalog, const Facts *facts) {
    if (host->tree)
        return NULL;
    Arena *arena = arena_new();
    arena_defer(host->arena, release_arena, arena);
    Lane *lane = NEW(arena, Lane);
    *lane = (Lane){arena, *host, {arena}, catalog_new(arena, catalog->language), .facts = *facts};
    lane->host.arena = arena;
    lane->host.unread = &lane->unread;
    lane->binaries = binaries_new(arena, &lane->host);
    return lane;
}

void lane_finish(const Lane *lane, const Host *host) {
    task_wait(lane->task);
    EACH (path, lane->unread.paths)
        host_note_unread(host, *path);
}

// A lane first reads the catalogue, which takes as long as some twenty distributions.
size_t lane_shares(const Host *host, size_t distributions) {
    enum { LEAST_IN_A_SHARE = 40, MOST_SHARES = 4 };
    size_t shares = 1;
    while (!host->tree && shares < MOST_SHARES && shares < (size_t)child_processors() &&
           (shares + 1) * LEAST_IN_A_SHARE <= distributions)
        shares++;
    return shares;
}
