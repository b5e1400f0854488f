/* CHAINS independent chains of multiply-adds on WIDTH-wide vectors of SCALAR, all in registers. */
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define PASTE(name, width) name##width
#define WITH_WIDTH(name, width) PASTE(name, width)
#if WIDTH == 1
#define WIDE(name) name
#else
#define WIDE(name) WITH_WIDTH(name, WIDTH)
#endif

typedef WIDE(SCALAR) chain;
#define to_chain WIDE(WITH_WIDTH(convert_, SCALAR))

/* The hint keeps a compiler from widening the chains across work-items until they spill. */
__kernel __attribute__((vec_type_hint(chain))) void
peak_compute(__global const WIDE(int) *starts, __global uint *sums, int operand, int steps)
{
    const WIDE(int) start = starts[get_global_id(0) % DISTINCT_ITEMS];
    /* A single operand, as a third register makes bank conflicts on a GPU. */
    const chain a = (SCALAR)operand;
    chain x[CHAINS];

#pragma unroll
    for (int i = 0; i < CHAINS; i++)
        x[i] = to_chain(start + 2 * i);

#pragma unroll 1
    for (int step = 0; step < steps; step += UNROLL) {
#pragma unroll
        for (int repeat = 0; repeat < UNROLL; repeat++) {
#pragma unroll
            for (int i = 0; i < CHAINS; i++) {
#if IS_INTEGER
                /* Integer steps with a constant factor could legally be merged into one. */
                x[i] = x[i] * x[(i + 1) % CHAINS] + a;
#else
                x[i] = x[i] * a + a;
#endif
            }
        }
    }

    union {
        WIDE(uint) vector;
        uint lanes[WIDTH];
    } total = {0};
#pragma unroll
    for (int i = 0; i < CHAINS; i++)
        total.vector += WIDE(convert_uint)(x[i]);

    uint sum = 0;
#pragma unroll
    for (int lane = 0; lane < WIDTH; lane++)
        sum += total.lanes[lane];
    sums[get_global_id(0)] = sum;
}
