/* `first` and `second` may be one buffer, so no load or store may pass another. */
kernel void aliased(global uint *first, global const uint *second, uint count)
{
    for (uint i = 1; i < count; i++)
        first[i] += second[i - 1] + second[0];
    first[0] = 5;
    first[0] += second[0];
}

constant uint built_in[4] = {10, 20, 30, 40};

/* Eight constant objects, which every device must allow, chosen among at run time. */
kernel void constants(global uint *out, constant uint *a, constant uint *b, constant uint *c,
                      constant uint *d, constant uint *e, constant uint *f, constant uint *g)
{
    constant uint *tables[8] = {a, b, c, d, e, f, g, built_in};
    const size_t id = get_global_id(0);
    out[id] = tables[id % 8][id / 8];
}

kernel void reverse_constant(global uint *out, constant uint *in)
{
    out[get_global_id(0)] = in[get_global_size(0) - 1 - get_global_id(0)] + in[0];
}

/* The driver places the arguments beside the kernel's own array. */
kernel void local_areas(global uint *out, local uchar *bytes, local uint4 *vectors,
                        local ushort *halves)
{
    local uint own[5];
    const uint l = get_local_id(0), other = get_local_size(0) - 1 - l, id = get_global_id(0);
    bytes[l] = id;
    vectors[l] = (uint4)(1, 2, 3, 4) * id;
    halves[l] = 100 * id;
    own[l] = 1000 * id;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = bytes[other] + vectors[other].x + vectors[other].w + halves[other] + own[other];
}
