/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_control_flow.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(nested_branches), {64}},
    {OCL_TWIN(short_circuit), {64}},
    {OCL_TWIN(break_and_continue), {64}},
    {OCL_TWIN(switch_in_loop), {64}},
    {OCL_TWIN(switch_on_long), {64}, .require = ocl_require_int64},
    {OCL_TWIN(switch_of_constants), {64}},
    {OCL_TWIN(switch_of_128_cases), {64}},
    {OCL_TWIN(gotos), {64}},
    {OCL_TWIN(return_from_loops), {64}},
    {OCL_TWIN(rotating_variables), {64}},
    {OCL_TWIN(counter_after_loop), {64}},
    {OCL_TWIN(wrapping_counters), {64}, .require = ocl_require_int64},
    {OCL_TWIN(counting_down_past_zero), {64}},
    {OCL_TWIN(value_from_last_trip), {45}},
    {OCL_TWIN(summed_series), {64}},
    {OCL_TWIN(guarded_load), {64}},
    {OCL_TWIN(even_loop_in_uneven_loop), {64}},
    {OCL_TWIN(endless_beyond_group), {3}},
    {OCL_TWIN(switch_in_loop), {64}, .unoptimized = true},
};

OCL_TWIN_CASE(compiler_control_flow, twins, OCL_NARROWS_TO_1,
              "Branches and loops in which work-items go different ways.")

OCL_CLAUSE("OpenCL C, The OpenCL C Programming Language")
