kernel void svm_atomics(volatile global atomic_uint *counter, global uint *tickets, uint rounds)
{
    for (uint i = 0; i < rounds; i++)
        tickets[get_global_id(0) * rounds + i] = atomic_fetch_add_explicit(
            counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);
}
