/* A work-item computes one vector of WIDTH elements. T is the type in memory. */
#include "streaming_store.h"

#define PASTE(name, width) name##width
#define WITH_WIDTH(name, width) PASTE(name, width)
#define WIDE(name) WITH_WIDTH(name, WIDTH)

kernel void codegen_half(global const T *in, global T *out)
{
    const size_t i = get_global_id(0);

#if CONVERTS
    WIDE(ushort) bits;

    WIDE(vstorea_half)(WIDE(vloada_half)(i, in) * FACTOR + 1, 0, (private half *)&bits);
    STORE((global WIDE(ushort) *)out + i, bits);
#else
    STORE((global WIDE(T) *)out + i, ((global const WIDE(T) *)in)[i] * (T)FACTOR + (T)1);
#endif
}
