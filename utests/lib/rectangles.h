/* The boxes at which the rectangle commands of buffers are tried. */
#ifndef CLAFOUTIS_LIB_RECTANGLES_H
#define CLAFOUTIS_LIB_RECTANGLES_H

#include "utests/lib/tracked_command.h"

/* Runs ocl_send_tracked between the two kinds of memory, as named checks, for boxes from one byte
 * to several MB with origins and pitches on both sides. `tight` memory ends with the box's last
 * byte.
 */
void ocl_check_rectangles(cl_command_type type, const struct ocl_memory_kind *from,
                          const struct ocl_memory_kind *to, bool tight);
#define ocl_check_rectangles(...) OCL_AT(ocl_check_rectangles(__VA_ARGS__))

#endif
