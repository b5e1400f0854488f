/* A work-item adds one VECTOR, of WIDTH floats. */
#include "streaming_store.h"

kernel void vector_add(global const float *a, global const float *b, global float *c, ulong n)
{
    const size_t i = get_global_id(0);

    if (i < n / WIDTH)
        STORE((global VECTOR *)c + i,
              ((global const VECTOR *)a)[i] + ((global const VECTOR *)b)[i]);
    else
        for (size_t rest = i * WIDTH; rest < n; rest++)
            c[rest] = a[rest] + b[rest];
}

kernel void vector_add_scalar(global const float *a, global const float *b, global float *c,
                              ulong n)
{
    const size_t i = get_global_id(0);

    if (i < n)
        c[i] = a[i] + b[i];
}
