#include "twin.h"

#include "../../../kernels/compiler_barrier_exchange.cl"

static const struct twin twins[] = {
    {TWIN(rotate_in_place), {32}},
    {TWIN(rotate_by_input), {7}},
    {TWIN(rotate_by_input), {1}},
    {TWIN(rotate_by_input), {256}},
    {TWIN(rotate_by_input), {3, 5, 2}},
    {TWIN(rotate_in_global_memory), {32}},
    {TWIN(mirror_in_place), {16}},
    {TWIN(strided_gather), {64}},
    {TWIN(transpose_in_place), {5, 5}},
    {TWIN(broadcast_twice), {48}},
    {TWIN(neighbour_overwrites), {64}},
    {TWIN(private_values_survive), {33}},
    {TWIN(private_values_survive), {4, 3, 2}},
    {TWIN(inside_function), {64}},
    {TWIN(histogram), {50}},
    {TWIN(private_values_survive), {33}, .unoptimized = true},
    {TWIN(inside_function), {64}, .unoptimized = true},
};

static void compiler_barrier_exchange(void)
{
    twin_check("compiler_barrier_exchange.cl");
}

OCL_CASE(compiler_barrier_exchange, "Work-items pass values to each other across barriers.")
{
    twin_declare(twins, OCL_COUNT(twins));
}
