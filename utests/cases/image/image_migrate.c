/* A migration keeps an image's pixels, whatever the pitches of its host memory. */
#include "utests/lib/queueing.h"
#include "utests/lib/tracked_command.h"

static void migrate(const struct ocl_memory *image, cl_mem_migration_flags flags)
{
    OCL_CALL(clEnqueueMigrateMemObjects, queue, 1, &image->object, flags, OCL_NO_EVENTS);
}

static void image_migrate(void)
{
    const struct ocl_memory *image =
        OCL_TRACK(ocl_axis_row("kind"), CL_MEM_READ_WRITE,
                  ocl_pixel_format(CL_RGBA, CL_UNSIGNED_INT8), .size = {13, 5, 3});

    OCL_CHECK("to_device") {
        migrate(image, 0);
        ocl_assert_memory(image);
    }
    /* The fill leaves the device with the only current copy. */
    OCL_CHECK("to_host_and_back") {
        ocl_fill(image, &(struct ocl_box){{1}, {7, 1, 1}, .way = ocl_way(0)}, ocl_random_bytes(4),
                 4);
        migrate(image, CL_MIGRATE_MEM_OBJECT_HOST);
        migrate(image, 0);
        ocl_assert_memory(image);
    }
}

OCL_CASE(image_migrate, "Migrates images with storage of their own to the device and to the host.")
{
    OCL_AXIS(kind, ocl_image_kinds)
        if (!kind->buffer)
            OCL_UTEST("{kind}");
}

OCL_CLAUSE("Migrating Memory Objects")
