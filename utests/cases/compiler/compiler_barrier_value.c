/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

/* As in OpenCL C, the functions take the type of their arguments. */
#include <tgmath.h>

#include "../../../kernels/compiler_barrier_value.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(float_butterflies), {64}},
    {OCL_TWIN(double_butterflies), {64}, .require = ocl_require_fp64},
    {OCL_TWIN(each_operation), {64}},
    {OCL_TWIN(negation), {64}},
    {OCL_TWIN(recurrence), {45}},
    {OCL_TWIN(negation_stored_later), {64}},
};

OCL_TWIN_CASE(compiler_barrier_value, twins, OCL_NARROWS_TO_1,
              "Floating-point values that live across barriers.")

OCL_CLAUSE("OpenCL C, Synchronization Functions")
