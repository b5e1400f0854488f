#include "twin.h"

#include "../../../kernels/compiler_barrier_loop.cl"

static const struct twin twins[] = {
    {TWIN(reduction), {256}},
    {TWIN(reduction), {2}},
    {TWIN(prefix_sum), {45}},
    {TWIN(bitonic_sort), {64}},
    {TWIN(trips_by_group), {40}},
    {TWIN(trips_by_group), {3, 2, 3}},
    {TWIN(counter_by_item), {40}},
    {TWIN(break_between_barriers), {40}},
    {TWIN(untaken_break), {8}},
    {TWIN(some_items_continue), {40}},
    {TWIN(whole_group_continues), {4}},
    {TWIN(return_in_last_trip), {8}},
    {TWIN(private_load_under_guard), {16}},
    {TWIN(return_from_nest), {40}},
    {TWIN(until_all_agree), {40}},
    {TWIN(uneven_inner_loop), {40}},
    {TWIN(even_loop_under_guard), {40}},
    {TWIN(break_between_barriers), {40}, .unoptimized = true},
    {TWIN(uneven_inner_loop), {40}, .unoptimized = true},
};

static void compiler_barrier_loop(void)
{
    twin_check("compiler_barrier_loop.cl");
}

OCL_CASE(compiler_barrier_loop, "Barriers in loops, and loops between barriers.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
