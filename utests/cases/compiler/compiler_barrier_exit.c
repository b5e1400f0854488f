/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_barrier_exit.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(complete_switch), {16}},
    {OCL_TWIN(three_exits), {4, 3}},
    {OCL_TWIN(barrier_on_some_trips), {16}},
};

OCL_TWIN_CASE(compiler_barrier_exit, twins, OCL_NARROWS_TO_1,
              "Loops with barriers and several ways out.")

OCL_CLAUSE("OpenCL C, Synchronization Functions")
