/* Named variables of each shape live across a barrier, so a compiler that keeps one copy for each
 * work-item has to describe those copies to the debugger. */
struct mixed {
    uchar small;
    uint4 wide;
    ushort last;
};

kernel void compiler_debug(global uint *out, global const uint *in, local uint *shared)
{
    const uint l = get_local_id(0), own = in[get_global_id(0)];
    volatile struct mixed record = {l, (uint4)own, 7};
    volatile uint array[3] = {own, 2 * own, 3 * own};

    shared[l] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = shared[0] + array[l % 3] + record.small + record.wide.w * record.last;
}
