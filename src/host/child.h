// Other programs, run by argument list and never through a shell. Whatever can hang or crash
// runs here, so a dead child is a result like any other.
#pragma once

#include "host/host.h"

typedef struct {
    Strings arguments;  // the first is the program's path; PATH is not searched
    const char *folder; // NULL: ours
    const char *input;  // its standard input; NULL: empty
    int time_limit_ms;  // from the start; 0: none
    // Its output goes to our standard error as it comes, and Ctrl-C reaches it: for installers.
    bool show_output;
    // For output that is not text: it is kept byte for byte, up to this size. 0:
    // CHILD_OUTPUT_LIMIT.
    size_t output_limit;
    const File *output_file; // takes its standard output; see scratch.h
} ChildSpec;

typedef enum { CHILD_NOT_STARTED, CHILD_EXITED, CHILD_CRASHED, CHILD_TIMED_OUT } ChildEnd;

enum { CHILD_OUTPUT_LIMIT = 16 << 20 }; // for each stream; the rest is read and dropped

typedef struct {
    ChildEnd end;
    int status;         // when it exited
    const char *reason; // when it crashed ("SIGSEGV") or did not start
    const char *output; // never NULL; what it wrote before it died is kept
    const char *errors;
    size_t output_size; // it may hold NULs
} ChildResult;

typedef struct Child Child;

// The child gets the host's variables; to change them, pass a changed copy of the Host.
// Under a root it does not start. Every child must be finished.
Child *child_start(const Host *host, const ChildSpec *spec);
// Waits until it ends or its time is up; then it is killed, with its descendants.
ChildResult child_finish(Child *child);
// Its output so far, as soon as that holds `last_words`; NULL if it ends or runs out of time
// without them. It must still be finished.
const char *child_hear_out(Child *child, const char *last_words);
// Reads what all of them write, until one has ended or its time is up. Gives that one's index.
size_t children_wait(Child *const *children, size_t count);
// Finishes it without waiting.
void child_stop(Child *child);
// How many processors children may run on.
int child_processors(void);

static inline ChildResult child_run(const Host *host, const ChildSpec *spec) {
    return child_finish(child_start(host, spec));
}

static inline bool child_succeeded(const ChildResult *result) {
    return result->end == CHILD_EXITED && result->status == 0;
}
