kernel void selftest_squares(global uint *squares)
{
    const uint i = get_global_id(0);
    squares[i] = i * i;
}

kernel void selftest_long_chain(global uint *last, uint steps)
{
    uint value = 1;
    for (uint i = 0; i < steps; i++)
        value += value * value | 5;
    *last = value;
}
