/* No fault: a legal embedded-profile device with the least that the profile allows, which refuses
 * what it does not offer. It rounds to nearest, as the real driver does. */
#include "fault.h"

#include <stdlib.h>
#include <string.h>

FAULT(embedded);
FAULT(no_compiler);  /* with `embedded` */
FAULT(no_3d_images); /* with `embedded`; the device then has OpenCL 1.2, which allows that */

enum { ARGUMENT_BYTES = 256, LOCAL_BYTES = 1024, IMAGE_PIXELS = 2048, IMAGE_LAYERS = 256 };
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct {
    cl_device_info query;
    cl_ulong value;
    const struct fault *under;
} numbers[] = {
    {CL_DEVICE_COMPILER_AVAILABLE, CL_FALSE, &no_compiler},
    {CL_DEVICE_LINKER_AVAILABLE, CL_FALSE, &no_compiler},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, 0, &no_3d_images},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 0, &no_3d_images},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, 0, &no_3d_images},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, 8, &embedded},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 8, &embedded},
    {CL_DEVICE_MAX_SAMPLERS, 8, &embedded},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, IMAGE_PIXELS, &embedded},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, IMAGE_PIXELS, &embedded},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, IMAGE_PIXELS, &embedded},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, IMAGE_LAYERS, &embedded},
    {CL_DEVICE_MAX_PARAMETER_SIZE, ARGUMENT_BYTES, &embedded},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 1024, &embedded},
    {CL_DEVICE_MAX_CONSTANT_ARGS, 4, &embedded},
    {CL_DEVICE_LOCAL_MEM_SIZE, LOCAL_BYTES, &embedded},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, 1024, &embedded},
    {CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST, &embedded},
    {CL_DEVICE_DOUBLE_FP_CONFIG, 0, &embedded},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, 0, &embedded},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, 0, &embedded},
};

/* Parts of the names of the extensions and features that it lacks. */
static const char *const lacking[] = {"fp64", "int64", "3d_image_writes"};

static const cl_channel_type channel_types[] = {
    CL_UNORM_INT8,    CL_UNORM_INT16,    CL_SIGNED_INT8,    CL_SIGNED_INT16, CL_SIGNED_INT32,
    CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_HALF_FLOAT,   CL_FLOAT};

#define REFUSE(type) "#define " #type " the_device_lacks_" #type "\n"
#define REFUSE_VECTORS(type)                                                                       \
    REFUSE(type) REFUSE(type##2) REFUSE(type##3) REFUSE(type##4) REFUSE(type##8) REFUSE(type##16)
#define PRELUDE                                                                                    \
    "#define __EMBEDDED_PROFILE__ 1\n#undef cl_khr_fp64\n#undef __opencl_c_fp64\n"                 \
    "#undef cles_khr_int64\n#undef __opencl_c_int64\n#undef cl_khr_int64_base_atomics\n"           \
    "#undef cl_khr_int64_extended_atomics\n#undef cl_khr_3d_image_writes\n"                        \
    "#undef __opencl_c_3d_image_writes\n" REFUSE_VECTORS(long) REFUSE_VECTORS(ulong)               \
        REFUSE_VECTORS(double)

static cl_icd_dispatch real;

static const char *prelude(void)
{
    return no_3d_images.on ? PRELUDE
               "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 120\n" //
               REFUSE(image3d_t) "#line 1\n"
                           : PRELUDE "#line 1\n";
}

static bool is_lacking(const char *name)
{
    for (size_t i = 0; i < COUNT(lacking); i++)
        if (strstr(name, lacking[i]))
            return true;
    return false;
}

static cl_int answer_with_text(const char *text, ANSWER_PARAMETERS)
{
    return answer_with(text, strlen(text) + 1, ANSWER);
}

static cl_int list_extensions(cl_device_id device, ANSWER_PARAMETERS)
{
    char all[8192] = "", kept[sizeof all] = "", *end = kept, *rest;
    real.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof all - 1, all, NULL);
    for (char *name = strtok_r(all, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        if (!is_lacking(name))
            end = stpcpy(stpcpy(end, end == kept ? "" : " "), name);
    return answer_with_text(kept, ANSWER);
}

static cl_int list_names(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    cl_name_version names[256];
    size_t size = 0, kept = 0;
    real.clGetDeviceInfo(device, query, sizeof names, names, &size);
    for (size_t i = 0; i < size / sizeof *names; i++)
        if (!is_lacking(names[i].name))
            names[kept++] = names[i];
    return answer_with(names, kept * sizeof *names, ANSWER);
}

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    size_t size = 0;
    const cl_int status = real.clGetDeviceInfo(device, query, 0, NULL, &size);
    if (status != CL_SUCCESS)
        return status;
    if (query == CL_DEVICE_PROFILE)
        return answer_with_text("EMBEDDED_PROFILE", ANSWER);
    if (query == CL_DEVICE_VERSION && no_3d_images.on)
        return answer_with_text("OpenCL 1.2 embedded", ANSWER);
    if (query == CL_DEVICE_EXTENSIONS)
        return list_extensions(device, ANSWER);
    if (query == CL_DEVICE_EXTENSIONS_WITH_VERSION || query == CL_DEVICE_OPENCL_C_FEATURES)
        return list_names(device, query, ANSWER);
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (numbers[i].query == query && numbers[i].under->on) {
            const cl_uint narrow = numbers[i].value;
            return size == sizeof narrow ? answer_with(&narrow, size, ANSWER)
                                         : answer_with(&numbers[i].value, size, ANSWER);
        }
    return real.clGetDeviceInfo(device, query, ANSWER);
}

static cl_int describe_platform(cl_platform_id platform, cl_platform_info query, ANSWER_PARAMETERS)
{
    return query == CL_PLATFORM_PROFILE ? answer_with_text("EMBEDDED_PROFILE", ANSWER)
                                        : real.clGetPlatformInfo(platform, query, ANSWER);
}

static bool offers_format(const cl_image_format *format)
{
    for (size_t i = 0; i < COUNT(channel_types); i++)
        if (format->image_channel_data_type == channel_types[i])
            return format->image_channel_order == CL_RGBA;
    return false;
}

static cl_int list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                           cl_uint capacity, cl_image_format *formats, cl_uint *count)
{
    cl_image_format all[512];
    cl_uint total = 0, kept = 0;
    if (formats && !capacity)
        return CL_INVALID_VALUE;
    const cl_int status =
        real.clGetSupportedImageFormats(context, flags, type, COUNT(all), all, &total);
    for (cl_uint i = 0; i < total && !(no_3d_images.on && type == CL_MEM_OBJECT_IMAGE3D); i++)
        if (offers_format(&all[i]))
            all[kept++] = all[i];
    if (formats)
        memcpy(formats, all, (kept < capacity ? kept : capacity) * sizeof *all);
    if (count)
        *count = kept;
    return status;
}

