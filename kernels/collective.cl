/* The host defines CALLS, TAKES_PART and SLOT_BYTES. Each call has a slot of that size for each
 * work-item's operands and for its result. */
#include "group_shape.cl"

#define SLOT(type, array, index) (*(global type *)(array + (index) * SLOT_BYTES))

#define CALL(number, operand, result, expression)                                                  \
    {                                                                                              \
        const uint index = number * VOLUME(get_global_size) + item, n = numbers[index];            \
        operand x = SLOT(operand, operands, 2 * index);                                            \
        operand y = SLOT(operand, operands, 2 * index + 1);                                        \
        SLOT(result, results, index) = expression;                                                 \
    }

/* A shuffle by way of memory, which only the barrier makes right. The second barrier keeps the next
 * exchange from overtaking this one. */
#define EXCHANGE(memory, barrier)                                                                  \
    (PUT_##memory(TEAM * MAX_SIZE + LANE, x), barrier, y = GET_##memory(TEAM * MAX_SIZE + n),      \
     barrier, y)
#define GET_LOCAL(at) in_local[at]
#define PUT_LOCAL(at, value) GET_LOCAL(at) = value
#define GET_GLOBAL(at) in_global[(at) * VOLUME(get_num_groups) + GROUP]
#define PUT_GLOBAL(at, value) GET_GLOBAL(at) = value
#define GET_BOTH(at) (GET_LOCAL(at) ^ GET_GLOBAL(at))
#define PUT_BOTH(at, value) (PUT_LOCAL(at, value & 0xffff), PUT_GLOBAL(at, value & ~0xffff))
#define GET_IMAGE(at) read_imagei(image, (int2)(at, GROUP)).x
#define PUT_IMAGE(at, value) write_imagei(image, (int2)(at, GROUP), (int4)(value))

/* The local id of lane n. */
#define N_X (n % get_local_size(0))
#define N_Y (n / get_local_size(0) % get_local_size(1))
#define N_Z (n / get_local_size(0) / get_local_size(1))

SUB_GROUP_ATTRIBUTE
kernel void collective(global uint *places, global const uint *active, global uchar *operands,
                       global const uint *numbers, global uchar *results, global int *in_global,
                       local int *in_local
#ifdef WITH_IMAGE
                       ,
                       read_write image2d_t image
#endif
)
{
    const uint item = ITEM;

    REPORT_PLACE(places);
    if (TAKES_PART) {
        CALLS
    }
}
