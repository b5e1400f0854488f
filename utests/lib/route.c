#include "utests/lib/route.h"

#include "utests/lib/command_buffer.h"

bool ocl_is_recorded(void)
{
    return ocl_has_axis("recorded");
}

void ocl_require_route(const struct ocl_memory_kind *kind)
{
    if (ocl_is_recorded())
        ocl_require_command_buffers(kind->copy ? OCL_WITH_SVM_COMMANDS : 0);
}

const struct ocl_way *ocl_routed(const struct ocl_way *way)
{
    if (!ocl_is_recorded())
        return way;

    struct ocl_way *routed = memcpy(ocl_alloc(sizeof *way), way, sizeof *way);
    routed->enqueue = ocl_enqueue_recorded;
    return routed;
}
