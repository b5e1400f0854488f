/* The configurations of clUpdateMutableCommandsKHR, which are a tree of pointers, as a flat list.
 */
#ifndef CLAFOUTIS_RECORDER_UPDATES_H
#define CLAFOUTIS_RECORDER_UPDATES_H

#include "calls.h"

enum { MAX_UPDATE_BYTES = 256, MAX_UPDATE_ENTRIES = 256 };

/* Each configuration is one part, and is followed by one for each of its arguments, SVM arguments
 * and pieces of execution information, and by three for its offset and its global and local sizes.
 */
struct update_part {
    uint64_t index;         /* of an argument, or the name of the information */
    uint64_t size, pointer; /* as the caller gave them */
    uint64_t length;        /* of what is kept in `value` */
    union {
        struct ocl_mutable_dispatch_config config;
        char value[MAX_UPDATE_BYTES];
    };
};

/* Of argument `index`. To be freed. */
struct bytes updates_flatten(const struct call *call, int index);
/* False past the end. */
bool updates_part(struct bytes parts, size_t index, struct update_part *part);
/* How many parts follow for a list with that many entries. */
size_t updates_entry_count(const void *list, cl_uint count);

#endif
