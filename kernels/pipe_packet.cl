/* Moves packets of type P between a buffer and a pipe. places[n] is packet n's index in its
 * reservation, or negative if a function failed. */
typedef struct {
    int number;
    short parts[3];
    uchar bytes[2];
} small_struct;

typedef struct {
    uint words[256];
} largest_struct;

/* One work-item takes all the packets, in order. */
#define IN_ORDER(verb)                                                                             \
    for (int n = 0; n < PACKETS; n++)                                                              \
    places[n] = verb##_pipe(ends, &packets[n]) == 0 ? 0 : -1

#define PLAIN(verb)                                                                                \
    const size_t n = get_global_id(0);                                                             \
    places[n] = verb##_pipe(ends, &packets[n]) == 0 ? 0 : -1

#define MOVE(verb, id, index, n)                                                                   \
    places[n] = is_valid_reserve_id(id) && verb##_pipe(ends, id, index, &packets[n]) == 0          \
                    ? (int)(index)                                                                 \
                    : -1

/* Every third work-item reserves three packets, and moves them last first. */
#define RESERVED(verb)                                                                             \
    if (get_global_id(0) % 3)                                                                      \
        return;                                                                                    \
    const reserve_id_t id = reserve_##verb##_pipe(ends, 3);                                        \
    for (int index = 2; index >= 0; index--)                                                       \
        MOVE(verb, id, index, get_global_id(0) + index);                                           \
    if (is_valid_reserve_id(id))                                                                   \
    commit_##verb##_pipe(ends, id)

#define TOGETHER(verb, group, size, index, n)                                                      \
    const reserve_id_t id = group##_reserve_##verb##_pipe(ends, size);                             \
    MOVE(verb, id, index, n);                                                                      \
    if (is_valid_reserve_id(id))                                                                   \
    group##_commit_##verb##_pipe(ends, id)

#define WORK_GROUP(verb)                                                                           \
    TOGETHER(verb, work_group, get_local_size(0), get_local_id(0), get_global_id(0))

/* A sub-group's work-items need not have neighbouring ids, so it claims a run of the buffer. */
#define SUB_GROUP(verb)                                                                            \
    const uint index = get_sub_group_local_id();                                                   \
    const uint first = sub_group_broadcast(index ? 0 : atomic_add(claimed, get_sub_group_size()), 0); \
    TOGETHER(verb, sub_group, get_sub_group_size(), index, first + index)

#define KERNEL(verb, way, CODE)                                                                    \
    kernel void verb##_##way(verb##_only pipe P ends, global P *packets, global int *places,       \
                             global uint *claimed)                                                 \
    {                                                                                              \
        CODE(verb);                                                                                \
    }
#define KERNELS(way, CODE) KERNEL(read, way, CODE) KERNEL(write, way, CODE)

KERNELS(in_order, IN_ORDER)
#if BY_SUB_GROUP
KERNELS(sub_group, SUB_GROUP)
#else
KERNELS(plain, PLAIN)
KERNELS(reserved, RESERVED)
KERNELS(work_group, WORK_GROUP)
#endif
