/* The host defines ADD as one of these, T as the type of a counter's value, A as the counter's own,
 * SPACE as its address space, and SCOPE. */
#define LEGACY(counter, x) atomic_add(counter, x)
#define RELAXED(counter, x) atomic_fetch_add_explicit(counter, x, memory_order_relaxed, SCOPE)
#define SEQ_CST(counter, x) atomic_fetch_add_explicit(counter, x, memory_order_seq_cst, SCOPE)
/* How floats are added without an extension. The counter holds their bits. */
#define FLOAT_LOOP(counter, x)                                                                     \
    for (uint old = atomic_or(counter, 0), tried = ~old; old != tried;) {                          \
        tried = old;                                                                               \
        old = atomic_cmpxchg(counter, tried, as_uint(as_float(tried) + (x)));                      \
    }

/* `sharers` neighbouring work-items of a group, a power of two, add to the counter of the first of
 * them. It is an argument, so that the compiler cannot merge their additions. */
kernel void codegen_c11_atomics(global T *totals, uint sharers)
{
    const uint item = get_local_id(0);
#if IS_LOCAL
    local T values[LARGEST_GROUP];
    const cl_mem_fence_flags fence = CLK_LOCAL_MEM_FENCE;
#else
    global T *values = totals + get_group_id(0) * get_local_size(0);
    const cl_mem_fence_flags fence = CLK_GLOBAL_MEM_FENCE;
#endif
    volatile SPACE A *counter = (volatile SPACE A *)&values[item & -sharers];

    values[item] = 0;
    barrier(fence);
    for (uint k = 0; k < ADDITIONS; k++)
        ADD(counter, (T)(item + k));
#if IS_LOCAL
    barrier(fence);
    totals[get_global_id(0)] = values[item];
#endif
}
