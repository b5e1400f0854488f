#include "twin.h"

#include "../../../kernels/compiler_barrier_guard.cl"

static const struct twin twins[] = {
    {TWIN(untaken_return), {8}},
    {TWIN(untaken_return_in_one_item), {4}},
    {TWIN(untaken_return_first), {40}},
    {TWIN(return_after_last_barrier), {40}},
    {TWIN(whole_group_returns), {40}},
    {TWIN(in_one_branch), {40}},
    {TWIN(in_one_branch), {5, 3}},
    {TWIN(at_end_of_branch), {15}},
    {TWIN(in_both_branches), {40}},
    {TWIN(in_switch), {40}},
    {TWIN(under_item_condition), {40}},
    {TWIN(same_guard_on_both_sides), {64}},
    {TWIN(constant_chosen_by_guard), {16}},
    {TWIN(guard_on_each_dimension), {4, 3, 2}},
    {TWIN(in_both_branches), {40}, .unoptimized = true},
};

static void compiler_barrier_guard(void)
{
    twin_check("compiler_barrier_guard.cl");
}

OCL_CASE(compiler_barrier_guard, "Conditions and early returns around barriers.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
