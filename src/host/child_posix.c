#include "host/child_parts.h"

#include "base/buffer.h"
#include "host/interrupt.h"
#include "host/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, ERRORS, START_FAILURE, PIPE_COUNT };

enum { EXIT_POLL_MS = 50, GROUP_POLL_MS = 3 };

struct Child {
    ChildLimits limits;
    pid_t pid;
    struct pollfd pipes[PIPE_COUNT];
    Buffer received[PIPE_COUNT];
    const char *unsent;
    int start_failure;
};

static char **null_terminated(Arena *arena, Strings list) {
    char **array = NEW_ARRAY(arena, char *, list.count + 1);
    for (size_t index = 0; index < list.count; index++)
        array[index] = str_copy(arena, list.items[index]);
    return array;
}

static _Noreturn void become(const Host *host, const ChildSpec *spec, const int ends[PIPE_COUNT]) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!spec->show_output) {
        setsid();                                    // one group to kill, and no terminal to read
        setrlimit(RLIMIT_CORE, &(struct rlimit){0}); // diagnosis leaves no files behind
    }
    signal(SIGPIPE, SIG_DFL);
    interrupts_allow();
    dup2(ends[INPUT], STDIN_FILENO);
    dup2(spec->show_output ? STDERR_FILENO : ends[OUTPUT], STDOUT_FILENO);
    if (spec->output_file)
        dup2((int)spec->output_file->handle, STDOUT_FILENO);
    if (!spec->show_output)
        dup2(ends[ERRORS], STDERR_FILENO);
    char **arguments = null_terminated(host->arena, spec->arguments);
    if (!spec->folder || chdir(spec->folder) == 0)
        execve(arguments[0], arguments, null_terminated(host->arena, host->variables));
    int reason = errno;
    _exit(write(ends[START_FAILURE], &reason, sizeof reason) < 0 ? 126 : 127);
}

static void close_pipe(Child *child, int which) {
    if (child->pipes[which].fd >= 0)
        close(child->pipes[which].fd);
    child->pipes[which].fd = -1;
}

static void send_input(Child *child) {
    size_t length = strlen(child->unsent);
    ssize_t sent = length ? write(child->pipes[INPUT].fd, child->unsent, length) : 0;
    if (sent > 0)
        child->unsent += sent;
    if (!*child->unsent || (sent < 0 && errno != EAGAIN))
        close_pipe(child, INPUT);
}

static bool open_pipes(Child *child, int child_ends[PIPE_COUNT]) {
    for (int which = 0; which < PIPE_COUNT; which++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        bool we_write = which == INPUT;
        child_ends[which] = ends[!we_write];
        child->pipes[which] = (struct pollfd){ends[we_write], we_write ? POLLOUT : POLLIN, 0};
        fcntl(ends[we_write], F_SETFL, O_NONBLOCK);
    }
    return true;
}

Child *child_start(const Host *host, const ChildSpec *spec) {
    Child *child = NEW(host->arena, Child);
    child->limits = child_limits(spec);
    int child_ends[PIPE_COUNT];
    for (int which = 0; which < PIPE_COUNT; which++) {
        child->pipes[which].fd = child_ends[which] = -1;
        child->received[which].arena = host->arena;
    }
    child->unsent = str_or(spec->input, "");
    errno = EPERM;
    bool may_start = !host->root && spec->arguments.count && open_pipes(child, child_ends);
    child->pid = may_start ? fork() : -1;
    if (child->pid == 0)
        become(host, spec, child_ends);
    child->start_failure = child->pid < 0 ? errno : 0;
    for (int which = 0; which < PIPE_COUNT; which++)
        if (child_ends[which] >= 0)
            close(child_ends[which]);
    if (child->pid > 0)
        send_input(child);
    return child;
}

static void receive(Child *child, int which) {
    char chunk[64 * 1024];
    ssize_t count = read(child->pipes[which].fd, chunk, sizeof chunk);
    if (count > 0 && child->received[which].length < child->limits.output_limit)
        buffer_add_bytes(&child->received[which], chunk, (size_t)count);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        close_pipe(child, which);
}

// False when nothing happened within `wait_ms`.
static bool exchange(Child *child, int wait_ms) {
    if (poll(child->pipes, PIPE_COUNT, wait_ms) <= 0)
        return false;
    if (child->pipes[INPUT].revents)
        send_input(child);
    for (int which = OUTPUT; which < PIPE_COUNT; which++)
        if (child->pipes[which].revents)
            receive(child, which);
    return true;
}

// The exit is watched as well as the pipes, which a descendant may hold open for ever.
static bool wait_for_exit(Child *child, int *status) {
    child_allow_grace(&child->limits);
    for (int idle_rounds = 0; waitpid(child->pid, status, WNOHANG) == 0;) {
        if (child_is_overdue(&child->limits))
            return false;
        if (interrupt_is_pending()) {
            kill(-child->pid, SIGKILL);
            kill(child->pid, SIGKILL);
        }
        bool closed = child->pipes[OUTPUT].fd < 0 && child->pipes[ERRORS].fd < 0;
        exchange(child, closed && idle_rounds++ < 1000 ? 1 : EXIT_POLL_MS);
    }
    for (int rounds = 0; rounds < 64 && exchange(child, 0);)
        rounds++;
    return true;
}

static void end_child(Child *child, ChildResult *result) {
    int status = 0;
    if (!wait_for_exit(child, &status)) {
        // Not waited for: a process stuck in the driver cannot die until the driver lets it.
        kill(-child->pid, SIGKILL);
        kill(child->pid, SIGKILL);
        result->end = CHILD_TIMED_OUT;
    } else if (child->received[START_FAILURE].length == sizeof child->start_failure) {
        memcpy(&child->start_failure, child->received[START_FAILURE].bytes,
               sizeof child->start_failure);
    } else if (WIFSIGNALED(status)) {
        result->end = CHILD_CRASHED;
        result->reason = system_signal_name(child->received[OUTPUT].arena, WTERMSIG(status));
    } else {
        result->end = CHILD_EXITED;
        result->status = WEXITSTATUS(status);
    }
}

bool child_is_over(Child *child) {
    if (child->pid <= 0 || interrupt_is_pending())
        return true;
    for (int rounds = 0; rounds < 64 && exchange(child, 0);)
        rounds++;
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child->pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ended.si_pid || child_is_overdue(&child->limits);
}

const char *child_output(Child *child) {
    return buffer_text(&child->received[OUTPUT]);
}

void child_pause(void) {
    poll(NULL, 0, GROUP_POLL_MS);
}

int child_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : (int)sysconf(_SC_NPROCESSORS_ONLN);
}

ChildResult child_finish(Child *child) {
    ChildResult result = {0};
    if (child->pid > 0)
        end_child(child, &result);
    for (int which = 0; which < PIPE_COUNT; which++)
        close_pipe(child, which);
    if (result.end == CHILD_NOT_STARTED)
        result.reason = str_copy(child->received[OUTPUT].arena, strerror(child->start_failure));
    child_check_size(&child->limits, child->received[OUTPUT].length, &result);
    result.output = buffer_text(&child->received[OUTPUT]);
    result.errors = buffer_text(&child->received[ERRORS]);
    return result;
}
