/* Copies within one allocation, to every place around their source. */
#ifndef CLAFOUTIS_LIB_OVERLAP_H
#define CLAFOUTIS_LIB_OVERLAP_H

#include "utests/lib/tracked_command.h"

/* The places that are apart from the source, or those that share a byte with it. */
extern const struct ocl_overlap {
    const char *name;
    bool refused;
} ocl_overlaps[2];

/* Both ends in one buffer, in one sub-buffer, or in two sub-buffers of one parent. */
extern const struct ocl_relation {
    const char *name;
    int kind;
    bool siblings;
} ocl_relations[3];

/* Moves the copy's target, which starts on its source, to each such place within `room`. A refused
 * copy must give CL_MEM_COPY_OVERLAP and change nothing. Each axis is a named check. */
void ocl_check_overlaps(const struct ocl_overlap *outcome, struct ocl_tracked_command copy,
                        const size_t room[3]);
/* The same in new buffers, for a copy that has only its source's origin and pitches. */
void ocl_check_buffer_overlaps(const struct ocl_relation *relation,
                               const struct ocl_overlap *outcome, struct ocl_tracked_command copy,
                               const size_t room[3]);
#define ocl_check_overlaps(...) OCL_AT(ocl_check_overlaps(__VA_ARGS__))
#define ocl_check_buffer_overlaps(...) OCL_AT(ocl_check_buffer_overlaps(__VA_ARGS__))

#endif
