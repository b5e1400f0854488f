/* Each kernel makes `trips` steps in all, in a way that no formula can replace. */
static uint step_from(uint state)
{
    return (state ^ (state >> 15)) * 1664525 + 1;
}

kernel void single(global uint2 *out, uint trips)
{
    uint state = get_global_id(0), last = 0;
    for (uint i = 0; i < trips; i++) {
        state = step_from(state);
        last = i;
    }
    out[get_global_id(0)] = (uint2)(last, state);
}

/* No one loop is long. */
kernel void nested(global uint2 *out, uint trips)
{
    uint state = get_global_id(0), steps = 0;
    for (uint i = 0; i < 200; i++)
        for (uint j = 0; j < trips / 200; j++, steps++)
            state = step_from(state);
    out[get_global_id(0)] = (uint2)(steps - 1, state);
}

kernel void with_barrier(global uint2 *out, uint trips)
{
    uint state = get_global_id(0);
    for (uint i = 0; i < trips; i++) {
        state = step_from(state);
        out[get_global_id(0)] = (uint2)(i, state);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
