#include "utests/utest_helper.h"

uint64_t ocl_device_number(cl_device_info query)
{
    struct ocl_number_answer answer = {{OCL_UNWRITTEN, OCL_UNWRITTEN}, 0};
    OCL_CALL(clGetDeviceInfo, device, query, sizeof answer.words, answer.words, &answer.size);
    char call[32];
    snprintf(call, sizeof call, "clGetDeviceInfo(0x%X)", query);
    return ocl_answered_number(call, &answer);
}

static void *device_answer(cl_device_info query, size_t *size)
{
    *size = OCL_UNWRITTEN * (SIZE_MAX / UINT32_MAX);
    OCL_CALL(clGetDeviceInfo, device, query, 0, NULL, size);
    void *answer = ocl_alloc_zeroed(*size + 1);
    if (*size)
        OCL_CALL(clGetDeviceInfo, device, query, *size, answer, NULL);
    return answer;
}

const char *ocl_device_text(cl_device_info query)
{
    size_t size;
    return device_answer(query, &size);
}

const size_t *ocl_max_group_sides(void)
{
    size_t size;
    const size_t *sides = device_answer(CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);
    if (size != ocl_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) * sizeof *sides)
        ocl_fail("the %zu bytes of CL_DEVICE_MAX_WORK_ITEM_SIZES are not a size for each dimension",
                 size);
    return sides;
}

