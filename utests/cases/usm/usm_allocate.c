/* Alignments, refused requests, and both ways to free, for each kind of USM. */
#include "utests/lib/pointers.h"
#include "utests/lib/queueing.h"
#include "utests/lib/variant_list.h"

#define CLAUSE "cl_intel_unified_shared_memory, Allocating and Freeing Unified Shared Memory"
#define FLAGS(flags) ((const cl_properties[]){CL_MEM_ALLOC_FLAGS_INTEL, flags, 0})

enum { SIZE = 24 };

static void usm_allocate(void)
{
    ocl_require_kind(ocl_axis_row("kind"));
    /* 0 asks for the alignment of the largest type. */
    for (cl_uint asked = 0; asked <= ocl_largest_type(); asked = ocl_max(2 * asked, 1))
        OCL_CHECK("alignment_%u", asked)
            for (int i = 0; i < 8; i++) {
                void *memory;

                OCL_CALL2(ocl_allocate_usm, memory, ocl_axis_row("kind"), NULL, SIZE, asked);
                OCL_ASSERT(memory && (uintptr_t)memory % (asked ? asked : ocl_largest_type()) == 0);
            }
}

static void check_refused(const char *name, const cl_properties *properties, size_t size,
                          cl_uint alignment, cl_int error)
{
    OCL_CHECK("%s", name) {
        cl_int status = CL_SUCCESS;
        void *memory = ocl_allocate_usm(ocl_axis_row("kind"), properties, size, alignment, &status);

        OCL_ASSERT_ERROR(status, error, CLAUSE);
        OCL_ASSERT(!memory);
    }
}

static void refusals(void)
{
    const struct ocl_memory_kind *kind = ocl_axis_row("kind");
    const cl_bitfield on_device = CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL,
                      on_host = CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;
    const cl_properties twice[] = {CL_MEM_ALLOC_FLAGS_INTEL, 0, CL_MEM_ALLOC_FLAGS_INTEL, 0, 0};

    ocl_require_kind(kind);
    check_refused("size_0", NULL, 0, 0, CL_INVALID_BUFFER_SIZE);
    check_refused("too_large", NULL, ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1, 0,
                  CL_INVALID_BUFFER_SIZE);
    check_refused("alignment_24", NULL, SIZE, 24, CL_INVALID_VALUE);
    check_refused("unknown_property", (cl_properties[]){OCL_UNKNOWN_NAME, 1, 0}, SIZE, 0,
                  CL_INVALID_PROPERTY);
    check_refused("unknown_flag", FLAGS(1 << 20), SIZE, 0, CL_INVALID_PROPERTY);
    check_refused("property_twice", twice, SIZE, 0, CL_INVALID_PROPERTY);
    check_refused(
        "placement",
        FLAGS(kind->usm_type == CL_MEM_TYPE_SHARED_INTEL ? on_device | on_host : on_device), SIZE,
        0, CL_INVALID_PROPERTY);
}

static void *unowned(void)
{
    void *memory;

    OCL_CALL2(ocl_allocate_usm, memory, ocl_axis_row("kind"), NULL, SIZE, 0);
    ocl_disown(memory);
    return memory;
}

static void freeing(void)
{
    const struct ocl_memory *kept = ocl_track_buffer(ocl_axis_row("kind"), SIZE);

    OCL_CHECK("at_once") {
        OCL_CALL(OCL_EXT(clMemFreeINTEL), ctx, unowned());
        ocl_assert_memory(kept);
    }
    OCL_CHECK("blocking") {
        void *freed = unowned();
        cl_event gate = ocl_new_gate(ctx), *done = ocl_event();

        OCL_CALL(OCL_EXT(clEnqueueMemcpyINTEL), queue, CL_FALSE, freed, kept->host.start, SIZE, 1,
                 &gate, done);
        OCL_FLUSH();
        const double earliest = ocl_set_gate_later(gate, CL_COMPLETE);
        OCL_CALL(OCL_EXT(clMemBlockingFreeINTEL), ctx, freed);
        ocl_assert_waited(earliest, "the blocking free");
        OCL_WAIT_FOR(*done);
    }
    OCL_CHECK("inner_pointer")
        OCL_ASSERT_ERROR(OCL_EXT(clMemFreeINTEL)(ctx, kept->host.start), CL_INVALID_VALUE, CLAUSE);
}

OCL_CASE(usm_allocate, "Allocates each kind of USM at each alignment, and frees it in each way.")
{
    OCL_AXIS_OF(kind, &ocl_svm_kinds[OCL_HOST_USM], OCL_USM_KINDS) {
        OCL_UTEST("{kind}_aligned");
        OCL_UTEST("{kind}_refused", .run = refusals);
        OCL_UTEST("{kind}_freed", .run = freeing);
    }
}

OCL_CLAUSE(CLAUSE)
OCL_COVERS("cl_intel_unified_shared_memory")
