/* A migration keeps the contents, unless it is told not to; the memory stays usable either way. */
#include "utests/lib/pointers.h"
#include "utests/lib/query.h"
#include "utests/lib/queueing.h"
#include "utests/lib/tracked_command.h"

enum { SIZE = 70001 };

static const struct destination {
    const char *name;
    cl_mem_migration_flags flags;
} destinations[] = {
    {"device", 0},
    {"host", CL_MIGRATE_MEM_OBJECT_HOST},
    {"device_undefined", CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED},
    {"host_undefined", CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED},
};

/* Returns the command's type. Of two SVM allocations, one moves in part and one as a whole. */
static cl_command_type migrate(const struct ocl_memory *two[2], cl_mem_migration_flags flags,
                               cl_event *done)
{
    if (two[0]->object) {
        /* The specification does not give the list back on return. */
        cl_mem *list = ocl_alloc(2 * sizeof(cl_mem));

        list[0] = two[0]->object;
        list[1] = two[1]->object;
        OCL_CALL(clEnqueueMigrateMemObjects, queue, 2, list, flags, 0, NULL, done);
        return CL_COMMAND_MIGRATE_MEM_OBJECTS;
    }
    if (two[0]->kind->usm_type) {
        const struct ocl_memory *whole = ocl_whole_of(two[0]);

        OCL_CALL(OCL_EXT(clEnqueueMigrateMemINTEL), queue, whole->host.start, whole->size[0], flags,
                 0, NULL, done);
        return CL_COMMAND_MIGRATEMEM_INTEL;
    }
    OCL_CALL(clEnqueueSVMMigrateMem, queue, 2,
             (const void *[]){two[0]->host.start, two[1]->host.start}, (size_t[]){SIZE / 2, 0},
             flags, 0, NULL, done);
    return CL_COMMAND_SVM_MIGRATE_MEM;
}

static void check_migration(const struct ocl_memory_kind *kind, cl_mem_migration_flags flags)
{
    const struct ocl_memory *two[] = {ocl_track_buffer(kind, SIZE), ocl_track_buffer(kind, SIZE)};
    uint8_t changed = ++two[0]->expected.start[7];
    struct ocl_command fill = ocl_fill_command(two[0], 7, 1, &changed, 1);
    cl_event *done = ocl_event();

    /* A command still in the queue changes the memory, so moving a stale copy shows. */
    OCL_CALL(ocl_enqueue, &fill, queue, OCL_NO_EVENTS);
    const cl_command_type type = migrate(two, flags, done);
    OCL_WAIT_FOR(*done);
    for (int i = 0; i < 2; i++) {
        if (flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
            ocl_write_model(two[i]->object ? two[i] : ocl_whole_of(two[i]));
        ocl_assert_memory(two[i]);
        ocl_fill(two[i], &(struct ocl_box){{1}, {SIZE / 3, 1, 1}, .way = ocl_way(0)}, &changed, 1);
    }
    /* An SVM migration has had a command type of its own only since OpenCL 3.0. */
    if (type != CL_COMMAND_SVM_MIGRATE_MEM || ocl_has_version(3, 0))
        OCL_CHECK_ANSWER(OCL_OF(EVENT, *done), CL_EVENT_COMMAND_TYPE, cl_command_type, type);
}

static void buffer_migrate(void)
{
    const struct ocl_memory_kind *kind = ocl_axis_row("kind");
    /* For USM, flags of 0 are an error before this revision. */
    const bool needs_flags = kind->usm_type && ocl_extension_version(kind->covers) <
                                                   (cl_version)CL_MAKE_VERSION(1, 2, 0);

    ocl_require_kind(kind);
    if (kind->copy == CL_COMMAND_SVM_MEMCPY) {
        ocl_require_version(2, 1);
        ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    }
    for (size_t i = 0; i < OCL_COUNT(destinations); i++)
        if (destinations[i].flags || !needs_flags)
            OCL_CHECK("to_%s", destinations[i].name)
                check_migration(kind, destinations[i].flags);
}

OCL_CASE(buffer_migrate, "Migrates buffers, SVM and shared USM to the device and to the host.")
{
    OCL_AXIS(kind, ocl_buffer_kinds)
        OCL_UTEST("{kind}");
    OCL_AXIS_OF(kind, ocl_svm_kinds, OCL_FINE_SVM + 1)
        OCL_UTEST("{kind}", .covers = "OpenCL_2.1");
    OCL_AXIS_OF(kind, &ocl_svm_kinds[OCL_SHARED_USM], 1)
        OCL_UTEST("{kind}", .covers = kind->covers);
}

OCL_CLAUSE("Migrating Memory Objects; Shared Virtual Memory")
