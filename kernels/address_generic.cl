/* Each work-item has four words in each of global, local and private memory, and the host chooses
 * which of them `chosen` points to. Word k of space s holds 10000 * (s + 1) + 4 * item + k. */
#include "named_results.h"

#define PARAMETERS                                                                                 \
    global int *results, global const int *spaces, global int *words, global void *spare
#define SET_UP                                                                                     \
    local int shared[4 * GROUP];                                                                   \
    const int i = get_global_id(0), space = spaces[i];                                             \
    global int *const in_global = words + 4 * i;                                                   \
    local int *const in_local = shared + 4 * get_local_id(0);                                      \
    int in_private[4];                                                                             \
    for (int k = 0; k < 4; k++) {                                                                  \
        in_global[k] = 10000 + 4 * i + k;                                                          \
        in_local[k] = 20000 + 4 * i + k;                                                           \
        in_private[k] = 30000 + 4 * i + k;                                                         \
    }                                                                                              \
    int *const chosen = space == 0 ? (int *)in_global : space == 1 ? (int *)in_local : in_private
/* Reads the chosen word without a generic pointer. */
#define NAMED(k) (space == 0 ? in_global[k] : space == 1 ? in_local[k] : in_private[k])

/* Whether the pointer converts to that space. The specification does not say when a pointer
 * cannot be cast, so a device with one flat memory may convert it to the others too. */
#define CONVERTS(pointer, space)                                                                   \
    (space == 0   ? to_global(pointer) != NULL                                                     \
     : space == 1 ? to_local(pointer) != NULL                                                      \
                  : to_private(pointer) != NULL)

struct holder {
    char before;
    int *pointer;
    short after;
};

struct quad {
    int first, rest[3];
};

__attribute__((noinline)) int converts(const int *pointer, int space)
{
    return CONVERTS(pointer, space);
}

__attribute__((noinline)) int *largest(int *a, int *b)
{
    return *a > *b ? a : b;
}

__attribute__((noinline)) void advance(int **pointer)
{
    ++*pointer;
}

void swap(int *a, int *b)
{
    const int kept = *a;
    *a = *b;
    *b = kept;
}

kernel void conversions(PARAMETERS)
{
    SET_UP;
    const int *const constant_view = chosen;
    int *const null = space > 2 ? chosen : NULL;
    global int *const null_global = space > 2 ? in_global : NULL;
    local int *const null_local = space > 2 ? in_local : NULL;
    private int *const null_private = space > 2 ? in_private : NULL;
    int *const widened[] = {null_global, null_local, null_private};

    RESULT(read, i) = chosen[1];
    RESULT(converts_at_run_time, i) = CONVERTS(chosen, space);
    RESULT(converts_const, i) = CONVERTS(constant_view + 3, space);
    RESULT(converts_in_helper, i) = converts(chosen, space);
    RESULT(converts_global, i) = CONVERTS((int *)in_global, 0);
    RESULT(converts_local, i) = CONVERTS((int *)in_local, 1);
    RESULT(converts_private, i) = CONVERTS((int *)in_private, 2);
    RESULT(read_converted, i) = space == 0   ? (to_global(chosen) ? to_global(chosen)[2] : 0)
                                : space == 1 ? (to_local(chosen) ? to_local(chosen)[2] : 0)
                                             : (to_private(chosen) ? to_private(chosen)[2] : 0);
    RESULT(read_cast, i) = space == 0   ? ((global int *)chosen)[3]
                           : space == 1 ? ((local int *)chosen)[3]
                                        : ((private int *)chosen)[3];
    RESULT(through_integer, i) = *(int *)(uintptr_t)(void *)chosen;
    RESULT(equality, i) = (chosen == in_global) | (chosen == in_local) << 1 |
                          (chosen == in_private) << 2;
    RESULT(difference, i) = largest(chosen, chosen + 3) - chosen;
    RESULT(order, i) = chosen < largest(chosen + 1, chosen) && !(chosen > chosen + space);
    RESULT(null_is_false, i) = !null && null == NULL && null != chosen && chosen;
    RESULT(null_to_generic, i) = widened[space] == NULL;
    RESULT(null_to_named, i) = !(global int *)null + !(local int *)null + !(private int *)null;
    RESULT(converts_null, i) = CONVERTS(null, space);
    /* Any combination of the two flags passes, as in the conformance tests. */
    RESULT(unknown_fence_flags, i) = (get_fence(chosen) | get_fence(constant_view)) &
                                     ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
}

