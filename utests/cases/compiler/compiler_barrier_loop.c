/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_barrier_loop.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(reduction), {256}},
    {OCL_TWIN(reduction), {2}},
    {OCL_TWIN(prefix_sum), {45}},
    {OCL_TWIN(bitonic_sort), {64}},
    {OCL_TWIN(trips_by_group), {40}},
    {OCL_TWIN(trips_by_group), {3, 2, 3}},
    {OCL_TWIN(counter_by_item), {40}},
    {OCL_TWIN(break_between_barriers), {40}},
    {OCL_TWIN(untaken_break), {8}},
    {OCL_TWIN(some_items_continue), {40}},
    {OCL_TWIN(whole_group_continues), {4}},
    {OCL_TWIN(return_in_last_trip), {8}},
    {OCL_TWIN(private_load_under_guard), {16}},
    {OCL_TWIN(return_from_nest), {40}},
    {OCL_TWIN(until_all_agree), {40}},
    {OCL_TWIN(uneven_inner_loop), {40}},
    {OCL_TWIN(even_loop_under_guard), {40}},
    {OCL_TWIN(guarded_array_loops), {64}},
    {OCL_TWIN(break_between_barriers), {40}, .unoptimized = true},
    {OCL_TWIN(uneven_inner_loop), {40}, .unoptimized = true},
};

OCL_TWIN_CASE(compiler_barrier_loop, twins, OCL_NARROWS_TO_32,
              "Barriers in loops, and loops between barriers.")

OCL_CLAUSE("OpenCL C, Synchronization Functions")
