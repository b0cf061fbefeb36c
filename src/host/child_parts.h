// Between child.c and each system's half.
#pragma once

#include "host/child.h"

// The first member of each system's Child.
typedef struct {
    size_t output_limit;
    int64_t deadline_ms; // 0: none
    bool is_overdue;
} ChildLimits;

ChildLimits child_limits(const ChildSpec *spec);
// A child may have been waiting for us to read, so a late reader still gives it a moment.
void child_allow_grace(ChildLimits *limits);
bool child_is_overdue(ChildLimits *limits);
// An answer that was cut short is no answer.
void child_check_size(const ChildLimits *limits, size_t output_size, ChildResult *result);

// Of each system. Reads what is waiting, and tells whether finishing it would take no time.
bool child_is_over(Child *child);
const char *child_output(Child *child);
void child_pause(void);