kernel void storage(PARAMETERS)
{
    SET_UP;
    int *local posted[GROUP];
    global struct holder *const holders = spare;
    const struct holder holder = {1, chosen + 1, 2};
    int *all[] = {in_global, in_local, in_private}, *cursor = chosen;
    const size_t place = get_local_id(0), opposite = get_local_size(0) - 1 - place;

    holders[i] = holder;
    /* Another work-item may follow a pointer to local or global memory. */
    posted[place] = space == 2 ? (int *)in_global : chosen;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    RESULT(across_barrier, i) = *chosen;
    RESULT(in_private_struct, i) = *holder.pointer;
    RESULT(in_global_struct, i) = *holders[i].pointer;
    RESULT(converts_from_memory, i) = CONVERTS(holders[i].pointer, space);
    RESULT(in_array, i) = all[space][2];
    RESULT(from_other_item, i - place + opposite) = *posted[opposite];
    advance(&cursor);
    advance(&cursor);
    RESULT(pointer_to_pointer, i) = *cursor;
    int sum = 0;
    for (int turn = 0; turn <= space; turn++) {
        sum += *cursor;
        cursor = all[turn];
    }
    RESULT(changed_in_loop, i) = sum;
}

kernel void accesses(PARAMETERS)
{
    SET_UP;
    RESULT(returned, i) = *largest(chosen, in_local + 1);
    RESULT(struct_read, i) = ((struct quad *)chosen)->rest[1];
    chosen[0] = -i;
    RESULT(write, i) = NAMED(0);
    /* The compiler must allow for a named pointer to the same word. */
    in_local[1] = 5;
    chosen[1] += 2;
    RESULT(aliased, i) = in_local[1];
    swap(chosen + 2, in_private + 3);
    RESULT(swapped, i) = in_private[3];
    *(struct quad *)chosen = (struct quad){i, {i + 1, i + 2, i + 3}};
    RESULT(struct_write, i) = NAMED(3);
    for (int k = 0; k < 4; k++)
        ((uchar *)chosen)[4 + k] = i;
    RESULT(bytes, i) = NAMED(1);
}

/* The floats and halves that the built-ins write are also in the space that the host chose. */
kernel void built_ins(PARAMETERS)
{
    SET_UP;
    local float shared_reals[GROUP];
    float own_real;
    float *const real = space == 0   ? (float *)spare + i
                        : space == 1 ? (float *)&shared_reals[get_local_id(0)]
                                     : &own_real;
    local ushort shared_halves[4 * GROUP];
    ushort own_halves[4];
    half *const halves = (half *)(space == 0   ? (ushort *)spare + 2 * ITEMS + 4 * i
                                  : space == 1 ? (ushort *)&shared_halves[4 * get_local_id(0)]
                                               : own_halves);
    const float x = i + 0.25f;

    RESULT(vload, i) = vload3(0, chosen + 1).z;
    vstore2((int2)(i, -i), 1, chosen);
    RESULT(vstore, i) = NAMED(3);
    vstore_half2((float2)(i, i + 1), 1, halves);
    RESULT(half_store_and_load, i) = vload_half(3, (const half *)halves);
    RESULT(fract_part, i) = 4 * fract(x, real);
    RESULT(fract_whole, i) = *real;
    modf(-x, real);
    RESULT(modf_whole, i) = *real;
    sincos(space * 0.0f, real);
    RESULT(sincos_cosine, i) = round(*real);
    frexp(ldexp(1.5f, i), chosen);
    RESULT(frexp_exponent, i) = NAMED(0);
    remquo(3 * i + 1.0f, 3.0f, chosen + 1);
    RESULT(remquo_quotient, i) = NAMED(1) & 7;
    lgamma_r(-0.5f - i % 2, chosen + 2);
    RESULT(lgamma_sign, i) = NAMED(2);
}
