/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_barrier_guard.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(untaken_return), {8}},
    {OCL_TWIN(untaken_return_in_one_item), {4}},
    {OCL_TWIN(untaken_return_first), {40}},
    {OCL_TWIN(return_after_last_barrier), {40}},
    {OCL_TWIN(whole_group_returns), {40}},
    {OCL_TWIN(in_one_branch), {40}},
    {OCL_TWIN(in_one_branch), {5, 3}},
    {OCL_TWIN(at_end_of_branch), {15}},
    {OCL_TWIN(in_both_branches), {40}},
    {OCL_TWIN(in_switch), {40}},
    {OCL_TWIN(under_item_condition), {40}},
    {OCL_TWIN(same_guard_on_both_sides), {64}},
    {OCL_TWIN(constant_chosen_by_guard), {16}},
    {OCL_TWIN(guard_on_each_dimension), {4, 3, 2}},
    {OCL_TWIN(in_case_that_falls_through), {64}},
    {OCL_TWIN(opposite_item_guard), {7}},
    {OCL_TWIN(return_after_barrier_in_branch), {32}},
    {OCL_TWIN(counted_after_branch), {1, 6}},
    {OCL_TWIN(in_last_case), {2}},
    {OCL_TWIN(in_both_branches), {40}, .unoptimized = true},
};

OCL_TWIN_CASE(compiler_barrier_guard, twins, OCL_NARROWS_TO_32,
              "Conditions and early returns around barriers.")

OCL_CLAUSE("OpenCL C, Synchronization Functions")
