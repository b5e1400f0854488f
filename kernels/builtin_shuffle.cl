/* Shuffles vectors of every length by masks of every length. A work-item has 16 elements of each
 * input, and 16 elements of the results for each pair of lengths. */
#define PASTE(a, b) a##b
#define VECTOR(type, n) PASTE(type, n)
#define INPUT(type, n, array) (*(global const VECTOR(type, n) *)(array + 16 * item))

/* A compiler treats a mask that it can see quite differently. */
#ifdef LITERAL_MASK
#define LANES_2 s01
#define LANES_4 s0123
#define LANES_8 s01234567
#define LANES_16 s0123456789abcdef
#define MASK(n) ((VECTOR(U, 16))(LITERAL_MASK)).LANES_##n
#else
#define MASK(n) INPUT(U, n, masks)
#endif

#define ONE_INPUT(m, n) shuffle(INPUT(T, m, xs), MASK(n))
#define TWO_INPUTS(m, n) shuffle2(INPUT(T, m, xs), INPUT(T, m, ys), MASK(n))

#define STORE(SHUFFLE, m, n)                                                                       \
    *(global VECTOR(T, n) *)results = SHUFFLE(m, n);                                               \
    results += 16;
#define EACH_MASK(SHUFFLE, m)                                                                      \
    STORE(SHUFFLE, m, 2) STORE(SHUFFLE, m, 4) STORE(SHUFFLE, m, 8) STORE(SHUFFLE, m, 16)
#define EACH_PAIR(SHUFFLE)                                                                         \
    EACH_MASK(SHUFFLE, 2) EACH_MASK(SHUFFLE, 4) EACH_MASK(SHUFFLE, 8) EACH_MASK(SHUFFLE, 16)

/* PoCL generates a kernel's code three times, and a function's once. */
#define ARGUMENTS global const T *xs, global const T *ys, global const U *masks, global T *results
#define CALLER(name, SHUFFLE)                                                                      \
    __attribute__((noinline)) void each_##name(ARGUMENTS, size_t item)                             \
    {                                                                                              \
        results += 16 * 16 * item;                                                                 \
        EACH_PAIR(SHUFFLE)                                                                         \
    }                                                                                              \
    kernel void call_##name(ARGUMENTS)                                                             \
    {                                                                                              \
        each_##name(xs, ys, masks, results, get_global_id(0));                                     \
    }

#ifndef ONLY_shuffle2
CALLER(shuffle, ONE_INPUT)
#endif

#ifndef ONLY_shuffle
CALLER(shuffle2, TWO_INPUTS)
#endif
