/* What the device can do, and the skips that follow from it. */
#include "host_memory.h"
#include "utests/utest_helper.h"

uint64_t ocl_device_number(cl_device_info query)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {.wide = 0};
    size_t size = 0;
    OCL_CALL(clGetDeviceInfo, device, query, sizeof value, &value, &size);
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

const char *ocl_device_text(cl_device_info query)
{
    size_t size = 0;
    OCL_CALL(clGetDeviceInfo, device, query, 0, NULL, &size);
    char *text = ocl_alloc_zeroed(size + 1);
    OCL_CALL(clGetDeviceInfo, device, query, size, text, NULL);
    return text;
}

bool ocl_is_cpu(void)
{
    return ocl_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

bool ocl_has_version(int major, int minor)
{
    /* The specification fixes the form "OpenCL 1.2 vendor's text". */
    const char *version = ocl_device_text(CL_DEVICE_VERSION);
    char *end;
    const long has_major = strtol(version + strcspn(version, " "), &end, 10);
    const long has_minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return has_major > major || (has_major == major && has_minor >= minor);
}

bool ocl_has_extension(const char *name)
{
    return strstr(ocl_format(" %s ", ocl_device_text(CL_DEVICE_EXTENSIONS)),
                  ocl_format(" %s ", name)) != NULL;
}

bool ocl_has_images(void)
{
    return ocl_device_number(CL_DEVICE_IMAGE_SUPPORT) != 0;
}

bool ocl_has_fp64(void)
{
    return ocl_has_extension("cl_khr_fp64");
}

bool ocl_has_format(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format)
{
    const cl_mem_flags access = flags & (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY |
                                         CL_MEM_KERNEL_READ_AND_WRITE);
    flags = access ? access : CL_MEM_READ_WRITE;
    cl_uint count = 0;
    if (ocl_has_images())
        OCL_CALL(clGetSupportedImageFormats, ctx, flags, type, 0, NULL, &count);
    if (!count)
        return false;
    cl_image_format *formats = ocl_alloc_zeroed(count * sizeof *formats);
    OCL_CALL(clGetSupportedImageFormats, ctx, flags, type, count, formats, NULL);
    bool found = false;
    for (cl_uint i = 0; i < count; i++)
        found |= memcmp(&formats[i], &format, sizeof format) == 0;
    ocl_free(formats);
    return found;
}

void ocl_require_version(int major, int minor)
{
    if (!ocl_has_version(major, minor))
        ocl_skip("needs OpenCL %d.%d; the device has %s", major, minor,
                 ocl_device_text(CL_DEVICE_VERSION));
}

void ocl_require_extension(const char *name)
{
    if (!ocl_has_extension(name))
        ocl_skip("needs %s", name);
}

void ocl_require_images(void)
{
    if (!ocl_has_images())
        ocl_skip("needs images");
}

void ocl_require_fp64(void)
{
    if (!ocl_has_fp64())
        ocl_skip("needs double precision (cl_khr_fp64)");
}

void ocl_require_format(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format)
{
    ocl_require_images();
    if (!ocl_has_format(flags, type, format))
        ocl_skip("needs the image format with channel order 0x%X and data type 0x%X",
                 format.image_channel_order, format.image_channel_data_type);
}

static void require_pixels(const char *direction, size_t pixels, cl_device_info limit_query)
{
    const size_t limit = ocl_device_number(limit_query);
    if (pixels > limit)
        ocl_skip("needs an image %zu pixels %s; the device's limit is %zu", pixels, direction,
                 limit);
}

void ocl_require_image_size(size_t width, size_t height, size_t depth)
{
    ocl_require_images();
    require_pixels("wide", width,
                   depth ? CL_DEVICE_IMAGE3D_MAX_WIDTH : CL_DEVICE_IMAGE2D_MAX_WIDTH);
    require_pixels("high", height,
                   depth ? CL_DEVICE_IMAGE3D_MAX_HEIGHT : CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    require_pixels("deep", depth, CL_DEVICE_IMAGE3D_MAX_DEPTH);
}

static void require_bytes(const char *what, double bytes, double limit)
{
    if (bytes > limit)
        ocl_skip("needs %.4g GB %s; the limit is %.4g GB", bytes / 1e9, what, limit / 1e9);
}

void ocl_require_memory(double largest_object, double total)
{
    require_bytes("of device memory in one object", largest_object,
                  (double)ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    require_bytes("of device memory", total, (double)ocl_device_number(CL_DEVICE_GLOBAL_MEM_SIZE));
    /* A CPU device's objects come on top of the host's copies of them. */
    require_bytes("of free host memory", ocl_is_cpu() ? 2 * total : largest_object,
                  host_memory_available());
}

void ocl_require_local_memory(size_t bytes)
{
    const size_t limit = ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE);
    if (bytes > limit)
        ocl_skip("needs %zu bytes of local memory; the device has %zu", bytes, limit);
}

void ocl_require_group_size(size_t work_items)
{
    size_t limit = ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (kernel)
        OCL_CALL(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                 &limit, NULL);
    if (work_items > limit)
        ocl_skip("needs groups of %zu work-items; the limit is %zu", work_items, limit);
}

bool ocl_strict_conformance(void)
{
    const char *setting = getenv("OCL_STRICT_CONFORMANCE");
    return !setting || strcmp(setting, "0") != 0;
}
