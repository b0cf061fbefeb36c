// Questions to libcuda and NVML. Each is asked in a child of its own, so that they overlap and
// one that hangs or crashes does not silence the other.
#pragma once

#include "base/json.h"
#include "host/child.h"
#include "model/machine_facts.h"

#define DRIVER_PROBE_NAME "__driver"
#define DRIVER_PROBE_END "__end_of_reports"

// PROBE_HIDDEN_GPUS asks libcuda a second time, without CUDA_VISIBLE_DEVICES.
typedef enum { PROBE_CUDA, PROBE_NVML, PROBE_HIDDEN_GPUS } ProbeKind;

typedef struct {
    DriverCall call;
    const char *library; // the file that was loaded
    const char *driver_version;
    const char *cuda_version;
    const json_t *devices; // NULL unless the library listed them
} ProbeAnswer;

Child *driver_probe_start(const Host *host, ProbeKind kind);
ProbeAnswer driver_probe_finish(const Host *host, Child *child);

// The child's side: `name` is the argument after DRIVER_PROBE_NAME. Never returns, because
// a driver's exit handlers can be slow.
_Noreturn void driver_probe_main(Arena *arena, const char *name);
