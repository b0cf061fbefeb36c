// The only code that calls into the driver during a diagnosis. The declarations follow NVIDIA's
// API references; a function that an old library lacks leaves its fact unknown.
#include "facts/machine/driver_probe.h"

#include "host/system.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 256, MAX_PROCESSES = 256, TEXT_SIZE = 256 };

typedef struct {
    Arena *arena;
    void *library;
} Api;

static void report(const Api *api, const char *key, json_t *value) {
    json_t *object = json_own(api->arena, json_pack("{so}", key, value));
    const char *line = str_format(api->arena, "\n" DRIVER_PROBE_NAME "%s\n",
                                  json_print(api->arena, object, false));
    system_write(STREAM_OUTPUT, line, strlen(line));
}

static void set_integer(json_t *object, const char *key, int64_t value) {
    json_object_set_new(object, key, json_integer(value));
}

static bool open_api(Api *api, Strings names, const char *entry) {
    const char *reason = NULL;
    EACH (name, names)
        if (!api->library)
            api->library = library_open(api->arena, *name, false, reason ? NULL : &reason);
    AnyFunction function = api->library ? library_function(api->library, entry) : NULL;
    if (function)
        report(api, "library", json_of_text(library_path_of(api->arena, function)));
    else if (api->library)
        report(api, "load_error", json_sprintf("undefined symbol: %s", entry));
    else
        report(api, "load_error", json_of_text(str_or(reason, "")));
    return function != NULL;
}

static int cuda_attribute(const Api *api, int attribute, int device) {
    int value = 0;
    return LIBRARY_CALL(api->library, "cuDeviceGetAttribute", (int *, int, int), &value, attribute,
                        device) == 0
               ? value
               : 0;
}

static void describe_cuda_device(const Api *api, int device, json_t *out) {
    enum { INTEGRATED = 18, COMPUTE_MODE = 20, MAJOR = 75, MINOR = 76 };
    char text[TEXT_SIZE + 1] = "";
    size_t bytes = 0;
    if (LIBRARY_CALL(api->library, "cuDeviceGetName", (char *, int, int), text, TEXT_SIZE,
                     device) == 0)
        json_set_text(out, "name", text);
    if (LIBRARY_CALL(api->library, "cuDeviceGetPCIBusId", (char *, int, int), text, TEXT_SIZE,
                     device) == 0)
        json_set_text(out, "bus", text);
    if (LIBRARY_CALL(api->library, "cuDeviceTotalMem_v2", (size_t *, int), &bytes, device) == 0)
        set_integer(out, "mib", (int64_t)(bytes >> 20));
    set_integer(out, "sm",
                cuda_attribute(api, MAJOR, device) * 10L + cuda_attribute(api, MINOR, device));
    set_integer(out, "compute_mode", cuda_attribute(api, COMPUTE_MODE, device));
    json_object_set_new(out, "integrated", json_boolean(cuda_attribute(api, INTEGRATED, device)));
}

static void ask_cuda(Api *api, bool windows) {
    if (!open_api(api, STRINGS(windows ? "nvcuda.dll" : "libcuda.so.1"), "cuInit"))
        return;
    int number = 0;
    if (LIBRARY_CALL(api->library, "cuDriverGetVersion", (int *), &number) == 0)
        report(api, "cuda", json_integer(number));
    int code = LIBRARY_CALL(api->library, "cuInit", (unsigned), 0);
    const char *name = NULL;
    if (code) {
        report(api, "code", json_integer(code));
        if (LIBRARY_CALL(api->library, "cuGetErrorName", (int, const char **), code, &name) == 0)
            report(api, "error", json_of_text(name));
        return;
    }
    json_t *devices = json_array();
    if (LIBRARY_CALL(api->library, "cuDeviceGetCount", (int *), &number) != 0)
        number = 0;
    for (int index = 0; index < number && index < MAX_DEVICES; index++) {
        int device = index;
        if (LIBRARY_CALL(api->library, "cuDeviceGet", (int *, int), &device, index) <= 0)
            describe_cuda_device(api, device, json_append_object(devices));
    }
    report(api, "devices", devices);
}

static void describe_nvml_processes(const Api *api, void *device, json_t *out) {
    struct {
        unsigned pid;
        uint64_t bytes;
        unsigned gpu_instance, compute_instance;
    } processes[MAX_PROCESSES] = {0};
    unsigned count = MAX_PROCESSES;
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetComputeRunningProcesses_v3",
                     (void *, unsigned *, void *), device, &count, processes) != 0)
        return;
    json_t *holders = json_add_array(out, "holders");
    for (unsigned index = 0; index < count && index < MAX_PROCESSES; index++)
        json_array_append_new(holders, json_sprintf("%u", processes[index].pid));
}

