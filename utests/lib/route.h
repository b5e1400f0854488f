/* A variant's route is how its tracked commands reach the driver: by their own calls, each through
 * a command buffer, or by the calls of a vendor's extension. Whatever sets the memory up or reads
 * it back is always sent directly.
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

enum { OCL_SVM_RECT_ROUTE, OCL_RECORDED_SVM_ROUTE, OCL_RECORDED_HOST_ROUTE, OCL_VENDOR_ROUTES };
extern const struct ocl_route {
    const char *name, *extension;
    __typeof__(ocl_enqueue) *enqueue;
    bool recorded;
} ocl_vendor_routes[OCL_VENDOR_ROUTES];
/* Declares a variant that takes one of those. Its name ends with the route's. */
#define OCL_VENDOR_UTEST(name, index)                                                              \
    OCL_AXIS_OF(vendor_route, ocl_vendor_routes + (index), 1)                                      \
    OCL_UTEST(name "_{vendor_route}", .covers = vendor_route->extension)

bool ocl_is_recorded(void);
/* Skips unless commands on that kind of memory can take the variant's route. */
void ocl_require_route(const struct ocl_memory_kind *kind);
/* That way of sending and waiting, on the variant's route. */
const struct ocl_way *ocl_routed(const struct ocl_way *way);

#endif
