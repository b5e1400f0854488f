/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_barrier_object.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(aligned_struct), {16}},
};

OCL_TWIN_CASE(compiler_barrier_object, twins, OCL_NARROWS_TO_1,
              "An aligned private struct that lives across a barrier.")

OCL_CLAUSE("OpenCL C, Synchronization Functions")
