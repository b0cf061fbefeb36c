#include "facts/machine/driver_probe.h"

#include "host/system.h"

// Large machines without persistence mode take seconds to wake their GPUs.
enum { TIME_LIMIT_MS = 12000, SECOND_TIME_LIMIT_MS = 2000 };

Child *driver_probe_start(const Host *host, ProbeKind kind) {
    const char *self = str_or(system_own_path(host->arena), "");
    ChildSpec spec = {
        .arguments = STRINGS(self, DRIVER_PROBE_NAME, kind == PROBE_NVML ? "nvml" : "cuda"),
        .time_limit_ms = kind == PROBE_HIDDEN_GPUS ? SECOND_TIME_LIMIT_MS : TIME_LIMIT_MS,
    };
    Host surroundings = *host;
    if (kind == PROBE_HIDDEN_GPUS)
        host_set_variable(&surroundings, "CUDA_VISIBLE_DEVICES", NULL);
    return child_start(&surroundings, &spec);
}

// The child reports as it goes, an object a line. The library may print lines of its own.
static json_t *merged_reports(Arena *arena, const char *output) {
    json_t *merged = json_own(arena, json_object());
    Strings lines = str_words(arena, output, "\r\n");
    EACH (line, lines) {
        const char *report = str_after(*line, DRIVER_PROBE_NAME);
        if (report)
            json_object_update(merged, json_parse(arena, report, "driver", NULL));
    }
    return merged;
}

static DriverCall call_of(Arena *arena, const ChildResult *result, const json_t *report) {
    int code = (int)json_integer_at(report, "code");
    if (json_text_at(report, "load_error"))
        return (DriverCall){.state = CALL_NO_LIBRARY, .detail = json_text_at(report, "load_error")};
    if (code)
        return (DriverCall){CALL_FAILED, code, json_text_at(report, "error")};
    if (json_object_get(report, "devices"))
        return (DriverCall){.state = CALL_OK};
    if (result->end == CHILD_TIMED_OUT)
        return (DriverCall){.state = CALL_HUNG};
    if (!json_flag_at(report, "started"))
        return (DriverCall){.state = CALL_NOT_MADE};
    const char *ending = str_or(result->reason, str_format(arena, "exit %d", result->status));
    return (DriverCall){.state = CALL_CRASHED, .detail = ending};
}

static void reap(void *child) {
    child_finish(child);
}

// The driver takes tens of milliseconds to let a process go, so we work on and reap it last.
// It is reaped all the same: many a container's first process would leave it a zombie.
static ChildResult hear(Arena *arena, Child *child) {
    const char *output = child_hear_out(child, DRIVER_PROBE_END);
    if (!output)
        return child_finish(child);
    arena_defer(arena, reap, child);
    return (ChildResult){.end = CHILD_EXITED, .output = output};
}

ProbeAnswer driver_probe_finish(const Host *host, Child *child) {
    Arena *arena = host->arena;
    ChildResult result = hear(arena, child);
    const json_t *report = merged_reports(arena, result.output);
    int cuda = (int)json_integer_at(report, "cuda");
    return (ProbeAnswer){
        .call = call_of(arena, &result, report),
        .library = json_text_at(report, "library"),
        .driver_version = json_text_at(report, "driver"),
        .cuda_version = cuda > 0 ? str_format(arena, "%d.%d", cuda / 1000, cuda % 1000 / 10) : NULL,
        .devices = json_object_get(report, "devices"),
    };
}
