#include "utests/lib/route.h"

#include "utests/lib/command_buffer.h"
#include "utests/lib/pocl_commands.h"

const struct ocl_route ocl_vendor_routes[] = {
    [OCL_SVM_RECT_ROUTE] = {"by_pocl", OCL_POCL_SVM_RECT, ocl_enqueue_svm_rect, false},
    [OCL_RECORDED_SVM_ROUTE] = {"recorded_by_pocl", OCL_POCL_RECORDED_SVM,
                                ocl_enqueue_recorded_by_pocl, true},
    [OCL_RECORDED_HOST_ROUTE] = {"recorded_by_pocl", OCL_POCL_RECORDED_HOST,
                                 ocl_enqueue_recorded_by_pocl, true},
};

/* NULL for a variant whose commands go by their own calls. */
static const struct ocl_route *route(void)
{
    static const struct ocl_route recorded = {"recorded", OCL_COMMAND_BUFFER, ocl_enqueue_recorded,
                                              true};

    if (ocl_has_axis("vendor_route"))
        return ocl_axis_row("vendor_route");
    return ocl_has_axis("recorded") ? &recorded : NULL;
}

bool ocl_is_recorded(void)
{
    return route() && route()->recorded;
}

void ocl_require_route(const struct ocl_memory_kind *kind)
{
    if (ocl_is_recorded())
        ocl_require_command_buffers(kind->copy ? OCL_WITH_SVM_COMMANDS : 0);
    if (route())
        ocl_require_extension(route()->extension);
}

const struct ocl_way *ocl_routed(const struct ocl_way *way)
{
    if (!route())
        return way;

    struct ocl_way *routed = memcpy(ocl_alloc(sizeof *way), way, sizeof *way);
    routed->enqueue = route()->enqueue;
    return routed;
}
