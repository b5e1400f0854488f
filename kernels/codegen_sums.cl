/* A group of GROUP_SIZE work-items handles a block, of PER_ITEM elements for each of them. */
#define BLOCK (GROUP_SIZE * PER_ITEM)

/* Stores the sum of in[first] to in[end - 1]. */
void sum_range(global const uint *in, ulong first, ulong end, global uint *out, local uint *tree)
{
    const uint item = get_local_id(0);
    uint sum = 0;

    for (ulong i = first + item; i < end; i += GROUP_SIZE)
        sum += in[i];
    tree[item] = sum;
    for (uint active = GROUP_SIZE / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < active)
            tree[item] += tree[item + active];
    }
    if (item == 0)
        *out = tree[0];
}

kernel void sum_blocks(global const uint *in, global uint *out, ulong count)
{
    local uint tree[GROUP_SIZE];
    const ulong first = get_group_id(0) * BLOCK;

    sum_range(in, first, min(first + BLOCK, count), out + get_group_id(0), tree);
}

kernel void sum_all(global const uint *in, global uint *out, ulong count)
{
    local uint tree[GROUP_SIZE];

    sum_range(in, 0, count, out, tree);
}

/* Each work-item has the run from `first` to `end`. The levels take turns with the two halves of
 * `levels`, so one barrier each is enough. */
void scan_runs(global const uint *in, global uint *out, ulong first, ulong end, uint offset,
               local uint *levels)
{
    const uint item = get_local_id(0);
    uint own = 0, side = 0;

    for (ulong i = first; i < end; i++)
        own += in[i];
    uint sum = own;
    for (uint distance = 1; distance < GROUP_SIZE; distance *= 2) {
        levels[side + item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item >= distance)
            sum += levels[side + item - distance];
        side = GROUP_SIZE - side;
    }
    sum += offset - own;
    for (ulong i = first; i < end; i++) {
        out[i] = sum;
        sum += in[i];
    }
}

kernel void scan_all(global const uint *in, global uint *out, ulong count)
{
    local uint levels[2 * GROUP_SIZE];
    const ulong run = (count + GROUP_SIZE - 1) / GROUP_SIZE, first = get_local_id(0) * run;

    scan_runs(in, out, first, min(first + run, count), 0, levels);
}

kernel void scan_blocks(global const uint *in, global uint *out, ulong count,
                        global const uint *offsets)
{
    local uint levels[2 * GROUP_SIZE];
    const ulong first = get_global_id(0) * PER_ITEM;

    scan_runs(in, out, first, min(first + PER_ITEM, count), offsets[get_group_id(0)], levels);
}
