/* Copies within one allocation, to every place around their source. */
#ifndef CLAFOUTIS_LIB_OVERLAP_H
#define CLAFOUTIS_LIB_OVERLAP_H

#include "utests/lib/tracked_command.h"

/* Labels for OCL_AXIS_NAMES. The places that are apart from the source, then those that are not. */
extern const char *const ocl_overlaps[2];
/* Both ends in one buffer, in one sub-buffer, or in two sub-buffers of one parent. */
enum { OCL_IN_BUFFER, OCL_IN_SUB_BUFFER, OCL_IN_SIBLINGS };
extern const char *const ocl_relations[3];

/* Moves the copy's target, which starts on its source, to each such place within `room`. A refused
 * copy must give CL_MEM_COPY_OVERLAP and change nothing. Each axis is a named check. */
void ocl_check_overlaps(bool refused, struct ocl_tracked_command copy, const size_t room[3]);
/* The same in new buffers, for a copy that has only its source's origin and pitches. */
void ocl_check_buffer_overlaps(int relation, bool refused, struct ocl_tracked_command copy,
                               const size_t room[3]);
#define ocl_check_overlaps(...) OCL_AT(ocl_check_overlaps(__VA_ARGS__))
#define ocl_check_buffer_overlaps(...) OCL_AT(ocl_check_buffer_overlaps(__VA_ARGS__))

#endif
