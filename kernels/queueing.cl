/* The work that cases put on their queues. */

kernel void copy_words(global const uint *from, global uint *to)
{
    to[get_global_id(0)] = from[get_global_id(0)];
}

/* The result depends on every launch, and on their order. */
kernel void advance(global uint *state, uint term)
{
    state[get_global_id(0)] = state[get_global_id(0)] * 31 + term;
}

kernel void churn(global uint *state, uint rounds)
{
    uint value = state[get_global_id(0)];
    for (uint round = 0; round < rounds; round++)
        value = (value ^ value >> 15) * 2654435761u + round;
    state[get_global_id(0)] = value;
}
