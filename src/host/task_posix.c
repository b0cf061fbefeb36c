#include "host/task.h"

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>

struct Task {
    void (*work)(void *);
    void *argument;
    pthread_t thread;
    bool is_running;
};

static void *run(void *argument) {
    Task *task = argument;
    task->work(task->argument);
    return NULL;
}

// Each change to the memory map stops every thread, so the heaps grow in large steps and stay.
static void settle_heaps(void) {
#ifdef M_TOP_PAD
    mallopt(M_TOP_PAD, 4 << 20);
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

// A thread's stack and heap reserve over 70 MB of addresses, which `ulimit -v` counts.
static bool has_room_for_threads(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur >= (rlim_t)2 << 30;
}

Task *task_start(Arena *arena, void (*work)(void *), void *argument) {
    Task *task = NEW(arena, Task);
    *task = (Task){work, argument};
    if (has_room_for_threads()) {
        settle_heaps();
        task->is_running = pthread_create(&task->thread, NULL, run, task) == 0;
    }
    if (!task->is_running)
        run(task);
    return task;
}

void task_wait(Task *task) {
    if (task->is_running)
        pthread_join(task->thread, NULL);
}
