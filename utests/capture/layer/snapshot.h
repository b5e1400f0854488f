/* One launch as a case: its arguments, and the memory that it can reach. */
#ifndef CLAFOUTIS_LAYER_SNAPSHOT_H
#define CLAFOUTIS_LAYER_SNAPSHOT_H

#include "objects.h"

/* The part of one buffer, image or allocation that the launch has. */
struct region {
    enum memory_kind kind;
    char name[32];
    cl_mem object;
    char *pointer;
    size_t offset, bytes;
    size_t pixels[3];
    char *description; /* the words of its line between the name and the file */
    char *contents[2]; /* before and after */
};
enum moment { BEFORE, AFTER };

struct snapshot {
    struct region *regions;
    size_t count;
    char *arguments; /* as lines of a case */
    struct allocation *allocations;
    size_t allocation_count;
    const char *why_not; /* it can be saved, or NULL */
};

struct snapshot snapshot_plan(cl_kernel launched, const struct kernel_record *record);
/* Once the contents from before are there: adds the allocations that they point into, and says
 * whether there were any. */
bool snapshot_follow_addresses(struct snapshot *snapshot);
void snapshot_free(struct snapshot *snapshot);

#endif
