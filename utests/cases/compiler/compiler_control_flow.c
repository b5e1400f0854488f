#include "twin.h"

#include "../../../kernels/compiler_control_flow.cl"

static const struct twin twins[] = {
    {TWIN(nested_branches), {64}},
    {TWIN(short_circuit), {64}},
    {TWIN(break_and_continue), {64}},
    {TWIN(switch_in_loop), {64}},
    {TWIN(switch_on_long), {64}},
    {TWIN(switch_of_constants), {64}},
    {TWIN(gotos), {64}},
    {TWIN(return_from_loops), {64}},
    {TWIN(rotating_variables), {64}},
    {TWIN(counter_after_loop), {64}},
    {TWIN(wrapping_counters), {64}},
    {TWIN(counting_down_past_zero), {64}},
    {TWIN(value_from_last_trip), {45}},
    {TWIN(summed_series), {64}},
    {TWIN(guarded_load), {64}},
    {TWIN(switch_in_loop), {64}, .unoptimized = true},
};

static void compiler_control_flow(void)
{
    twin_check("compiler_control_flow.cl");
}

OCL_CASE(compiler_control_flow, "Branches and loops in which work-items go different ways.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
