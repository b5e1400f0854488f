/* The case defines ROWS, and TYPE with its WIDTH. Each row is a ROW(expression). Every work-item
 * stores each lane of each row as a float. */
#define GLUE_(a, b) a##b
#define GLUE(a, b) GLUE_(a, b)
#define LANES 16

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#if WIDTH == 1
#define VECTOR(type) type
#define LANE(value, i) value
#define ONE(truth) (truth)
#else
#define VECTOR(type) GLUE(type, WIDTH)
#define LANE(value, i) value[i]
#define ONE(truth) -(truth)
#endif
#define T VECTOR(TYPE)
#define TO_BFLOAT(rounding, value) GLUE(VECTOR(convert_intel_bfloat), rounding)((VECTOR(float))(value))
#define TO_FLOAT(rounding, value) GLUE(VECTOR(convert_float), rounding)(value)

/* The runtime has these, and its headers do not declare them. */
#ifdef SIGMOID
T __attribute__((overloadable)) intel_sigmoid(T);
#endif
#ifdef ASSERT
void __devicelib_assert_fail(const char *expression, const char *file, int line,
                             const char *function, ulong, ulong, ulong, ulong, ulong, ulong);
#define CHECKED(condition, value)                                                                  \
    ((condition) ? 0 : (__devicelib_assert_fail(text, text, 1, text, 0, 0, 0, 0, 0, 0), 0), value)
#endif

/* An atomic row starts with x in its cell. It gives 16 times the call's result, plus what the cell
 * then holds. */
#define ATOMIC(call) (*cell = x, got = (float)(call), 16 * got + (float)*cell)
#define OBJECT (volatile SPACE GLUE(atomic_, TYPE) *)cell
#define RELAXED memory_order_relaxed
#define GROUP memory_scope_work_group

#define ROW(...)                                                                                   \
    {                                                                                              \
        const __typeof__(__VA_ARGS__) value = (__VA_ARGS__);                                       \
        for (int i = 0; i < WIDTH; i++)                                                            \
            out[(row * get_local_size(0) + get_local_id(0)) * LANES + i] = (float)LANE(value, i);  \
        row++;                                                                                     \
    }

#ifdef HINT
#pragma OPENCL EXTENSION cl_intel_vec_len_hint : enable
__attribute__((intel_vec_len_hint(HINT)))
#endif
kernel void builtin_vendor(global float *out, global const float *in, global TYPE *global_cells,
                           local TYPE *local_cells)
{
    const TYPE scalar_y = (TYPE)in[1];
    const T x = (TYPE)in[0], y = scalar_y, z = (TYPE)in[2];
    int row = 0;
#ifdef SPACE
    SPACE TYPE *cell = GLUE(CELLS, _cells) + get_local_id(0);
    float got;
#endif
#ifdef SUB_GROUPS
    const uint l = get_sub_group_local_id(), n = get_sub_group_size();
    const TYPE own = (TYPE)(l + 1.0f);
#endif
#ifdef ASSERT
    const char text[] = {'x', 0};
#endif
    ROWS
}
