#include "host/child_parts.h"
#include "host/system.h"

enum { GRACE_MS = 1000 };

ChildLimits child_limits(const ChildSpec *spec) {
    return (ChildLimits){spec->output_limit ? spec->output_limit : CHILD_OUTPUT_LIMIT,
                         spec->time_limit_ms ? system_clock_ms() + spec->time_limit_ms : 0};
}

void child_allow_grace(ChildLimits *limits) {
    int64_t earliest = system_clock_ms() + GRACE_MS;
    if (limits->deadline_ms && limits->deadline_ms < earliest)
        limits->deadline_ms = earliest;
}

bool child_is_overdue(ChildLimits *limits) {
    limits->is_overdue |= limits->deadline_ms && system_clock_ms() >= limits->deadline_ms;
    return limits->is_overdue;
}

void child_check_size(const ChildLimits *limits, size_t output_size, ChildResult *result) {
    result->output_size = output_size;
    if (result->end == CHILD_EXITED && output_size >= limits->output_limit) {
        result->end = CHILD_CRASHED;
        result->reason =
            limits->output_limit == CHILD_OUTPUT_LIMIT ? "stdout > 16 MiB" : "stdout > limit";
    }
}

const char *child_hear_out(Child *child, const char *last_words) {
    child_allow_grace((ChildLimits *)child);
    for (;; child_pause()) {
        bool is_over = child_is_over(child);
        if (str_contains(child_output(child), last_words))
            return child_output(child);
        if (is_over)
            return NULL;
    }
}

size_t children_wait(Child *const *children, size_t count) {
    for (;; child_pause())
        for (size_t index = 0; index < count; index++)
            if (child_is_over(children[index]))
                return index;
}

void child_stop(Child *child) {
    ((ChildLimits *)child)->is_overdue = true;
    child_finish(child);
}
