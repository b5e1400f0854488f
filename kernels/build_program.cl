/* The host defines GROUP_SIZE, SALT, and STAGES as a sequence of the two macros below. */
uint scramble(uint x, uint stage)
{
    return (x ^ x >> (stage % 13 + 3)) * (2 * stage + 0x9e3779b1) + stage;
}

#define BRANCH(stage)                                                                              \
    for (uint turns = x >> 30; turns > 0; turns--)                                                 \
        x = scramble(x, stage);                                                                    \
    x = x & 16 ? scramble(x, stage + 1) : x / (stage + 3) + ~x;

/* Stages take turns with two arrays, so one barrier each is enough. */
#define EXCHANGE(stage)                                                                            \
    shared[stage % 2][item] = x;                                                                   \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    x = scramble(x, stage) + shared[stage % 2][(item + stage + 1) % GROUP_SIZE];

kernel void build_program(global uint *out)
{
    local uint shared[2][GROUP_SIZE];
    const uint item = get_local_id(0);
    uint x = scramble(get_global_id(0) + SALT, 0);

    STAGES
    out[get_global_id(0)] = x;
}
