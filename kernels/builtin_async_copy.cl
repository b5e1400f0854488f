/* The kernel NAME copies `count` vectors of type V in both directions, with and without a stride.
 * PADDED is V, with 4 elements in place of 3. Each group has 4 parts of `room` vectors in `in` and
 * `out`, and 3 in `scratch`; each copy has a part to itself, and starts a little way into it. */
kernel void NAME(global const PADDED *in, global PADDED *out, local PADDED *scratch, uint room,
                 uint count, uint stride)
{
    in += 4 * room * get_group_id(0);
    out += 4 * room * get_group_id(0);
    for (uint i = get_local_id(0); i < 3 * room; i += get_local_size(0))
        scratch[i] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    global const V *far = (global const V *)in + 3 * room + 2;
    local const V *near = (local const V *)scratch + 2 * room + 2;
    local V *to_local = (local V *)scratch + 1;
    global V *to_global = (global V *)out + 2 * room + 1;
    const uint split = count / 3;
    event_t events[4];
    int started = 0;

#ifndef ONLY_strided
    prefetch((global const V *)in, (size_t)room);
    /* Two copies share the first event. */
    const event_t first = async_work_group_copy(to_local, far, split, 0);
    events[started++] = async_work_group_copy(to_local + split, far + split, count - split, first);
    events[started++] = async_work_group_copy(to_global, near, count, 0);
#endif
#ifndef ONLY_plain
    events[started++] = async_work_group_strided_copy(to_local + room, far, count, stride, 0);
    events[started++] = async_work_group_strided_copy(to_global + room, near, count, stride, 0);
#endif
    wait_group_events(started, events);

    for (uint i = get_local_id(0); i < 2 * room; i += get_local_size(0))
        out[i] = scratch[i];
}
