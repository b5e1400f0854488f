/* A new image holds the pixels of its host memory, or else those that are written to it. */
#include "utests/lib/memory_checks.h"

static const struct source {
    const char *name;
    cl_mem_flags flags;
} sources[] = {
    {"empty", 0},
    {"copy", CL_MEM_COPY_HOST_PTR},
    {"use_host", CL_MEM_USE_HOST_PTR},
    {"alloc_host", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR},
};

static void image_create(void)
{
    static const char *const paddings[] = {"packed", "padded_rows", "padded_slices"};
    const struct ocl_image_type *type = ocl_axis_row("type");
    const struct source *source = ocl_axis_row("source");
    struct ocl_memory_kind kinds[OCL_COUNT(paddings)];

    for (size_t i = 0; i < OCL_COUNT(paddings); i++)
        kinds[i] = (struct ocl_memory_kind){paddings[i], type->plain->create, source->flags, type,
                                            .padded_axes = i};
    OCL_CHECK_EACH_IMAGE(image, .kind = kinds,
                         .kind_count = source->flags ? 2 + (type->axes == 3) : 1,
                         .access = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE)
        OCL_CHECK("pixels")
            ocl_assert_memory(image);
}

OCL_CASE(image_create, "Creates images in every format: empty, or from packed or pitched memory.")
{
    OCL_AXIS_OF(type, ocl_image_types, OCL_SAMPLED_TYPES)
        OCL_AXIS(source, sources)
            OCL_UTEST("{type}_{source}");
}

OCL_CLAUSE("Creating Image Objects")
