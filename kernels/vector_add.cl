/* WIDTH: floats a work-item. */
#define PASTE(type, width) type##width
#define VECTOR(type, width) PASTE(type, width)
typedef VECTOR(float, WIDTH) floatn;

kernel void vector_add(global const float *a, global const float *b, global float *c, ulong n)
{
    const size_t i = get_global_id(0);

    if (i < n / WIDTH)
        ((global floatn *)c)[i] = ((global const floatn *)a)[i] + ((global const floatn *)b)[i];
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
