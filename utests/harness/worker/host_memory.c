#include "host_memory.h"

#include "calls.h"
#include "files.h"
#include "text.h"
#include "utests/api/check.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    GUARD_BYTES = 128,
    GUARD_VALUE = 0xa5,
    PAGE_BYTES = 4096,
    HUGE_PAGE_BYTES = 2 << 20,
    LARGE_BYTES = 64 << 20
};

/* `memory` is NULL for a plain allocation, which has no guards. */
struct block {
    void *allocation;
    unsigned char *memory;
    size_t bytes;
    uint64_t serial;
};

struct deferred {
    void (*release)(void *);
    void *argument;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct block *blocks;
static size_t block_count, kept_count;
static struct deferred *deferred;
static size_t deferred_count;

static void add_block(struct block block)
{
    static uint64_t last_serial;
    pthread_mutex_lock(&lock);
    block.serial = ++last_serial;
    APPEND(blocks, block_count, block);
    pthread_mutex_unlock(&lock);
}

/* The number after `label` in a file of the kernel's, or `otherwise`. */
static double read_number(const char *path, const char *label, double otherwise)
{
    char *text = file_read(path, 1 << 20, NULL), *end = NULL;
    const char *found = text ? strstr(text, label) : NULL;
    const double number = found ? strtod(found + strlen(label), &end) : 0;
    const bool present = found && end != found + strlen(label);
    free(text);
    return present ? number : otherwise;
}

double ocl_host_memory_available(void)
{
    /* A container's limit; what it holds of files can be dropped. */
    const double allowed = read_number("/sys/fs/cgroup/memory.max", "", INFINITY) -
                           read_number("/sys/fs/cgroup/memory.stat", "anon ", 0);
    return fmin(allowed, 1024 * read_number("/proc/meminfo", "MemAvailable:", INFINITY));
}

void *ocl_alloc(size_t bytes)
{
    if (bytes > PTRDIFF_MAX)
        ocl_fail("no host can give %zu bytes: a size is wrong", bytes);
    const size_t lead = bytes < PAGE_BYTES ? GUARD_BYTES : PAGE_BYTES;
    const bool huge = bytes >= HUGE_PAGE_BYTES;
    /* Linux grants more than it has, and kills the process when it is used. */
    const bool fits = bytes < LARGE_BYTES || (double)bytes < ocl_host_memory_available();
    void *allocation = NULL;
    if (!fits ||
        posix_memalign(&allocation, huge ? HUGE_PAGE_BYTES : lead, lead + bytes + GUARD_BYTES))
        ocl_skip_for_machine("needs %.3g GB more of host memory than is free", (double)bytes / 1e9);
    /* Page faults are most of a large case's set-up. */
    if (huge)
        madvise(allocation, lead + bytes, MADV_HUGEPAGE);

    unsigned char *memory = (unsigned char *)allocation + lead;
    memset(memory - GUARD_BYTES, GUARD_VALUE, GUARD_BYTES);
    memset(memory + bytes, GUARD_VALUE, GUARD_BYTES);
    add_block((struct block){.allocation = allocation, .memory = memory, .bytes = bytes});
    return memory;
}

void *ocl_alloc_zeroed(size_t bytes)
{
    return memset(ocl_alloc(bytes), 0, bytes);
}

static bool guard_is_intact(const unsigned char *guard)
{
    return guard[0] == GUARD_VALUE && memcmp(guard, guard + 1, GUARD_BYTES - 1) == 0;
}

static void check_guards(struct block block)
{
    if (block.memory && !guard_is_intact(block.memory - GUARD_BYTES))
        ocl_fail("heap corruption: a write before the start of a %zu-byte host block", block.bytes);
    if (block.memory && !guard_is_intact(block.memory + block.bytes))
        ocl_fail("heap corruption: a write past the end of a %zu-byte host block", block.bytes);
}

static void free_block(struct block block)
{
    check_guards(block);
    free(block.allocation);
}

void host_memory_check_guards(void)
{
    struct block damaged = {0};
    pthread_mutex_lock(&lock);
    for (size_t i = kept_count; i < block_count; i++)
        if (blocks[i].memory && !(guard_is_intact(blocks[i].memory - GUARD_BYTES) &&
                                  guard_is_intact(blocks[i].memory + blocks[i].bytes)))
            damaged = blocks[i];
    pthread_mutex_unlock(&lock);
    check_guards(damaged);
}

/* One past the index of the block that holds `memory`, or 0. Needs the lock. */
static size_t find_block(const void *memory)
{
    size_t at = block_count;
    while (at && (!blocks[at - 1].memory ||
                  (uintptr_t)memory - (uintptr_t)blocks[at - 1].memory > blocks[at - 1].bytes))
        at--;
    return at;
}

uint64_t host_memory_block(const void *memory, struct bytes *block)
{
    pthread_mutex_lock(&lock);
    const size_t at = find_block(memory);
    const struct block found = at ? blocks[at - 1] : (struct block){0};
    pthread_mutex_unlock(&lock);
    *block = (struct bytes){found.memory, found.bytes};
    return found.serial;
}

uint64_t host_memory_serial(const void *memory)
{
    return host_memory_block(memory, &(struct bytes){0});
}

void ocl_free(void *memory)
{
    struct block block = {0};
    pthread_mutex_lock(&lock);
    const size_t at = find_block(memory);
    if (at > kept_count) {
        block = blocks[at - 1];
        blocks[at - 1] = blocks[--block_count];
    }
    pthread_mutex_unlock(&lock);
    if (block.memory != memory)
        ocl_fail("ocl_free was given memory that is not from ocl_alloc");
    free_block(block);
}

void host_memory_free_all(void)
{
    while (block_count > kept_count)
        free_block(blocks[--block_count]);
}

void host_memory_keep_all(void)
{
    kept_count = block_count;
}

void ocl_defer(void (*release)(void *), void *argument)
{
    pthread_mutex_lock(&lock);
    APPEND(deferred, deferred_count, (struct deferred){release, argument});
    pthread_mutex_unlock(&lock);
}

void host_memory_run_deferred(void)
{
    while (deferred_count) {
        const struct deferred call = deferred[--deferred_count];
        call.release(call.argument);
    }
}

void host_memory_probe_heap(void)
{
    void *volatile probes[48];
    for (size_t i = 0; i < COUNT(probes); i++)
        probes[i] = malloc(16 + 16 * i * i);
    for (size_t i = 0; i < COUNT(probes); i++)
        free(probes[i]);
}

char *ocl_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    add_block((struct block){.allocation = text});
    return text;
}

void ocl_append(struct ocl_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *tail = text_vformat(format, arguments);
    va_end(arguments);
    const size_t length = text->length + strlen(tail);
    if (length >= text->capacity) {
        /* The outgrown copy stays valid for whoever still points at it. */
        text->capacity = 2 * length + 1;
        char *larger = allocate(text->capacity, 1);
        add_block((struct block){.allocation = larger});
        text->chars = text->length ? memcpy(larger, text->chars, text->length) : larger;
    }
    memcpy(text->chars + text->length, tail, length - text->length + 1);
    text->length = length;
    free(tail);
}
