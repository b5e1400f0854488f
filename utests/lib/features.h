/* What the device offers, and the skips that follow from what it lacks. utest_helper.h includes
 * this. */
#ifndef CLAFOUTIS_LIB_FEATURES_H
#define CLAFOUTIS_LIB_FEATURES_H

#include "../api/device.h"
#include "../api/extensions.h"

/* Any integer, boolean or bit-field query; any string query. */
uint64_t ocl_device_number(cl_device_info query);
const char *ocl_device_text(cl_device_info query);
/* The most work-items along each dimension of a group. */
const size_t *ocl_max_group_sides(void);
#define ocl_device_number(query) OCL_AT(ocl_device_number(query))
#define ocl_device_text(query) OCL_AT(ocl_device_text(query))

bool ocl_is_cpu(void);
bool ocl_is_embedded(void);
/* Some rules of the API go by the platform's version, the rest by the device's. */
bool ocl_platform_has_version(int major, int minor);
bool ocl_has_version(int major, int minor);
bool ocl_has_extension(const char *name);
/* The revision that the device reports for an extension, as from CL_MAKE_VERSION; else 0. */
cl_version ocl_extension_version(const char *name);
/* An optional feature of OpenCL C 3.0, such as "__opencl_c_subgroups". */
bool ocl_has_feature(const char *name);
/* Whether -cl-std takes this version of OpenCL C. */
bool ocl_has_language(int major, int minor);
bool ocl_has_compiler(void);
bool ocl_has_linker(void);
bool ocl_has_spirv(void);
/* Whether the device lists SPIR-V 1.`minor`. */
bool ocl_has_spirv_version(int minor);
bool ocl_has_int64(void);
bool ocl_has_images(void);
bool ocl_has_3d_images(void);
/* Whether kernels can write to this type of image. */
bool ocl_has_image_writes(cl_mem_object_type type);
bool ocl_has_fp64(void);
bool ocl_has_svm(cl_device_svm_capabilities capability);
bool ocl_has_format(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format);

/* Each skips the case, with the reason, on a device that lacks what it names. */
void ocl_require_version(int major, int minor);
void ocl_require_extension(const char *name);
/* The extension, in this revision or a later one. */
void ocl_require_revision(const char *extension, int major, int minor, int patch);
void ocl_require_feature(const char *name);
/* Each returns the build option that selects it. The second takes OpenCL C 2.0 or 3.0. */
const char *ocl_require_language(int major, int minor);
const char *ocl_require_language_2(void);
/* The ocl_build functions call this by themselves. */
void ocl_require_compiler(void);
void ocl_require_linker(void);
void ocl_require_spirv(void);
void ocl_require_int64(void);
void ocl_require_images(void);
void ocl_require_fp64(void);
void ocl_require_svm(cl_device_svm_capabilities capability);
void ocl_require_format(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format);
/* A height or depth of 0 means that the image lacks that dimension. */
void ocl_require_image_size(size_t width, size_t height, size_t depth);
/* In bytes, as doubles so that a huge --param cannot wrap around. */
void ocl_require_memory(double largest_object, double total);
void ocl_require_local_memory(size_t bytes);
/* Also holds the size against the current kernel's own limit, if there is a current kernel. */
void ocl_require_group_size(size_t work_items);
void ocl_require_group_shape(size_t x, size_t y, size_t z);

/* A function of an extension, with the type that the headers declare for it. It skips the case
 * where the device lacks the extension, and fails it where the driver lacks the function. */
#define OCL_EXTENSION_FUNCTION(extension, name)                                                    \
    ((__typeof__(&name))OCL_AT(ocl_extension_function(extension, #name)))
/* The same for a function of api/extensions.h, whatever the headers declare. */
#define OCL_EXT(name)                                                                              \
    ((ocl_##name##_fn)OCL_AT(ocl_extension_function(ocl_extension_of_##name, #name)))
void *ocl_extension_function(const char *extension, const char *name);

/* True unless OCL_STRICT_CONFORMANCE=0 asks for relaxed accuracy limits. */
bool ocl_strict_conformance(void);

#endif
