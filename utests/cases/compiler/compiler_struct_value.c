/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_struct_value.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(passed_and_returned), {16}},
    {OCL_TWIN(swapped_in_array), {16}},
    {OCL_TWIN(through_local_memory), {16}},
    {OCL_TWIN(replaced_by_own_members), {16}},
    {OCL_TWIN(union_members), {16}, .require = ocl_require_int64},
    {OCL_TWIN(packed_members), {16}},
    {OCL_TWIN(union_in_condition), {64}, .require = ocl_require_fp64},
    {OCL_TWIN(passed_and_returned), {16}, .unoptimized = true},
};

OCL_TWIN_CASE(compiler_struct_value, twins, OCL_NARROWS_TO_32,
              "Structs and unions that are copied, passed and returned.")

OCL_CLAUSE("OpenCL C, The OpenCL C Programming Language")
