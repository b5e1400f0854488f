/* A work-item adds one VECTOR, of WIDTH floats. */
#include "streaming_store.h"

#if STREAMING && defined(__NV_CL_C_VERSION) && WIDTH == 2
/* NVIDIA's hint for data that is used once has no spelling in OpenCL C. */
float2 load_once(global const float2 *from)
{
    float x, y;
    asm volatile("ld.global.cs.v2.f32 {%0, %1}, [%2];" : "=f"(x), "=f"(y) : "l"(from));
    return (float2)(x, y);
}

void add(global const float2 *a, global const float2 *b, global float2 *c)
{
    const float2 sum = load_once(a) + load_once(b);
    asm volatile("st.global.cs.v2.f32 [%2], {%0, %1};" ::"f"(sum.x), "f"(sum.y), "l"(c) : "memory");
}
#else
void add(global const VECTOR *a, global const VECTOR *b, global VECTOR *c)
{
    STORE(c, *a + *b);
}
#endif

kernel void vector_add(global const float *a, global const float *b, global float *c, ulong n)
{
    const size_t i = get_global_id(0);

    if (i < n / WIDTH)
        add((global const VECTOR *)a + i, (global const VECTOR *)b + i, (global VECTOR *)c + i);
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
