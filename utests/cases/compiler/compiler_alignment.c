/* A vector is aligned to its size in every address space. The host judges the addresses, since a
 * compiler would answer from what it assumes. */
#include "utests/lib/building.h"
#include "utests/lib/groups.h"

enum { ITEMS = 6, LAUNCHES = 32 };

static void assert_aligned(const cl_uint4 *const *out, int which, size_t alignment)
{
    for (int i = 0; i < LAUNCHES * ITEMS; i++) {
        const cl_uint *address = &out[i / ITEMS][i % ITEMS].s[which];
        if (*address % alignment)
            ocl_give_evidence(NULL, &(struct ocl_evidence){address, sizeof *address, .count = 1,
                                                           .ignored = ~(uint64_t)(alignment - 1)});
        OCL_ASSERT_EQUAL(*address % alignment, 0);
    }
}

static void compiler_alignment(void)
{
    const char *name = ocl_data();
    const size_t widest = ocl_has_int64() ? sizeof(cl_long16) : sizeof(cl_int16);
    const size_t area_sizes[] = {3, 2 * widest, 5, 2 * sizeof(cl_float3)};
    const cl_uint4 *out[LAUNCHES];

    ocl_kernel_among_others("compiler_alignment.cl", name,
                            ocl_has_int64() ? "-D WIDEST=long16" : "-D WIDEST=int16");
    /* Memory that the driver allocates may be aligned by luck, but not every time. */
    for (int launch = 0; launch < LAUNCHES; launch++) {
        ocl_kernel(name);
        buf[0] = ocl_output_buffer(ITEMS * sizeof(cl_uint4));
        OCL_ARGS(buf[0], (cl_uint){1});
        for (size_t i = 0; strcmp(name, "in_local_argument") == 0 && i < OCL_COUNT(area_sizes); i++)
            OCL_SET_ARG(2 + i, area_sizes[i], NULL);
        globals[0] = ITEMS;
        locals[0] = ocl_fit_group(3);
        OCL_NDRANGE(1);
        out[launch] = ocl_read(buf[0]);
    }

    /* Each work-item stores two addresses, and the sum of an element of each of its four arrays. */
    OCL_CHECK("contents")
        OCL_ASSERT_EACH_EQUAL_2D(i, ITEMS, launch, LAUNCHES, out[launch][i].s[2], 1u + 2 + 3 + 4);
    OCL_CHECK("widest_vector")
        assert_aligned(out, 0, widest);
    OCL_CHECK("float3")
        assert_aligned(out, 1, sizeof(cl_float3));
}

OCL_CASE(compiler_alignment, "The addresses of vectors in private, local and constant memory.")
{
    OCL_UTEST("private", .data = "in_private");
    OCL_UTEST("private_across_barrier", .data = "in_private_across_barrier");
    OCL_UTEST("local", .data = "in_local");
    OCL_UTEST("local_argument", .data = "in_local_argument");
    OCL_UTEST("constant", .data = "in_constant");
}

OCL_CLAUSE("OpenCL C, Alignment of Types")