static void describe_nvml_memory(const Api *api, void *device, json_t *out) {
    enum { IDLE_MIB = 1024 }; // below this, nobody needs to know who holds it
    struct {
        uint64_t total, free, used;
    } memory = {0};
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetMemoryInfo", (void *, void *), device, &memory) !=
        0)
        return;
    set_integer(out, "mib", (int64_t)(memory.total >> 20));
    set_integer(out, "used_mib", (int64_t)(memory.used >> 20));
    if (memory.used >> 20 > IDLE_MIB)
        describe_nvml_processes(api, device, out);
}

static void describe_nvml_mig(const Api *api, void *device, json_t *out) {
    enum { NOT_FOUND = 6, MAX_INSTANCES = 8 };
    unsigned current = 0;
    unsigned pending = 0;
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetMigMode", (void *, unsigned *, unsigned *), device,
                     &current, &pending) != 0)
        return;
    json_object_set_new(out, "mig", json_boolean(current));
    for (unsigned index = 0; current && index < MAX_INSTANCES; index++) {
        void *instance = NULL;
        int code = LIBRARY_CALL(api->library, "nvmlDeviceGetMigDeviceHandleByIndex",
                                (void *, unsigned, void **), device, index, &instance);
        if (code == 0 || code == NOT_FOUND)
            json_object_set_new(out, "mig_instance", json_boolean(code == 0));
        if (code != NOT_FOUND)
            return;
    }
}

static void describe_nvml_device(const Api *api, void *device, json_t *out) {
    char text[TEXT_SIZE + 1] = "";
    struct {
        char legacy_bus_id[16];
        unsigned domain, bus, device, ids, subsystem_ids;
        char bus_id[32];
    } pci = {0};
    int major = 0;
    int minor = 0;
    int mode = 0;
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetName", (void *, char *, unsigned), device, text,
                     TEXT_SIZE) == 0)
        json_set_text(out, "name", text);
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetUUID", (void *, char *, unsigned), device, text,
                     TEXT_SIZE) == 0)
        json_set_text(out, "uuid", text);
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetPciInfo_v3", (void *, void *), device, &pci) ==
        0) {
        json_object_set_new(out, "bus",
                            json_sprintf("%04x:%02x:%02x.0", pci.domain, pci.bus, pci.device));
        json_object_set_new(out, "pci_id", json_sprintf("%04x", pci.ids >> 16));
    }
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetCudaComputeCapability", (void *, int *, int *),
                     device, &major, &minor) == 0)
        set_integer(out, "sm", major * 10L + minor);
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetComputeMode", (void *, int *), device, &mode) == 0)
        set_integer(out, "compute_mode", mode);
    describe_nvml_memory(api, device, out);
    describe_nvml_mig(api, device, out);
}

static void ask_nvml(Api *api, bool windows) {
    Strings names =
        windows ? STRINGS("nvml.dll", "C:\\Program Files\\NVIDIA Corporation\\NVSMI\\nvml.dll")
                : STRINGS("libnvidia-ml.so.1");
    if (!open_api(api, names, "nvmlInit_v2"))
        return;
    int code = ((int (*)(void))library_function(api->library, "nvmlInit_v2"))();
    if (code) {
        report(api, "code", json_integer(code));
        return;
    }
    char version[TEXT_SIZE + 1] = "";
    if (LIBRARY_CALL(api->library, "nvmlSystemGetDriverVersion", (char *, unsigned), version,
                     TEXT_SIZE) == 0)
        report(api, "driver", json_of_text(version));
    unsigned count = 0;
    if (LIBRARY_CALL(api->library, "nvmlDeviceGetCount_v2", (unsigned *), &count) != 0)
        count = 0;
    json_t *devices = json_array();
    for (unsigned index = 0; index < count && index < MAX_DEVICES; index++) {
        void *device = NULL;
        if (LIBRARY_CALL(api->library, "nvmlDeviceGetHandleByIndex_v2", (unsigned, void **), index,
                         &device) == 0)
            describe_nvml_device(api, device, json_append_object(devices));
    }
    report(api, "devices", devices);
}

void driver_probe_main(Arena *arena, const char *name) {
    Api api = {.arena = arena};
    bool windows = host_of_this_machine(arena)->platform.os == OS_WINDOWS;
    report(&api, "started", json_true());
    if (str_equal(name, "cuda"))
        ask_cuda(&api, windows);
    else
        ask_nvml(&api, windows);
    system_write(STREAM_OUTPUT, DRIVER_PROBE_END, strlen(DRIVER_PROBE_END));
    _Exit(0);
}
