/* A variant's route is how its tracked commands reach the driver: by their own calls, or each
 * through a command buffer. Whatever sets the memory up or reads it back is always sent directly.
 *
 *     OCL_AXIS(kind, ocl_buffer_kinds) {
 *         OCL_UTEST("{kind}");
 *         OCL_RECORDED_UTEST("{kind}");
 *     }
 */
#ifndef CLAFOUTIS_LIB_ROUTE_H
#define CLAFOUTIS_LIB_ROUTE_H

#include "utests/lib/memory.h"

/* Declares a variant that goes through command buffers. Its name ends with "_recorded". */
#define OCL_RECORDED_UTEST(name)                                                                   \
    OCL_AXIS_NUMBERS(recorded, 1)                                                                  \
    OCL_UTEST(name "_recorded", .covers = "cl_khr_command_buffer")

bool ocl_is_recorded(void);
/* Skips unless commands on that kind of memory can take the variant's route. */
void ocl_require_route(const struct ocl_memory_kind *kind);
/* That way of sending and waiting, on the variant's route. */
const struct ocl_way *ocl_routed(const struct ocl_way *way);

#endif
