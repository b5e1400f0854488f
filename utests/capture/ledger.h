/* What a capture has saved and left out, in memory that case_capture shares with every process of
 * the program, so that it outlives a crash. Any thread may call these. */
#ifndef CLAFOUTIS_CAPTURE_LEDGER_H
#define CLAFOUTIS_CAPTURE_LEDGER_H

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* It holds the ledger's path. */
#define LEDGER_VARIABLE "CLAFOUTIS_CAPTURE_LEDGER"

enum { MAX_CASES = 20000, MAX_OMISSIONS = 200, MAX_DEVICES = 16, NAME_BYTES = 128 };

/* What tells one launch from another. */
struct launch_identity {
    char name[NAME_BYTES]; /* the kernel's, as a case may have it */
    uint64_t kernel;       /* a hash of its program and its name */
    uint64_t whole;        /* and of its arguments, sizes and input */
    double work_items;
    size_t device; /* its place in the ledger */
};

struct ledger {
    /* Set before the program starts. */
    char folder[PATH_MAX];
    char kernels[4096]; /* a glob on each line; empty for all */
    size_t max_launches, max_per_kernel;
    uint64_t max_bytes;
    double start_time;

    pthread_mutex_t lock;
    atomic_size_t processes, launches, drafts;
    atomic_size_t held_back;             /* launches whose input has not come */
    atomic_ullong watching_microseconds; /* spent on launches past the limits */
    uint64_t bytes;
    char unwatched[NAME_BYTES]; /* the latest launch's kernel, if it left nothing on disk */
    size_t case_count, omission_count, device_count;
    struct ledger_case {
        struct launch_identity identity;
        size_t number;   /* among the cases of that name, from 1 */
        double launches; /* how many of the program's it stands for */
        bool is_unfinished;
    } cases[MAX_CASES];
    struct omission {
        char kernel[NAME_BYTES], reason[256];
        size_t count;
    } omissions[MAX_OMISSIONS];
    struct ledger_device {
        char origin[1024], index[32];
        char environment[1 << 18]; /* of the process that used it: texts end to end */
    } devices[MAX_DEVICES];
};

extern struct ledger *ledger;

/* Returns the path for ledger_open, to be freed. */
char *ledger_create(void);
bool ledger_open(const char *path);

bool ledger_wants(const char *kernel_name);
/* The place of the device, which `index` names as P:D. */
size_t ledger_add_device(const char *origin, const char *index);
/* Which limit stands against another case of that kernel, or NULL. */
const char *ledger_limit(const struct launch_identity *launch);
/* Counts the launch if an equal one is saved. */
bool ledger_count_repeat(const struct launch_identity *launch);
/* Gives the case its number, or 0 after counting it as a repeat or as left out. No limit applies to
 * one that is unfinished. */
size_t ledger_admit(const struct launch_identity *launch, uint64_t bytes, bool is_unfinished);
void ledger_omit(const struct launch_identity *launch, const char *reason);
/* With NULL, the latest launch is on disk. */
void ledger_note_unwatched(const char *name);

#endif