bool ocl_is_cpu(void)
{
    return ocl_device_number(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

bool ocl_is_embedded(void)
{
    return strcmp(ocl_device_text(CL_DEVICE_PROFILE), "EMBEDDED_PROFILE") == 0;
}

/* The specification fixes the forms "OpenCL 1.2 vendor's text" and "OpenCL C 1.2 vendor's text". */
static bool is_at_least(const char *version, int major, int minor)
{
    char *end;
    const long has_major = strtol(version + strcspn(version, "0123456789"), &end, 10);
    const long has_minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return has_major > major || (has_major == major && has_minor >= minor);
}

bool ocl_has_version(int major, int minor)
{
    return is_at_least(ocl_device_text(CL_DEVICE_VERSION), major, minor);
}

bool ocl_platform_has_version(int major, int minor)
{
    size_t size = 0;
    OCL_CALL(clGetPlatformInfo, platform, CL_PLATFORM_VERSION, 0, NULL, &size);
    char *version = ocl_alloc_zeroed(size + 1);
    OCL_CALL(clGetPlatformInfo, platform, CL_PLATFORM_VERSION, size, version, NULL);
    return is_at_least(version, major, minor);
}

/* Looks in one of OpenCL 3.0's lists for a name, or else for a version. */
static const cl_name_version *find_listed(cl_device_info query, const char *name,
                                          cl_version version)
{
    size_t size;
    const cl_name_version *entries = device_answer(query, &size);
    for (size_t i = 0; i < size / sizeof *entries; i++)
        if (name ? strncmp(entries[i].name, name, sizeof entries[i].name) == 0
                 : (entries[i].version & ~CL_VERSION_PATCH_MASK) == version)
            return &entries[i];
    return NULL;
}

bool ocl_has_feature(const char *name)
{
    return ocl_has_version(3, 0) && ocl_has_compiler() &&
           find_listed(CL_DEVICE_OPENCL_C_FEATURES, name, 0);
}

bool ocl_has_language(int major, int minor)
{
    if (!ocl_has_compiler())
        return false;
    if (ocl_has_version(3, 0))
        return find_listed(CL_DEVICE_OPENCL_C_ALL_VERSIONS, NULL, CL_MAKE_VERSION(major, minor, 0));
    return is_at_least(ocl_device_text(CL_DEVICE_OPENCL_C_VERSION), major, minor);
}

bool ocl_has_compiler(void)
{
    return ocl_device_number(CL_DEVICE_COMPILER_AVAILABLE) != 0;
}

bool ocl_has_linker(void)
{
    return ocl_device_number(CL_DEVICE_LINKER_AVAILABLE) != 0;
}

bool ocl_has_spirv(void)
{
    return (ocl_has_version(2, 1) || ocl_has_extension("cl_khr_il_program")) &&
           strstr(ocl_device_text(CL_DEVICE_IL_VERSION), "SPIR-V");
}

bool ocl_has_spirv_version(int minor)
{
    return ocl_has_spirv() &&
           strstr(ocl_device_text(CL_DEVICE_IL_VERSION), ocl_format("SPIR-V_1.%d", minor));
}

bool ocl_has_int64(void)
{
    return !ocl_is_embedded() || ocl_has_extension("cles_khr_int64") ||
           ocl_has_feature("__opencl_c_int64");
}

bool ocl_has_extension(const char *name)
{
    return strstr(ocl_format(" %s ", ocl_device_text(CL_DEVICE_EXTENSIONS)),
                  ocl_format(" %s ", name)) != NULL;
}

cl_version ocl_extension_version(const char *name)
{
    if (!ocl_has_version(3, 0) && !ocl_has_extension("cl_khr_extended_versioning"))
        return 0;
    const cl_name_version *entry = find_listed(CL_DEVICE_EXTENSIONS_WITH_VERSION, name, 0);
    return entry ? entry->version : 0;
}

bool ocl_has_images(void)
{
    return ocl_device_number(CL_DEVICE_IMAGE_SUPPORT) != 0;
}

bool ocl_has_3d_images(void)
{
    return !ocl_is_embedded() || ocl_device_number(CL_DEVICE_IMAGE3D_MAX_WIDTH) > 0;
}

bool ocl_has_image_writes(cl_mem_object_type type)
{
    if (type == CL_MEM_OBJECT_IMAGE3D)
        return ocl_has_extension("cl_khr_3d_image_writes");
    return type != CL_MEM_OBJECT_IMAGE2D_ARRAY || !ocl_is_embedded() || ocl_has_version(2, 0) ||
           ocl_has_extension("cles_khr_2d_image_array_writes");
}

bool ocl_has_fp64(void)
{
    return ocl_has_extension("cl_khr_fp64");
}

bool ocl_has_svm(cl_device_svm_capabilities capability)
{
    return ocl_has_version(2, 0) && ocl_device_number(CL_DEVICE_SVM_CAPABILITIES) & capability;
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
        ocl_skip("needs OpenCL %d.%d", major, minor);
}

static void require(bool present, const char *what)
{
    if (!present)
        ocl_skip("needs %s", what);
}

void ocl_require_extension(const char *name)
{
    require(ocl_has_extension(name), name);
}

void ocl_require_revision(const char *extension, int major, int minor, int patch)
{
    ocl_require_extension(extension);
    require(ocl_extension_version(extension) >= (cl_version)CL_MAKE_VERSION(major, minor, patch),
            ocl_format("revision %d.%d.%d of %s", major, minor, patch, extension));
}

void ocl_require_feature(const char *name)
{
    require(ocl_has_feature(name), name);
}

const char *ocl_require_language(int major, int minor)
{
    require(ocl_has_language(major, minor), ocl_format("OpenCL C %d.%d", major, minor));
    return ocl_format("-cl-std=CL%d.%d", major, minor);
}

const char *ocl_require_language_2(void)
{
    return ocl_require_language(ocl_has_version(3, 0) ? 3 : 2, 0);
}

void ocl_require_compiler(void)
{
    require(ocl_has_compiler(), "a compiler");
}

void ocl_require_linker(void)
{
    require(ocl_has_linker(), "a linker");
}

void ocl_require_spirv(void)
{
    require(ocl_has_spirv(), "SPIR-V");
}

void ocl_require_int64(void)
{
    require(ocl_has_int64(), "64-bit integers");
}

void ocl_require_images(void)
{
    require(ocl_has_images(), "images");
}

void ocl_require_svm(cl_device_svm_capabilities capability)
{
    require(ocl_has_svm(~0ull), "shared virtual memory");
    require(ocl_has_svm(capability), "this kind of shared virtual memory");
}

void ocl_require_fp64(void)
{
    require(ocl_has_fp64(), "double precision (cl_khr_fp64)");
}

void *ocl_extension_function(const char *extension, const char *name)
{
    ocl_require_extension(extension);
    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!function)
        ocl_fail("the device lists %s, but the driver has no %s", extension, name);
    return function;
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

static void require_bytes(const char *what, double bytes, double limit, bool is_of_device)
{
    if (bytes <= limit)
        return;
    const char *reason =
        ocl_format("needs %.4g GB %s; the limit is %.4g GB", bytes / 1e9, what, limit / 1e9);
    /* The limits of a device that shares the host's memory follow the size of that. */
    if (is_of_device && !ocl_is_cpu() && !ocl_device_number(CL_DEVICE_HOST_UNIFIED_MEMORY))
        ocl_skip_for_card("%s", reason);
    ocl_skip_for_machine("%s", reason);
}

void ocl_require_memory(double largest_object, double total)
{
    require_bytes("of device memory in one object", largest_object,
                  (double)ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE), true);
    require_bytes("of device memory", total, (double)ocl_device_number(CL_DEVICE_GLOBAL_MEM_SIZE),
                  true);
    /* A CPU device's objects come on top of the host's copies of them. */
    require_bytes("of free host memory", ocl_is_cpu() ? 2 * total : largest_object,
                  ocl_host_memory_available(), false);
}

void ocl_require_local_memory(size_t bytes)
{
    const size_t limit = ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE);
    /* Above the full profile's minimum, the size is the card's, or that of a CPU's cache. */
    if (bytes > limit)
        (limit < 32 << 10 ? ocl_skip : ocl_skip_for_machine)(
            "needs %zu bytes of local memory; the device has %zu", bytes, limit);
}

void ocl_require_group_size(size_t work_items)
{
    size_t limit = ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (kernel)
        limit = OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
    if (work_items > limit)
        ocl_skip("needs groups of %zu work-items; the limit is %zu", work_items, limit);
}

void ocl_require_group_shape(size_t x, size_t y, size_t z)
{
    const size_t *sides = ocl_max_group_sides();
    ocl_require_group_size(x * y * z);
    if (x > sides[0] || y > sides[1] || z > sides[2])
        ocl_skip("the device allows no groups of %zu x %zu x %zu", x, y, z);
}

bool ocl_strict_conformance(void)
{
    const char *setting = getenv("OCL_STRICT_CONFORMANCE");
    return !setting || strcmp(setting, "0") != 0;
}
