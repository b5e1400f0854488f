/* The errors of the commands, queries and arguments of USM. */
#include "utests/lib/pointers.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

#define SECTION(title) ocl_errors_of_clause("cl_intel_unified_shared_memory, " title)

static const struct ocl_memory *new_shared(void)
{
    return ocl_whole_of(ocl_track_buffer(&ocl_svm_kinds[OCL_SHARED_USM], OCL_STATE_BYTES));
}

static uint8_t *usm(void)
{
    return new_shared()->host.start;
}

static cl_int fill(void *start, const void *pattern, size_t width, size_t size)
{
    return OCL_EXT(clEnqueueMemFillINTEL)(queue, start, pattern, width, size, OCL_NO_EVENTS);
}

static cl_int copy(void *to, const void *from)
{
    return OCL_EXT(clEnqueueMemcpyINTEL)(queue, CL_TRUE, to, from, 8, OCL_NO_EVENTS);
}

static cl_int copy_within(uint8_t *memory, size_t to, size_t from)
{
    return copy(memory + to, memory + from);
}

static cl_int set_argument(bool with_kernel, cl_uint index)
{
    const void *pointer = usm();

    return OCL_EXT(clSetKernelArgMemPointerINTEL)(
        with_kernel ? ocl_new_sequence(NULL)->kernel : NULL, index, pointer);
}

/* The extension defines no advice, so a driver may refuse any. Advice never changes contents. */
static void advice(void)
{
    const struct ocl_memory *memory = new_shared();
    cl_event *done = ocl_event();
    const cl_int status = OCL_EXT(clEnqueueMemAdviseINTEL)(queue, memory->host.start,
                                                           memory->size[0], 0, 0, NULL, done);

    ocl_assert_memory(memory);
    if (status != CL_INVALID_VALUE) {
        OCL_ASSERT_ERROR(status, CL_SUCCESS, "Unified Shared Memory Hints");
        OCL_CHECK_ANSWER(OCL_OF(EVENT, *done), CL_EVENT_COMMAND_TYPE, cl_command_type,
                         CL_COMMAND_MEMADVISE_INTEL);
    }
}

static void usm_errors(void)
{
    SECTION("Allocating and Freeing Unified Shared Memory");
    OCL_NOT_CREATED("host_no_context", CL_INVALID_CONTEXT, OCL_EXT(clHostMemAllocINTEL), NULL, NULL,
                    8, 0);
    OCL_NOT_CREATED("device_no_device", CL_INVALID_DEVICE, OCL_EXT(clDeviceMemAllocINTEL), ctx,
                    NULL, NULL, 8, 0);
    OCL_REFUSED("free_null", CL_SUCCESS, OCL_EXT(clMemFreeINTEL), ctx, NULL);
    OCL_REFUSED("blocking_free_null", CL_SUCCESS, OCL_EXT(clMemBlockingFreeINTEL), ctx, NULL);
    OCL_REFUSED("free_host_memory", CL_INVALID_VALUE, OCL_EXT(clMemFreeINTEL), ctx, ocl_scratch());
    OCL_REFUSED("free_no_context", CL_INVALID_CONTEXT, OCL_EXT(clMemFreeINTEL), NULL, usm());
    SECTION("Unified Shared Memory Queries");
    OCL_REFUSED("query_unknown", CL_INVALID_VALUE, ocl_query, OCL_OF(USM, usm()), OCL_UNKNOWN_NAME,
                64, ocl_scratch(), NULL);
    OCL_REFUSED("query_short", CL_INVALID_VALUE, ocl_query, OCL_OF(USM, usm()),
                CL_MEM_ALLOC_TYPE_INTEL, 3, ocl_scratch(), NULL);
    SECTION("Using Unified Shared Memory with Kernels");
    OCL_REFUSED("argument_no_kernel", CL_INVALID_KERNEL, set_argument, false, 0);
    OCL_REFUSED("argument_index", CL_INVALID_ARG_INDEX, set_argument, true, 2);
    SECTION("Filling and Copying Unified Shared Memory");
    OCL_REFUSED("fill_null", CL_INVALID_VALUE, fill, NULL, ocl_scratch(), 4, 8);
    OCL_REFUSED("fill_misaligned", CL_INVALID_VALUE, fill, usm() + 2, ocl_scratch(), 4, 8);
    OCL_REFUSED("fill_no_pattern", CL_INVALID_VALUE, fill, usm(), NULL, 4, 8);
    OCL_REFUSED("fill_pattern_of_3", CL_INVALID_VALUE, fill, usm(), ocl_scratch(), 3, 12);
    OCL_REFUSED("fill_pattern_of_256", CL_INVALID_VALUE, fill, usm(), ocl_scratch(), 256, 256);
    OCL_REFUSED("fill_part_of_a_pattern", CL_INVALID_VALUE, fill, usm(), ocl_scratch(), 4, 10);
    OCL_REFUSED("copy_to_null", CL_INVALID_VALUE, copy, NULL, usm());
    OCL_REFUSED("copy_from_null", CL_INVALID_VALUE, copy, usm(), NULL);
    OCL_REFUSED("copy_overlaps_up", CL_MEM_COPY_OVERLAP, copy_within, usm(), 7, 0);
    OCL_REFUSED("copy_overlaps_down", CL_MEM_COPY_OVERLAP, copy_within, usm(), 0, 7);
    OCL_REFUSED("copy_adjacent", CL_SUCCESS, copy_within, usm(), 8, 0);
    SECTION("Unified Shared Memory Hints");
    OCL_REFUSED("migrate_unknown_flag", CL_INVALID_VALUE, OCL_EXT(clEnqueueMigrateMemINTEL), queue,
                usm(), 8, 1 << 20, OCL_NO_EVENTS);
    OCL_VARIANT("advice", advice());
}

OCL_LIST_CASE(usm_errors,
              "The calls of USM refuse wrong arguments, and take the nearest right ones.")

OCL_CLAUSE("cl_intel_unified_shared_memory")
OCL_COVERS("cl_intel_unified_shared_memory")
