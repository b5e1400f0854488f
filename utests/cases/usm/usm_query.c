/* Every query of clGetMemAllocInfoINTEL, for every kind of pointer. */
#include "utests/lib/pointers.h"
#include "utests/lib/query.h"

enum { SIZE = 5003 };

struct answers {
    cl_uint type;
    void *base;
    size_t size;
    cl_device_id device;
    cl_bitfield flags;
};

static void check_answers(const char *name, void *pointer, struct answers expected)
{
    const struct ocl_queried of = OCL_OF(USM, pointer);

    OCL_CHECK("%s", name) {
        OCL_CHECK_ANSWER(of, CL_MEM_ALLOC_TYPE_INTEL, cl_uint, expected.type);
        OCL_CHECK_ANSWER(of, CL_MEM_ALLOC_BASE_PTR_INTEL, void *, expected.base);
        OCL_CHECK_ANSWER(of, CL_MEM_ALLOC_SIZE_INTEL, size_t, expected.size);
        OCL_CHECK_ANSWER(of, CL_MEM_ALLOC_DEVICE_INTEL, cl_device_id, expected.device);
        OCL_CHECK_ANSWER(of, CL_MEM_ALLOC_FLAGS_INTEL, cl_bitfield, expected.flags);
    }
}

static void check_allocation(const struct ocl_memory_kind *kind, cl_bitfield flags)
{
    const cl_properties properties[] = {CL_MEM_ALLOC_FLAGS_INTEL, flags, 0};
    uint8_t *base, *neighbour;

    OCL_CALL2(ocl_allocate_usm, neighbour, kind, NULL, 1, 0);
    OCL_CALL2(ocl_allocate_usm, base, kind, flags ? properties : NULL, SIZE, 0);
    OCL_CALL2(ocl_allocate_usm, neighbour, kind, NULL, 1, 0);
    OCL_ASSERT(neighbour < base || neighbour >= base + SIZE);

    const struct answers expected = {kind->usm_type, base, SIZE,
                                     kind->usm_type == CL_MEM_TYPE_HOST_INTEL ? NULL : device,
                                     flags};
    check_answers("start", base, expected);
    check_answers("inside", base + 1001, expected);
    check_answers("last_byte", base + SIZE - 1, expected);
}

static void usm_query(void)
{
    check_allocation(ocl_axis_row("kind"), ocl_axis_value("flags"));
}

static void shared_without_device(void)
{
    void *base;

    ocl_require_kind(&ocl_svm_kinds[OCL_SHARED_USM]);
    OCL_CALL2(OCL_EXT(clSharedMemAllocINTEL), base, ctx, NULL, NULL, SIZE, 0);
    check_answers("start", ocl_own_usm(base),
                  (struct answers){CL_MEM_TYPE_SHARED_INTEL, base, .size = SIZE});
}

enum { NULL_POINTER, HOST_MEMORY, SVM };
static const char *const strangers[] = {"null", "host_memory", "svm"};

static void not_usm(void)
{
    const int stranger = ocl_axis_value("stranger");

    ocl_require_extension("cl_intel_unified_shared_memory");

    uint8_t *pointer = stranger == SVM
                           ? ocl_whole_of(ocl_track_buffer(ocl_svm_kinds, SIZE))->host.start
                       : stranger == HOST_MEMORY ? ocl_alloc(SIZE)
                                                 : NULL;
    check_answers("start", pointer, (struct answers){.type = CL_MEM_TYPE_UNKNOWN_INTEL});
    if (pointer)
        check_answers("inside", pointer + 1001,
                      (struct answers){.type = CL_MEM_TYPE_UNKNOWN_INTEL});
}

#define CHECK_CAPABILITIES(kind)                                                                   \
    OCL_CHECK(#kind)                                                                               \
    ocl_answer_of_size(OCL_OF(DEVICE, device), CL_DEVICE_##kind##_MEM_CAPABILITIES_INTEL,          \
                       sizeof(cl_bitfield))

/* A device answers even for the kinds that it lacks. */
static void capabilities(void)
{
    ocl_require_extension("cl_intel_unified_shared_memory");
    CHECK_CAPABILITIES(HOST);
    CHECK_CAPABILITIES(DEVICE);
    CHECK_CAPABILITIES(SINGLE_DEVICE_SHARED);
    CHECK_CAPABILITIES(CROSS_DEVICE_SHARED);
    CHECK_CAPABILITIES(SHARED_SYSTEM);
}

OCL_CASE(usm_query, "Asks what pointers into each kind of USM, and other pointers, point to.")
{
    OCL_AXIS_OF(kind, &ocl_svm_kinds[OCL_HOST_USM], OCL_USM_KINDS)
        OCL_AXIS_NUMBERS(flags, 0, CL_MEM_ALLOC_WRITE_COMBINED_INTEL)
            OCL_UTEST(flags ? "{kind}_write_combined" : "{kind}");
    OCL_UTEST("usm_shared_without_device", .run = shared_without_device);
    OCL_AXIS_NAMES(stranger, strangers)
        OCL_UTEST("{stranger}", .run = not_usm);
    OCL_UTEST("capabilities", .run = capabilities);
}

OCL_CLAUSE("cl_intel_unified_shared_memory, Unified Shared Memory Queries")
OCL_COVERS("cl_intel_unified_shared_memory")
