#include "host/child_parts.h"

#include "base/buffer.h"
#include "host/process_windows.h"
#include "host/system.h"

#include <string.h>

enum { INPUT_PIPE, OUTPUT_PIPE, ERRORS_PIPE, PIPE_COUNT };

enum { POLL_MS = 10, PIPE_BYTES = 1 << 20 };

struct Child {
    ChildLimits limits;
    bool is_binary;
    Arena *arena;
    Process process;
    HANDLE pipes[PIPE_COUNT];
    Buffer received[PIPE_COUNT];
    const char *start_failure;
};

// The input's pipe is made large enough for all of it, so that writing never waits for the child.
static bool open_pipes(Child *child, const char *input, HANDLE child_ends[PIPE_COUNT]) {
    size_t length = strlen(input);
    return CreatePipe(&child_ends[INPUT_PIPE], &child->pipes[INPUT_PIPE], NULL,
                      (DWORD)length + 1) &&
           win32_write(child->pipes[INPUT_PIPE], input, length) &&
           CreatePipe(&child->pipes[OUTPUT_PIPE], &child_ends[OUTPUT_PIPE], NULL, PIPE_BYTES) &&
           CreatePipe(&child->pipes[ERRORS_PIPE], &child_ends[ERRORS_PIPE], NULL, PIPE_BYTES);
}

Child *child_start(const Host *host, const ChildSpec *spec) {
    Child *child = NEW(host->arena, Child);
    child->is_binary = spec->output_limit;
    child->limits = child_limits(spec);
    child->arena = child->received[OUTPUT_PIPE].arena = child->received[ERRORS_PIPE].arena =
        host->arena;
    HANDLE ends[PIPE_COUNT] = {0};
    bool piped = open_pipes(child, str_or(spec->input, ""), ends);
    HANDLE shown = GetStdHandle(STD_ERROR_HANDLE);
    ProcessSpec process = {.arguments = spec->arguments,
                           .folder = spec->folder,
                           .streams = {ends[INPUT_PIPE],
                                       spec->show_output ? shown : ends[OUTPUT_PIPE],
                                       spec->show_output ? shown : ends[ERRORS_PIPE]}};
    if (spec->output_file)
        process.streams[1] = (HANDLE)spec->output_file->handle;
    if (!piped || !process_start(host, &process, &child->process))
        child->start_failure = win32_reason(host->arena);
    win32_close(&child->pipes[INPUT_PIPE]);
    for (int which = 0; which < PIPE_COUNT; which++)
        win32_close(&ends[which]);
    return child;
}

// False when nothing was waiting.
static bool receive(Child *child) {
    bool any = false;
    for (int which = OUTPUT_PIPE; which < PIPE_COUNT; which++) {
        char chunk[64 * 1024];
        size_t count = process_read_waiting(child->pipes[which], chunk, sizeof chunk);
        if (child->received[which].length < child->limits.output_limit)
            buffer_add_bytes(&child->received[which], chunk, count);
        any |= count > 0;
    }
    return any;
}

// The exit is watched and not the pipes, which a descendant may hold open for ever.
static bool wait_for_exit(Child *child) {
    child_allow_grace(&child->limits);
    while (!process_has_ended(&child->process, receive(child) ? 0 : POLL_MS))
        if (child_is_overdue(&child->limits))
            return false;
    for (int rounds = 0; rounds < 64 && receive(child);)
        rounds++;
    return true;
}

bool child_is_over(Child *child) {
    if (child->start_failure)
        return true;
    for (int rounds = 0; rounds < 64 && receive(child);)
        rounds++;
    return process_has_ended(&child->process, 0) || child_is_overdue(&child->limits);
}

const char *child_output(Child *child) {
    return buffer_text(&child->received[OUTPUT_PIPE]);
}

void child_pause(void) {
    Sleep(POLL_MS);
}

int child_processors(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

// Programs write to a pipe in the system's code page unless they choose UTF-8, and with CRLF.
static const char *text_of(Child *child, int which) {
    Buffer *bytes = &child->received[which];
    const char *text = buffer_text(bytes);
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0)) {
        wchar_t *wide = NEW_ARRAY(child->arena, wchar_t, bytes->length + 1);
        MultiByteToWideChar(CP_ACP, 0, text, -1, wide, (int)bytes->length + 1);
        text = win32_utf8(child->arena, wide);
    }
    return str_replace(child->arena, text, "\r\n", "\n");
}

ChildResult child_finish(Child *child) {
    ChildResult result = {.reason = child->start_failure};
    if (!child->start_failure && wait_for_exit(child)) {
        result.status = process_status(&child->process);
        result.end = process_status_is_crash(result.status) ? CHILD_CRASHED : CHILD_EXITED;
        if (result.end == CHILD_CRASHED)
            result.reason = system_signal_name(child->arena, result.status);
    } else if (!child->start_failure) {
        result.end = CHILD_TIMED_OUT;
    }
    process_close(&child->process);
    for (int which = 0; which < PIPE_COUNT; which++)
        win32_close(&child->pipes[which]);
    child_check_size(&child->limits, child->received[OUTPUT_PIPE].length, &result);
    result.output =
        child->is_binary ? buffer_text(&child->received[OUTPUT_PIPE]) : text_of(child, OUTPUT_PIPE);
    result.errors = text_of(child, ERRORS_PIPE);
    return result;
}
