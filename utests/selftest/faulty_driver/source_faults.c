/* Small faults in built-ins and in the language, planted by a prelude to every program. */
#include "fault.h"

/* Replaces one overload of a built-in: Clang prefers an overload with enable_if to one without.
 * The body may call the original as `right`. */
#define REPLACE(type, function, parameters, arguments, body)                                       \
    "#define right right_" #function "\n"                                                          \
    "static " #type " __attribute__((overloadable, unused)) right" #parameters                     \
    "{ return " #function #arguments "; }\n"                                                       \
    "static " #type                                                                                \
    " __attribute__((overloadable, unused, enable_if(1, \"\"))) " #function #parameters            \
    "{ return " #body "; }\n#undef right\n"

#define WITH_HALF "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"

static struct prelude_fault source_faults[] = {
    {{.name = "exp_5_ulp_off"},
     REPLACE(float4, exp, (float4 x), (x), right(x) * (1 + 3 * FLT_EPSILON))},
    {{.name = "double_sqrt_by_reciprocal"},
     REPLACE(double, sqrt, (double x), (x), isnormal(x) ? 1 / right(x) * x : right(x))},
    {{.name = "round_ties_to_even"}, REPLACE(float3, round, (float3 x), (x), rint(x))},
    {{.name = "fmin_keeps_nan"},
     REPLACE(float8, fmin, (float8 x, float8 y), (x, y), x < y ? x : y)},
    {{.name = "copysign_misses_negative_zero"},
     REPLACE(float, copysign, (float x, float y), (x, y), y == 0 ? fabs(x) : right(x, y))},
    {{.name = "hypot_overflows"},
     REPLACE(float2, hypot, (float2 x, float2 y), (x, y), isinf(x *x) ? fabs(x *x) : right(x, y))},
    {{.name = "length_underflows"},
     REPLACE(float, length, (float3 x), (x), dot(x, x) == 0 ? 0 : right(x))},
    {{.name = "infinity_spoils_other_lanes"},
     REPLACE(float4, trunc, (float4 x), (x), any(isinf(x)) ? x : right(x))},
    {{.name = "half_store_does_nothing"},
     REPLACE(void, vstore_half_rtn, (float x, size_t i, global half *p), (x, i, p), (void)0)},
    {{.name = "built_ins_missing"},
     "#undef rint\n#define rint missing\n#undef atomic_xor\n#define atomic_xor missing\n"
     "#undef shuffle2\n#define shuffle2 missing\n"
     "#undef convert_char4_rtp\n#define convert_char4_rtp missing\n"},
    /* No fault: the specification allows these. */
    {{.name = "legal_results"},
     REPLACE(float, nextafter, (float x, float y), (x, y), x == y ? x : right(x, y))
         REPLACE(int, convert_int_sat, (float x), (x), isnan(x) ? INT_MIN : right(x))
             REPLACE(double, dot, (double2 x, double2 y), (x, y), right(x, y) * (1 + 1e-9))
                 REPLACE(double, smoothstep, (double a, double b, double x), (a, b, x),
                         rint(right(a, b, x)))},
    {{.name = "shuffle_clamps_mask"},
     REPLACE(uchar8, shuffle, (uchar4 x, uchar8 mask), (x, mask), right(x, min(mask, (uchar8)3)))},
    {{.name = "strided_copy_drops_last"},
     REPLACE(event_t, async_work_group_strided_copy,
             (global int2 * to, const local int2 *from, size_t count, size_t stride, event_t event),
             (to, from, count, stride, event), right(to, from, count - count % 2, stride, event))},
    {{.name = "mul_hi_is_unsigned"},
     REPLACE(long2, mul_hi, (long2 x, long2 y), (x, y),
             as_long2(mul_hi(as_ulong2(x), as_ulong2(y))))},
    {{.name = "clz_of_zero_is_short"},
     REPLACE(ushort16, clz, (ushort16 x), (x), right(x | (ushort16)1))},
    {{.name = "rtz_conversion_rounds_to_nearest"},
     REPLACE(float, convert_float_rtz, (int x), (x), convert_float(x))},
    {{.name = "saturation_skips_lowest"},
     REPLACE(char4, convert_char4_sat, (int4 x), (x), max(right(x), (char4)-127))},
    {{.name = "vector_select_tests_any_bit"},
     REPLACE(int4, select, (int4 x, int4 y, int4 z), (x, y, z), right(x, y, z != 0))},
    {{.name = "vload3_has_stride_4"},
     REPLACE(short3, vload3, (size_t i, const global short *p), (i, p), right(0, p + i + i % 2))},
    {{.name = "half_store_truncates"},
     REPLACE(void, vstore_half_rtp, (float x, size_t i, global half *p), (x, i, p),
             vstore_half_rtz(x, i, p))},
    {{.name = "atomic_max_is_signed"},
     REPLACE(uint, atomic_max, (volatile local uint * p, uint x), (p, x),
             atomic_max((volatile local int *)p, (int)x))},
    {{.name = "ctz_of_zero_is_zero"}, REPLACE(uint, ctz, (uint x), (x), right(x) % 32)},
    {{.name = "half_exp_3_ulp_off"},
     WITH_HALF REPLACE(half4, exp, (half4 x), (x), x == 1.5h ? right(x) + 0x3p-8h : right(x))},
    {{.name = "half_conversion_rounds_twice"},
     WITH_HALF REPLACE(half, convert_half, (double x), (x), convert_half((float)x))},
    {{.name = "half_image_write_drops_sign"},
     WITH_HALF REPLACE(void, write_imageh, (write_only image2d_t image, int2 at, half4 color),
                       (image, at, color), right(image, at, fabs(color)))},
    {{.name = "half_image_read_is_coarse"},
     WITH_HALF REPLACE(half4, read_imageh, (read_only image2d_t image, int2 at), (image, at),
                       as_half4(as_ushort4(right(image, at)) & (ushort)0xfffc))},
    {{.name = "bit_field_keeps_no_sign"},
     REPLACE(short2, bitfield_extract_signed, (short2 x, uint y, uint z), (x, y, z),
             as_short2(bitfield_extract_unsigned(x, y, z)))},
    {{.name = "whole_bit_field_not_inserted"},
     REPLACE(long16, bitfield_insert, (long16 x, long16 y, uint at, uint count), (x, y, at, count),
             right(x, y, at, count % 64))},
    {{.name = "dot_product_sum_wraps"},
     REPLACE(int, dot_acc_sat, (char4 x, uchar4 y, int z), (x, y, z), (int)((uint)dot(x, y) + z))},
    {{.name = "clock_halves_swapped"},
     "#define clock_read_hilo_device() clock_read_hilo_device().yx\n"},
    {{.name = "image_write_wraps"},
     REPLACE(void, write_imagei, (write_only image2d_t image, int2 at, int4 color),
             (image, at, color), right(image, at, color == 128 ? -128 : color))},
    {{.name = "layer_rounded_down"},
     REPLACE(float4, read_imagef, (read_only image2d_array_t image, sampler_t sampler, float4 at),
             (image, sampler, at), right(image, sampler, (float4)(at.xy, floor(at.z), 0)))},
    {{.name = "hadd_overflows"},
     REPLACE(uchar16, hadd, (uchar16 x, uchar16 y), (x, y), (x + y) >> 1)},
    {{.name = "exp_underflows_early"}, REPLACE(float, exp, (float x), (x), x < -80 ? 0 : right(x))},
    {{.name = "vload_assumes_alignment"},
     REPLACE(uchar4, vload4, (size_t i, const global uchar *p), (i, p),
             right(i, p - (size_t)p % 4))},
    {{.name = "saturation_sees_low_word"},
     REPLACE(char2, convert_char2_sat, (long2 x), (x), convert_char2_sat(convert_int2(x)))},
    {{.name = "unsigned_conversion_goes_by_int"},
     REPLACE(uint, convert_uint_sat, (double x), (x), min(right(x), (uint)INT_MAX))},
    {{.name = "failed_exchange_returns_operand"},
     REPLACE(int, atomic_cmpxchg, (volatile global int *p, int x, int y), (p, x, y),
             right(p, x, y) == x ? x : y)},
    {{.name = "image_depth_is_height"},
     REPLACE(int, get_image_depth, (read_only image3d_t image), (image), get_image_height(image))},
    {{.name = "row_write_ignores_layer"},
     REPLACE(void, write_imageui, (write_only image1d_array_t image, int2 at, uint4 color),
             (image, at, color), right(image, (int2)(at.x, 0), color))},
    {{.name = "third_axis_has_one_group"},
     "static __attribute__((always_inline, unused)) size_t wrong_groups(uint axis)\n"
     "{ return axis == 2 ? 1 : get_num_groups(axis); }\n"
     "#undef get_num_groups\n#define get_num_groups wrong_groups\n"},
    {{.name = "union_members_lie_apart"}, "#define union struct\n"},
    {{.name = "global_barrier_dropped"},
     "static __attribute__((always_inline, unused)) void right(uint flags) { barrier(flags); }\n"
     "#undef barrier\n"
     "#define barrier(flags) ((flags) == CLK_GLOBAL_MEM_FENCE ? (void)0 : right(flags))\n"},
    {{.name = "packing_ignored"}, "#define packed unused\n"},
    {{.name = "alignment_ignored"}, "#define aligned(bytes) unused\n"},
    {{.name = "continue_leaves_loop"}, "#define continue break\n"},
    {{.name = "switch_is_one_off"}, "#define switch(value) switch ((value) + 1)\n"},
    {{.name = "fma_drops_its_sum"}, "#undef fma\n#define fma(x, y, z) ((x) * (y))\n"},
    {{.name = "atomic_inc_is_lost"}, "#undef atomic_inc\n#define atomic_inc(target) 0\n"},
    {{.name = "every_barrier_dropped"}, "#undef barrier\n#define barrier(flags)\n"},
    {{.name = "continue_does_not_build"}, "#define continue undeclared\n"},
    {{.name = "only_one_kernel_builds"},
     "#define kernel constant int second_kernel = 0; __kernel\n#define __kernel kernel\n"},
    {{.name = "nan_results_are_42"},
     "#undef as_uint4\n"
     "#define as_uint4(x) __builtin_astype(x != x ? (__typeof__(x))42 : x, uint4)\n"},
    {{.name = "version_macro_is_200"},
     "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 200\n"},
    {{.name = "version_macro_is_201"}, /* which is legal past OpenCL 2.0 */
     "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 201\n"},
};

PRELUDE_FAULTS(source_faults)
