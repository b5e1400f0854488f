/* Each work-item applies one atomic function, PREFIX and a name, to the cell of T given to it. */
#ifdef cl_khr_global_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#endif
#ifdef cl_khr_global_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#endif
#ifdef cl_khr_local_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#endif
#ifdef cl_khr_local_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define ATOMIC(name) JOIN(PREFIX, name)

/* In the host's order. Floats have only the first, and the last five may need an extension. */
T apply(uint operation, volatile SPACE T *cell, T operand, T expected)
{
    switch (operation) {
#if OPERATIONS > 1
    case 1:
        return ATOMIC(_add)(cell, operand);
    case 2:
        return ATOMIC(_sub)(cell, operand);
    case 3:
        return ATOMIC(_inc)(cell);
    case 4:
        return ATOMIC(_dec)(cell);
    case 5:
        return ATOMIC(_cmpxchg)(cell, expected, operand);
#endif
#if OPERATIONS > 6
    case 6:
        return ATOMIC(_min)(cell, operand);
    case 7:
        return ATOMIC(_max)(cell, operand);
    case 8:
        return ATOMIC(_and)(cell, operand);
    case 9:
        return ATOMIC(_or)(cell, operand);
    case 10:
        return ATOMIC(_xor)(cell, operand);
#endif
    default:
        return ATOMIC(_xchg)(cell, operand);
    }
}

kernel void builtin_atomic(global T *cells, global const uint *targets, global const T *operands,
                           global const T *expected, global T *returned, uint operation)
{
    const size_t i = get_global_id(0);

#ifdef IN_local
    local T shared[GROUP];

    shared[get_local_id(0)] = cells[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    returned[i] = apply(operation, &shared[targets[i] % GROUP], operands[i], expected[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[i] = shared[get_local_id(0)];
#else
    returned[i] = apply(operation, &cells[targets[i]], operands[i], expected[i]);
#endif
}
