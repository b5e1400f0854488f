/* Each work-item calls one atomic function on one object. The host defines the atomic type A, its
 * value T, and CALLS, which has a `case` for each call. */
union cell {
    A atomic;
    T plain;
};

bool have_equal_bits(T a, T b)
{
    union {
        T value;
        uchar bytes[sizeof(T)];
    } first = {a}, second = {b};
    bool equal = true;

    for (uint i = 0; i < sizeof(T); i++)
        equal &= first.bytes[i] == second.bytes[i];
    return equal;
}

#define RETURNS(call) old[i] = call
#define COMPARE_strong(place, call)                                                                \
    *place = expected[i];                                                                          \
    succeeded[i] = call;                                                                           \
    old[i] = *place
/* A weak comparison may fail for no reason, so it is tried until it has one. */
#define COMPARE_weak(place, call)                                                                  \
    for (int tries = 0; tries < 100000; tries++) {                                                 \
        COMPARE_strong(place, call);                                                               \
        if (succeeded[i] || !have_equal_bits(old[i], expected[i]))                                 \
            break;                                                                                 \
    }

/* What the host asks of a work-item. `target` is the index of its object. */
struct task {
    uint call, target, in_local, by_sub_group;
};

kernel void atomic_calls(global union cell *cells, global struct task *tasks,
                         global const T *operands, global const T *expected, global T *old,
                         global uint *succeeded)
{
    local union cell shared[GROUP];
    local T shared_expected[GROUP];
    const size_t i = get_global_id(0), place = get_local_id(0), first = i - place;
    const bool in_local = tasks[i].in_local;

#if HAS_SUB_GROUPS
    if (tasks[i].by_sub_group)
        tasks[i].target = first + get_sub_group_id();
#endif
    if (in_local)
        shared[place].plain = cells[i].plain;
    barrier(CLK_LOCAL_MEM_FENCE);

    const T operand = operands[i];
    T own_expected;
    private T *const private_expected = &own_expected;
    local T *const local_expected = &shared_expected[place];
    global T *const global_expected = &old[i];
    volatile global A *const global_object = &cells[tasks[i].target].atomic;
    volatile local A *const local_object = &shared[in_local ? tasks[i].target - first : 0].atomic;
#if HAS_GENERIC
    volatile A *const generic_object =
        in_local ? (volatile A *)local_object : (volatile A *)global_object;
#endif
    switch (tasks[i].call) {
        CALLS
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    if (in_local)
        cells[i].plain = shared[place].plain;
}
