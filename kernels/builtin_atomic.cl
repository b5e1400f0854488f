/* Each work-item applies one atomic function to the cell of T given to it. The host writes CASES,
 * with a call for each operation. */
T apply(uint operation, volatile SPACE T *cell, T operand, T expected)
{
    switch (operation) {
        CASES
    }
    return 0;
}

kernel void builtin_atomic(global T *cells, global const uint *targets, global const T *operands,
                           global const T *expected, global T *returned, uint operation)
{
    const size_t i = get_global_id(0);

#ifdef IN_local
    local T shared[GROUP];

    shared[get_local_id(0)] = cells[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    returned[i] = apply(operation, &shared[targets[i] % get_local_size(0)], operands[i], expected[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[i] = shared[get_local_id(0)];
#else
    returned[i] = apply(operation, &cells[targets[i]], operands[i], expected[i]);
#endif
}
