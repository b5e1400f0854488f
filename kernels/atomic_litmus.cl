/* Runs many instances of one litmus test. The host defines CASES, with the code of each role. */
#if IN_LOCAL
#define SPACE local
#define FLAGS CLK_LOCAL_MEM_FENCE
#else
#define SPACE global
#define FLAGS CLK_GLOBAL_MEM_FENCE
#endif

#define LOAD(object, order) atomic_load_explicit(object, memory_order_##order, SCOPE(ROLE))
#define STORE(object, value, order)                                                                \
    atomic_store_explicit(object, value, memory_order_##order, SCOPE(ROLE))
#define INCREMENT(object, order)                                                                   \
    atomic_fetch_add_explicit(object, 1u, memory_order_##order, SCOPE(ROLE))
#define FENCE(order) atomic_work_item_fence(FLAGS, memory_order_##order, SCOPE(ROLE))

void play(uint code, volatile SPACE atomic_uint *x, volatile SPACE atomic_uint *y,
          SPACE uint *plain, global uint *outcome)
{
#define a outcome[0]
#define b outcome[1]
#define c outcome[2]
#define d outcome[3]
#define data (*plain)
    switch (code) {
        CASES
    }
#undef data
}

kernel void atomic_litmus(global atomic_uint *x, global atomic_uint *y, global uint *data,
                          global atomic_uint *arrivals, global uint *outcomes, uint first_code,
                          uint roles, uint patience, uint instances)
{
#if IN_ONE_GROUP
    /* The roles lie far apart in the group, so that they may fall in different sub-groups. */
    const uint spacing = get_local_size(0) / 4, role = get_local_id(0) / spacing;
    const uint first = get_group_id(0) * INSTANCES_PER_GROUP;
    const bool plays = get_local_id(0) % spacing == 0 && role < roles;
#if IN_LOCAL
    local atomic_uint local_x[INSTANCES_PER_GROUP], local_y[INSTANCES_PER_GROUP];
    local uint local_data[INSTANCES_PER_GROUP];

    for (uint i = get_local_id(0); i < INSTANCES_PER_GROUP; i += get_local_size(0)) {
        atomic_init(&local_x[i], 0u);
        atomic_init(&local_y[i], 0u);
        local_data[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < INSTANCES_PER_GROUP; i++)
        if (plays)
            play(first_code + role, &local_x[i], &local_y[i], &local_data[i],
                 &outcomes[6 * (first + i)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < INSTANCES_PER_GROUP; i += get_local_size(0)) {
        enum { ROLE = 0 };
        STORE(&x[first + i], LOAD(&local_x[i], relaxed), relaxed);
        STORE(&y[first + i], LOAD(&local_y[i], relaxed), relaxed);
    }
#else
    for (uint i = first; i < first + INSTANCES_PER_GROUP; i++)
        if (plays)
            play(first_code + role, &x[i], &y[i], &data[i], &outcomes[6 * i]);
#endif
#else
    /* Each role is a group. They try to start each instance together, which makes weak outcomes
     * far likelier, but stop waiting for good when their patience has run out. */
    for (uint i = 0; i < instances; i++) {
        enum { ROLE = 0 };
        INCREMENT(&arrivals[i], relaxed);
        while (patience && LOAD(&arrivals[i], relaxed) < roles)
            patience--;
        play(first_code + get_group_id(0), &x[i], &y[i], &data[i], &outcomes[6 * i]);
    }
#endif
}
