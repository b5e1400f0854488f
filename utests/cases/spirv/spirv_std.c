/* The instructions of OpenCL.std, each held against the model of the built-in function that it
 * stands for. `--via spirv` on the builtin_ cases tries the other types and widths. */
#include "utests/lib/builtin_kernel.h"
#include "utests/lib/spirv_function.h"

/* "a" is the instruction a, as the variant a_float; "a=b" is the instruction a, as the variant b.
 */
static const struct {
    const char *case_name, *instructions;
} families[] = {
    {"builtin_trigonometric",
     "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cos cosh cospi sin "
     "sincos=sincos_global_float sinh sinpi tan tanh tanpi"},
    {"builtin_exponential",
     "cbrt erf erfc exp exp2 exp10 expm1 hypot lgamma "
     "lgamma_r=lgamma_r_global_float log log2 log10 log1p pow pown powr rootn "
     "rsqrt sqrt tgamma"},
    {"builtin_exact",
     "ceil copysign fabs floor fmax fmin fract=fract_global_float "
     "frexp=frexp_global_float ilogb logb maxmag minmag modf=modf_global_float nan "
     "nextafter rint round trunc"},
    {"builtin_arithmetic", "fdim fma ldexp mad"},
    {"builtin_remainder", "fmod remainder remquo=remquo_global_float"},
    {"builtin_half_math", "half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 "
                          "half_log10 half_powr half_recip half_rsqrt half_sin half_sqrt half_tan"},
    {"builtin_common",
     "fclamp=clamp_float degrees fmax_common=max_float fmin_common=min_double mix "
     "radians step smoothstep sign"},
    {"builtin_geometric",
     "cross distance length normalize fast_distance fast_length fast_normalize"},
    {"builtin_relational", "bitselect=bitselect_uint select=select_signed_int"},
    {"builtin_trailing_zeros", "ctz=ctz_uint"},
    {"builtin_integer",
     "s_abs=abs_char u_abs=abs_ushort s_abs_diff=abs_diff_short u_abs_diff=abs_diff_uint "
     "s_add_sat=add_sat_int u_add_sat=add_sat_ulong s_hadd=hadd_long u_hadd=hadd_uchar "
     "s_rhadd=rhadd_char u_rhadd=rhadd_ushort s_clamp=clamp_short u_clamp=clamp_uint clz=clz_ulong "
     "s_mad_hi=mad_hi_int u_mad_hi=mad_hi_ulong s_mad_sat=mad_sat_long u_mad_sat=mad_sat_uchar "
     "s_max=max_char u_max=max_ushort s_min=min_short u_min=min_uint s_mul_hi=mul_hi_long "
     "u_mul_hi=mul_hi_uint rotate=rotate_ushort s_sub_sat=sub_sat_char u_sub_sat=sub_sat_uint "
     "s_upsample=upsample_short u_upsample=upsample_uint popcount=popcount_uchar "
     "s_mad24=mad24_int u_mad24=mad24_uint s_mul24=mul24_int u_mul24=mul24_uint"},
};

#define STORE(instruction, mode)                                                                   \
    "$p = OpBitcast %global_f16 $out; $s = OpExtInst %void %std " instruction " $x %size_0 "       \
    "$p " mode
#define LOAD(instruction, lanes)                                                                   \
    "$p = OpBitcast %global_f16 %xs; $r = OpExtInst @T %std " instruction " %id $p " lanes

/* Their models are those of builtin_half_values. */
static const struct {
    const char *name, *variant, *assembly;
    int narrowest, widest;
} halves[] = {
    {"vload_half", "vload_half_float", LOAD("vload_half", ""), 1, 1},
    {"vload_halfn", "vload_half_float", LOAD("vload_halfn", "@N"), 2, 4},
    {"vloada_halfn", "vloada_half_float", LOAD("vloada_halfn", "@N"), 4, 8},
    {"vstore_half", "vstore_half_global_float", STORE("vstore_half", ""), 1, 1},
    {"vstore_half_r", "vstore_half_rtp_global_float", STORE("vstore_half_r", "RTP"), 1, 1},
    {"vstore_halfn", "vstore_half_global_float", STORE("vstore_halfn", ""), 2, 4},
    {"vstore_halfn_r", "vstore_half_rtz_global_float", STORE("vstore_halfn_r", "RTZ"), 2, 4},
    {"vstorea_halfn", "vstorea_half_global_float", STORE("vstorea_halfn", ""), 2, 4},
    {"vstorea_halfn_r", "vstorea_half_rtn_global_float", STORE("vstorea_halfn_r", "RTN"), 2, 4},
};

/* Only seven bits of remquo's quotient are required. */
static const char low_bits[] = "; $q = OpLoad %u32x4 $out; $low = OpSRem %u32x4 $q %u32x4_128;"
                               "OpStore $out $low";

static void declare(const char *case_name, char *variant)
{
    static const char *const operands[] = {"", "$x", "$x $y", "$x $y $z"};
    const char *name = strsep(&variant, "=");
    const struct ocl_type *type;
    struct ocl_builtin row =
        ocl_spirv_row_of(case_name, variant ? variant : ocl_format("%s_float", name), &type);
    const struct ocl_signature signature = ocl_builtin_parse(&row, type);
    const bool is_remquo = strcmp(name, "remquo") == 0;
    if (is_remquo)
        row.narrowest = row.widest = 4;
    row.expression =
        ocl_format("$r = OpExtInst @T %%std %s %s%s%s", name, operands[signature.arity],
                   signature.stored.type ? " $out" : "", is_remquo ? low_bits : "");
    ocl_spirv_declare_function(name, row, type);
}

OCL_NAMED_CASE(std, "spirv_std", NULL, "The instructions of OpenCL.std that compute a value.")
{
    for (size_t i = 0; i < OCL_COUNT(families); i++)
        for (char *rest = ocl_format("%s", families[i].instructions); rest;)
            declare(families[i].case_name, strsep(&rest, " "));
    for (size_t i = 0; i < OCL_COUNT(halves); i++) {
        const struct ocl_type *type;
        struct ocl_builtin row = ocl_spirv_row_of("builtin_half_values", halves[i].variant, &type);
        row.expression = halves[i].assembly;
        row.narrowest = halves[i].narrowest;
        row.widest = halves[i].widest;
        ocl_spirv_declare_function(halves[i].name, row, type);
    }
}

OCL_CLAUSE("OpenCL SPIR-V Environment, OpenCL Numerical Compliance")
OCL_COVERS("SPIR-V_1.0")