static cl_int judge_image(const cl_image_format *format, const cl_image_desc *size)
{
    const cl_mem_object_type type = size->image_type;
    const bool is_array =
        type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const bool is_flat = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    if (no_3d_images.on && type == CL_MEM_OBJECT_IMAGE3D)
        return CL_INVALID_OPERATION;
    if (size->image_width > IMAGE_PIXELS || (is_flat && size->image_height > IMAGE_PIXELS) ||
        (is_array && size->image_array_size > IMAGE_LAYERS))
        return CL_INVALID_IMAGE_SIZE;
    return offers_format(format) ? CL_SUCCESS : CL_IMAGE_FORMAT_NOT_SUPPORTED;
}

/* The real driver finds every other error first. */
static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *size, void *pixels, cl_int *status)
{
    cl_mem image = real.clCreateImage(context, flags, format, size, pixels, status);
    const cl_int refusal = image ? judge_image(format, size) : CL_SUCCESS;
    if (refusal == CL_SUCCESS)
        return image;
    real.clReleaseMemObject(image);
    if (status)
        *status = refusal;
    return NULL;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    return create_after_prelude(&real, prelude(), context, count, strings, lengths, status);
}

static cl_int describe_program(cl_program program, cl_program_info query, ANSWER_PARAMETERS)
{
    size_t size = 0;
    real.clGetProgramInfo(program, query, 0, NULL, &size);
    if (query != CL_PROGRAM_SOURCE || size <= strlen(prelude()))
        return real.clGetProgramInfo(program, query, ANSWER);
    char *source = malloc(size);
    real.clGetProgramInfo(program, query, size, source, NULL);
    const cl_int status = answer_with_text(source + strlen(prelude()), ANSWER);
    free(source);
    return status;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    const cl_int status = real.clSetKernelArg(kernel, index, size, value);
    return status == CL_SUCCESS && value && size > ARGUMENT_BYTES ? CL_OUT_OF_RESOURCES : status;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local,
                     EVENT_PARAMETERS)
{
    cl_ulong local_bytes = 0;
    cl_uint arguments = 0;
    real.clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                  &local_bytes, NULL);
    real.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, NULL);
    if (local_bytes > LOCAL_BYTES || arguments > ARGUMENT_BYTES / sizeof(cl_int))
        return CL_OUT_OF_RESOURCES;
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, EVENTS);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    if (options && strstr(options, "-cl-fp32-correctly-rounded-divide-sqrt"))
        return CL_BUILD_PROGRAM_FAILURE;
    return real.clBuildProgram(program, count, devices, options, notify, data);
}

static cl_int refuse_build(cl_program program, cl_uint count, const cl_device_id *devices,
                           const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                           void *data)
{
    (void)program, (void)count, (void)devices, (void)options, (void)notify, (void)data;
    return CL_COMPILER_NOT_AVAILABLE;
}

static cl_int refuse_compile(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, cl_uint header_count, const cl_program *headers,
                             const char **header_names,
                             void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    (void)header_count, (void)headers, (void)header_names;
    return refuse_build(program, count, devices, options, notify, data);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clGetPlatformInfo = describe_platform;
    table->clGetDeviceInfo = describe_device;
    table->clGetSupportedImageFormats = list_formats;
    table->clCreateImage = create_image;
    table->clCreateProgramWithSource = create_program;
    table->clGetProgramInfo = describe_program;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = launch;
    table->clBuildProgram = build;
    if (no_compiler.on) {
        table->clBuildProgram = refuse_build;
        table->clCompileProgram = refuse_compile;
    }
}
