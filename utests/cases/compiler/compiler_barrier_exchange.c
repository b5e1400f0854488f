/* Each kernel must give the same output on the device as on the host, in groups of its shape. */
#include "utests/lib/twin.h"

#include "../../../kernels/compiler_barrier_exchange.cl"

static const struct ocl_twin twins[] = {
    {OCL_TWIN(rotate_in_place), {32}},
    {OCL_TWIN(rotate_by_input), {7}},
    {OCL_TWIN(rotate_by_input), {1}},
    {OCL_TWIN(rotate_by_input), {256}},
    {OCL_TWIN(rotate_by_input), {3, 5, 2}},
    {OCL_TWIN(rotate_in_global_memory), {32}},
    {OCL_TWIN(mirror_in_place), {16}},
    {OCL_TWIN(strided_gather), {64}},
    {OCL_TWIN(transpose_in_place), {5, 5}},
    {OCL_TWIN(broadcast_twice), {48}},
    {OCL_TWIN(neighbour_overwrites), {64}},
    {OCL_TWIN(private_values_survive), {33}},
    {OCL_TWIN(private_values_survive), {4, 3, 2}},
    {OCL_TWIN(inside_function), {64}},
    {OCL_TWIN(histogram), {50}},
    {OCL_TWIN(own_element_changed), {64}},
    {OCL_TWIN(strided_bytes), {128}},
    {OCL_TWIN(private_values_survive), {33}, .unoptimized = true},
    {OCL_TWIN(inside_function), {64}, .unoptimized = true},
};

OCL_TWIN_CASE(compiler_barrier_exchange, twins, OCL_NARROWS_TO_32,
              "Work-items pass values to each other across barriers.")

OCL_CLAUSE("OpenCL C, Synchronization Functions")
