/* Tracked memory: a buffer, an image, SVM, USM or host memory, with a host model of what it should
 * hold. It starts with random contents. A kind of memory is a row of a table, so an axis can take
 * it. */
#ifndef CLAFOUTIS_LIB_MEMORY_H
#define CLAFOUTIS_LIB_MEMORY_H

#include "utests/lib/command.h"
#include "utests/lib/pixel.h"
#include "utests/lib/region.h"

enum { OCL_PLAIN_BUFFER, OCL_USE_HOST_BUFFER, OCL_SUB_BUFFER = 4, OCL_BUFFER_KINDS = 6 };
/* Memory that is named by a pointer: SVM of each grain, then Intel's unified shared memory. */
enum { OCL_COARSE_SVM, OCL_FINE_SVM, OCL_ATOMIC_SVM, OCL_SYSTEM_SVM };
enum { OCL_HOST_USM = 4, OCL_DEVICE_USM, OCL_SHARED_USM, OCL_SVM_KINDS, OCL_USM_KINDS = 3 };
/* The first image kinds are the plain ones of each type; all but the last of those can be sampled.
 * The next ones repeat the types with CL_MEM_USE_HOST_PTR. */
enum { OCL_IMAGE_1D, OCL_IMAGE_1D_ARRAY, OCL_IMAGE_2D, OCL_IMAGE_2D_ARRAY, OCL_IMAGE_3D };
enum { OCL_IMAGE_1D_BUFFER = 5, OCL_SAMPLED_TYPES = 5, OCL_IMAGE_TYPES, OCL_IMAGE_KINDS = 15 };

extern const struct ocl_image_type {
    const char *name;
    const struct ocl_memory_kind *plain;
    cl_mem_object_type id;
    int dimensions;
    int axes;                 /* one more for an array, whose layer is the last coordinate */
    cl_device_info limits[3]; /* the query for the largest size on each axis */
} ocl_image_types[OCL_IMAGE_TYPES];

struct ocl_memory;
extern const struct ocl_memory_kind {
    const char *name;
    void (*create)(struct ocl_memory *);
    cl_mem_flags flags;
    const struct ocl_image_type *type;    /* NULL for plain bytes */
    const struct ocl_memory_kind *buffer; /* the kind that an image is a view of */
    int padded_axes;            /* of an image's host memory: 1 for rows, 2 for slices too */
    int misalignment;           /* of a buffer's host memory */
    bool guarded;               /* it lies inside a larger allocation */
    bool unmapped_access;       /* the host may use the pointer without a mapping */
    cl_command_type copy, fill; /* if set, these replace the buffer commands */
    const char *covers;         /* for a variant's .covers */
    cl_bitfield svm_capability; /* what it needs beyond coarse-grained SVM */
    cl_device_info usm_query;   /* the query for what the device can do with this kind of USM */
    cl_uint usm_type;           /* as CL_MEM_ALLOC_TYPE_INTEL gives it */
} ocl_buffer_kinds[OCL_BUFFER_KINDS], ocl_svm_kinds[OCL_SVM_KINDS],
    ocl_image_kinds[OCL_IMAGE_KINDS], ocl_host_kind,
    ocl_addressed_kind; /* a buffer of cl_ext_buffer_device_address */

struct ocl_memory {
    /* What ocl_track is asked for. */
    const struct ocl_memory_kind *kind;
    cl_mem_flags flags;                    /* of access */
    const struct ocl_pixel_format *format; /* NULL for plain bytes */
    size_t size[3];                        /* in pixels or bytes; becomes 1 on a missing axis */

    cl_mem object;
    struct ocl_pitched host;         /* SVM, USM, host or CL_MEM_USE_HOST_PTR memory; else NULL */
    struct ocl_pitched expected;     /* a case does here what it asks of the driver */
    const struct ocl_memory *parent; /* what it is a view of, or NULL */
    const char *text;                /* for messages */
    cl_ulong address;                /* where kernels see SVM, USM or an addressed buffer; else 0 */
};

/* Why the device cannot have that memory, or NULL. ocl_track skips with this reason. */
const char *ocl_why_unsupported(const struct ocl_memory *wanted);
void ocl_require_kind(const struct ocl_memory_kind *kind);
#define OCL_NO_SUCH_FORMAT "the device reports no such image format"
const struct ocl_memory *ocl_track(struct ocl_memory wanted);
/* A sub-buffer, or a part of other plain bytes. It shares its parent's model. */
const struct ocl_memory *ocl_track_view(const struct ocl_memory *parent, size_t offset,
                                        size_t size);
/* An offset for sub-buffers: at least 512 bytes, and no better aligned than it has to be. */
size_t ocl_sub_buffer_step(void);

/* The allocation that the memory is a view of, or else the memory itself. */
const struct ocl_memory *ocl_whole_of(const struct ocl_memory *memory);

/* Writes through the memory itself, or through the buffer that an image is a view of. */
void ocl_write_model(const struct ocl_memory *memory);
/* Compares the whole allocation that the memory is a view of. */
void ocl_assert_memory(const struct ocl_memory *memory);

#define ocl_track(...) OCL_AT(ocl_track(__VA_ARGS__))
#define ocl_track_view(...) OCL_AT(ocl_track_view(__VA_ARGS__))
#define ocl_write_model(...) OCL_AT(ocl_write_model(__VA_ARGS__))
#define ocl_assert_memory(...) OCL_AT(ocl_assert_memory(__VA_ARGS__))

#define OCL_TRACK(...) ocl_track((struct ocl_memory){.kind = __VA_ARGS__})
#define ocl_track_buffer(kind, bytes) OCL_TRACK(kind, .size = {bytes})
#define ocl_track_host(bytes) OCL_TRACK(&ocl_host_kind, .size = {bytes})
#define ocl_track_image(kind, access, pixel_format, pixels)                                        \
    OCL_TRACK(kind, .flags = access, .format = pixel_format, .size = OCL_XYZ(pixels))

#endif
