// Work on another thread. Nothing that it changes may be touched until it has been waited for:
// arenas, catalogues and compiled patterns are not for sharing.
#pragma once

#include "base/arena.h"

typedef struct Task Task;

// Where the system has no room for a thread, the work is done before this returns.
Task *task_start(Arena *arena, void (*work)(void *), void *argument);
void task_wait(Task *task);
