/* Each work-item changes one object many times, and adds up the changes that it believes it made.
 * The host defines the atomic type A, its value T, and CASES, which set `old` and `now`. */
#define RELAXED memory_order_relaxed, memory_scope_device
#define CALL(function, operand) atomic_##function##_explicit(object, operand, RELAXED)
#define COMPARE(strength)                                                                          \
    old = atomic_load_explicit(object, RELAXED);                                                   \
    now = old + 1;                                                                                 \
    if (!atomic_compare_exchange_##strength##_explicit(object, &old, now, memory_order_relaxed,    \
                                                       RELAXED))                                   \
    now = old
#define EXTREME(key, beyond)                                                                       \
    now = atomic_load_explicit(object, RELAXED) + (T)(beyond);                                     \
    old = CALL(fetch_##key, now);                                                                  \
    now = key(old, now)
#define BIT ((T)1 << (turn & 7))
#define BITWISE(key, operator, operand)                                                            \
    old = CALL(fetch_##key, operand);                                                              \
    now = old operator(operand)
/* A work-item that finds the lock taken goes on, so none waits for another. */
#define ADD_UNDER_LOCK                                                                             \
    if (!atomic_flag_test_and_set_explicit(lock, memory_order_acquire, memory_scope_device)) {     \
        old = atomic_load_explicit(object, RELAXED);                                               \
        atomic_store_explicit(object, now = old + 1, RELAXED);                                     \
        atomic_flag_clear_explicit(lock, memory_order_release, memory_scope_device);               \
    }

kernel void atomic_contention(volatile global A *object, volatile global atomic_flag *lock,
                              global int *changes, uint step, uint steps, T start)
{
    int change = 0;

    for (uint turn = get_global_id(0); turn < get_global_id(0) + steps; turn++) {
        T old = 0, now = 0;
        switch (step) {
            CASES
        }
        change += now < old ? -(int)(old - now) : (int)(now - old);
    }
    changes[get_global_id(0)] = change;
}
