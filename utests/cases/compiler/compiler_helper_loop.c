/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#define HELPER static
#define get_num_groups(dimension) OCL_TWIN_GROUPS
#define popcount __builtin_popcountll
#define atomic_inc(target) atomic_add(target, 1)
#include "../../../kernels/compiler_helper_loop.cl"

/* A compiler for CPUs puts no loop of its own around a group of one. */
static const struct ocl_twin twins[] = {
    {OCL_TWIN(until_equal), {16}},
    {OCL_TWIN(until_equal), {1}},
    {OCL_TWIN(until_small), {16}},
    {OCL_TWIN(until_small), {1}},
    {OCL_TWIN(untaken_endless_case), {16}},
    {OCL_TWIN(work_item_function), {16}, .unoptimized = true},
};

OCL_TWIN_CASE(compiler_helper_loop, twins, OCL_NARROWS_TO_1,
              "Helper functions on private arrays, called until the data ends a loop.")

OCL_CLAUSE("OpenCL C, Address Space Qualifiers")
