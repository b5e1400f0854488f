kernel void two_areas(global uint *out, local volatile uint *first, local volatile uint *second,
                      uint words)
{
    first[0] = 1;
    first[words - 1] = 20;
    second[0] = 300;
    second[words - 1] = 4000;
    *out = first[0] + first[words - 1] + second[0] + second[words - 1];
}

kernel void table_ends(global uint *out, constant uint *table, uint words)
{
    *out = table[0] ^ table[words - 1];
}
