/* A sub-buffer's parent has room for each of these spans. */
#include "utests/lib/command_buffer.h"
#include "utests/lib/command_rules.h"
#include "utests/lib/route.h"

enum { SIZE = 100 };

static void check_refused(const struct ocl_memory_kind *kind, size_t offset, size_t size)
{
    const struct ocl_memory *buffer = ocl_track_buffer(kind, SIZE);
    struct ocl_command *command = ocl_command_on(ocl_axis_row("use"), buffer, 0, offset, size);
    OCL_CHECK("%s-%zu_at_%zu", kind->name, size, offset) {
        OCL_ASSERT_ERROR(ocl_routed(ocl_way(0))->enqueue(command, queue, OCL_NO_EVENTS),
                         CL_INVALID_VALUE, "Buffer Objects, the command's errors");
        OCL_CHECK("unchanged")
            ocl_assert_memory(buffer);
    }
}

static void buffer_bounds(void)
{
    ocl_require_route(ocl_buffer_kinds);
    for (int i = 0; i < OCL_BUFFER_KINDS; i++) {
        check_refused(&ocl_buffer_kinds[i], 0, SIZE + 1);
        check_refused(&ocl_buffer_kinds[i], SIZE - 1, 2);
        check_refused(&ocl_buffer_kinds[i], SIZE, 1);
    }
}

OCL_CASE(buffer_bounds, "A span that ends one byte past a buffer or sub-buffer is refused.")
{
    OCL_AXIS(use, ocl_buffer_uses) {
        OCL_UTEST("{use}");
        if (ocl_can_be_recorded(use->type))
            OCL_RECORDED_UTEST("{use}");
    }
}

OCL_CLAUSE("Buffer Objects")
