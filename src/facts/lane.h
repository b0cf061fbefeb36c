// What a second thread needs of its own to read files beside the first.
#pragma once

#include "binary/binary.h"
#include "catalog/catalog.h"
#include "host/task.h"
#include "model/facts.h"

typedef struct {
    Arena *arena; // it lasts as long as the first thread's
    Host host;
    Unread unread;
    Catalog *catalog;
    Binaries *binaries;
    Facts facts; // as they were at the start; what they point to must stay unchanged
    Task *task;
} Lane;

// NULL for an image, whose layers are read through one position that threads cannot share.
Lane *lane_new(const Host *host, const Catalog *catalog, const Facts *facts);
void lane_finish(const Lane *lane, const Host *host);
// Among how many threads to share the reading of so many distributions: 1 or more.
size_t lane_shares(const Host *host, size_t distributions);
