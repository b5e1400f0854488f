/* Faults in built-ins and in the compiler, each for one overload, option or query. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

static struct prelude_fault narrow_faults[] = {
    {{.name = "rotate_count_not_masked"},
     REPLACE(ushort3, rotate, (ushort3 x, ushort3 y), (x, y),
             y > (ushort3)16 ? (ushort3)0 : right(x, y))},
    {{.name = "atan2_misses_negative_zero"},
     REPLACE(double, atan2, (double y, double x), (y, x), y == 0 && x < 0 ? M_PI : right(y, x))},
    {{.name = "subnormals_count_as_normal"},
     REPLACE(long4, isnormal, (double4 x), (x), isfinite(x) & (x != 0))},
    {{.name = "abs_diff_overflows"},
     REPLACE(uint8, abs_diff, (int8 x, int8 y), (x, y), abs(as_int8(as_uint8(x) - as_uint8(y))))},
    {{.name = "half_load_flushes_subnormals"},
     REPLACE(float4, vload_half4, (size_t i, const global half *p), (i, p),
             fabs(right(i, p)) < 0x1p-14f ? right(i, p) * 0 : right(i, p))},
    {{.name = "modf_of_infinity_is_nan"},
     REPLACE(float16, modf, (float16 x, private float16 *whole), (x, whole),
             isinf(x) ? (right(x, whole), x - x) : right(x, whole))},
    {{.name = "samplerless_read_drops_sign"},
     REPLACE(int4, read_imagei, (read_only image2d_t image, int2 at), (image, at),
             right(image, at) &
                 (get_image_channel_data_type(image) == CLK_SIGNED_INT8 ? 255 : -1))},
    {{.name = "relaxed_math_macro_missing"}, "#undef __FAST_RELAXED_MATH__\n"},
    {{.name = "double_ln2_is_a_float"}, "#undef M_LN2\n#define M_LN2 ((double)M_LN2_F)\n"},
    {{.name = "required_size_loses_z"},
     REDEFINE(reqd_work_group_size, (x, y, z), reqd_work_group_size(x, y, 1))},
    {{.name = "barrier_of_both_fences_dropped"},
     "static __attribute__((always_inline, unused)) void wrong_barrier(uint flags)\n"
     "{ if (flags != (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)) barrier(flags); }\n"
     "#undef barrier\n#define barrier wrong_barrier\n"},
};

PRELUDE_FAULTS(narrow_faults)

FAULT(second_include_folder_lost);
FAULT(library_is_called_an_object);
FAULT(restrict_not_reported);
FAULT(kernel_names_have_commas);
FAULT(short_kernel_list_accepted);
FAULT(unknown_kernel_has_wrong_error);

static cl_icd_dispatch real;

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    char *kept = strdup(options ? options : "");
    char *first = strstr(kept, "-I"), *second = first ? strstr(first, " -I") : NULL;
    if (second) {
        const char *folder = second + 3 + strspn(second + 3, " ");
        memset(second, ' ', folder + strcspn(folder, " ") - second);
    }
    const cl_int status = real.clBuildProgram(program, count, devices, kept, notify, data);
    free(kept);
    return status;
}

static cl_int describe_build(cl_program program, cl_device_id device, cl_program_build_info query,
                             ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetProgramBuildInfo(program, device, query, ANSWER);
    cl_program_binary_type *type =
        status == CL_SUCCESS && query == CL_PROGRAM_BINARY_TYPE ? answer : NULL;
    if (type && *type == CL_PROGRAM_BINARY_TYPE_LIBRARY)
        *type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    return status;
}

static cl_int describe_argument(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query,
                                ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetKernelArgInfo(kernel, index, query, ANSWER);
    if (status == CL_SUCCESS && query == CL_KERNEL_ARG_TYPE_QUALIFIER && answer)
        *(cl_kernel_arg_type_qualifier *)answer &= ~CL_KERNEL_ARG_TYPE_RESTRICT;
    return status;
}

static cl_int describe_program(cl_program program, cl_program_info query, ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetProgramInfo(program, query, ANSWER);
    if (status == CL_SUCCESS && query == CL_PROGRAM_KERNEL_NAMES && answer)
        for (char *at = answer; (at = strchr(at, ';'));)
            *at = ',';
    return status;
}

static cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels,
                             cl_uint *count)
{
    const cl_int status = real.clCreateKernelsInProgram(program, capacity, kernels, count);
    return status == CL_INVALID_VALUE && capacity
               ? real.clCreateKernelsInProgram(program, 0, NULL, count)
               : status;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status)
{
    cl_kernel kernel = real.clCreateKernel(program, name, status);
    if (status && *status == CL_INVALID_KERNEL_NAME)
        *status = CL_INVALID_VALUE;
    return kernel;
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    HOOK_IF(second_include_folder_lost, clBuildProgram, build);
    HOOK_IF(library_is_called_an_object, clGetProgramBuildInfo, describe_build);
    HOOK_IF(restrict_not_reported, clGetKernelArgInfo, describe_argument);
    HOOK_IF(kernel_names_have_commas, clGetProgramInfo, describe_program);
    HOOK_IF(short_kernel_list_accepted, clCreateKernelsInProgram, create_kernels);
    HOOK_IF(unknown_kernel_has_wrong_error, clCreateKernel, create_kernel);
}
