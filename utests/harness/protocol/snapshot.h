/* The file in memory where a worker leaves what must outlive it: where the case is, and on a crash
 * or a hang the registers and stacks of its threads. The supervisor unwinds those, so neither side
 * needs ptrace, and a damaged process has little to do. */
#ifndef CLAFOUTIS_PROTOCOL_SNAPSHOT_H
#define CLAFOUTIS_PROTOCOL_SNAPSHOT_H

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Asks a thread of a hung worker for its stack. Mesa's threads block nearly all other signals. */
#define SNAPSHOT_SIGNAL SIGSYS

enum {
    SNAPSHOT_MAX_THREADS = 1024,
    SNAPSHOT_STACK_BYTES = 128 << 10,
    SNAPSHOT_MAPS_BYTES = 8 << 20,
    /* The slot of the thread that crashed. Those of a hang follow it. */
    SNAPSHOT_CRASH_SLOT = 0,
    /* In place of a signal's number. */
    SNAPSHOT_EXIT = -1
};

/* At the start of the file, and mapped by both sides. */
struct snapshot_header {
    int pid; /* the worker's, once it can answer; a --wrap command may have forked it */
    int line;
    int is_in_line; /* otherwise that line is only the last one that the case passed */
    char file[256];
    char trying[1024];
    atomic_int crash_signal;
    atomic_int wants_threads, threads_begun, threads_done;
};

/* Registers are in the order of their DWARF numbers. */
#if defined __x86_64__
enum { SNAPSHOT_REGISTERS = 17, SNAPSHOT_STACK_POINTER = 7 };
#elif defined __aarch64__
enum { SNAPSHOT_REGISTERS = 32, SNAPSHOT_STACK_POINTER = 31 };
#else
enum { SNAPSHOT_REGISTERS = 1, SNAPSHOT_STACK_POINTER = 0 };
#endif

struct snapshot_thread {
    int id;
    int is_in_exit_handler; /* so its first frame is only what wrote this */
    int has_fault_address;
    uint64_t fault_address;
    uint64_t pc; /* 0 with all registers on a processor that is not listed above */
    uint64_t registers[SNAPSHOT_REGISTERS];
    uint64_t stack_start;
};

/* After the header come the text of /proc/self/maps, and the slots: a thread, then its stack. */
enum { SNAPSHOT_MAPS_OFFSET = 4096 };
static inline long snapshot_slot_offset(int slot)
{
    return SNAPSHOT_MAPS_OFFSET + SNAPSHOT_MAPS_BYTES +
           slot * (long)(sizeof(struct snapshot_thread) + SNAPSHOT_STACK_BYTES);
}

#endif
