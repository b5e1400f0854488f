#include "recorder.h"

#include "board.h"
#include "tracing.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { NAMED_KERNELS = 64 };

static struct board *board;
static struct watcher watcher;
static atomic_bool is_on;

/* The latest kernels, so that a launch can be shown by name without asking the driver. */
static struct {
    uint64_t handle;
    char name[64];
} kernels[NAMED_KERNELS];
static size_t kernels_made;
static pthread_mutex_t kernels_lock = PTHREAD_MUTEX_INITIALIZER;

void recorder_start(const char *board_path, const char *trace_path, block_finder *find_block)
{
    if (trace_path)
        tracing_start(trace_path, find_block);
    if (board_path && !board)
        board = board_open(board_path);
    recorder_pause(false);
}

void recorder_watch(struct watcher watching)
{
    watcher = watching;
    recorder_pause(false);
}

void recorder_pause(bool paused)
{
    is_on = (board && !paused) || tracing_is_on() || watcher.enter;
}

bool recorder_is_on(void)
{
    return atomic_load_explicit(&is_on, memory_order_relaxed);
}

static struct bytes kernel_name(uint64_t handle)
{
    for (size_t age = 1; age <= NAMED_KERNELS && age <= kernels_made; age++) {
        const size_t at = (kernels_made - age) % NAMED_KERNELS;
        if (kernels[at].handle == handle)
            return (struct bytes){kernels[at].name, strlen(kernels[at].name)};
    }
    return (struct bytes){0};
}

static void name_kernel(uint64_t handle, const char *name)
{
    pthread_mutex_lock(&kernels_lock);
    const size_t at = kernels_made++ % NAMED_KERNELS;
    kernels[at].handle = handle;
    snprintf(kernels[at].name, sizeof kernels[at].name, "%.63s", name);
    pthread_mutex_unlock(&kernels_lock);
}

static int post(struct call call)
{
    const int kernel = call_find(&call, KIND_KERNEL);
    if (kernel < 0)
        return board_post(board, &call);
    pthread_mutex_lock(&kernels_lock);
    call.data[kernel] = kernel_name(call.words[kernel]);
    const int place = board_post(board, &call);
    pthread_mutex_unlock(&kernels_lock);
    return place;
}

void recorder_enter(struct recording *recording)
{
    recording->place = board ? post(recording->call) : -1;
    recording->is_traced = tracing_is_on();
    if (recording->is_traced)
        recording->number = tracing_enter(&recording->call);
    if (watcher.enter)
        watcher.enter(&recording->call);
}

/* A new kernel may get the handle of one that is gone, so even those without a name are noted. */
static void note_new_kernels(const struct call *call, uint64_t result)
{
    const char *name = pointer_of(call->words[1]);
    if (functions[call->function].result == KIND_KERNEL && result)
        name_kernel(result, call->function == CALL_clCreateKernel && name ? name : "");
    if (call->function == CALL_clCreateKernelsInProgram) {
        pthread_mutex_lock(&kernels_lock);
        kernels_made = 0;
        pthread_mutex_unlock(&kernels_lock);
    }
}

void recorder_leave(struct recording *recording, uint64_t result)
{
    if (recording->place >= 0)
        board_remove(board, recording->place);
    if (recording->is_traced)
        tracing_leave(&recording->call, recording->number, result);
    note_new_kernels(&recording->call, result);
    if (watcher.leave)
        watcher.leave(&recording->call, result, tracing_status(&recording->call, result));
}
