/* A semaphore and one imported from its opaque file descriptor behave as a single semaphore. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/semaphores.h"
#include "utests/lib/variant_list.h"

#include <unistd.h>

#define OPAQUE_FD CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR

static void require_descriptors(cl_device_info list, const char *action)
{
    ocl_require_extension("cl_khr_external_semaphore");
    ocl_require_extension("cl_khr_external_semaphore_opaque_fd");
    if (!ocl_lists_semaphore_type(list, OPAQUE_FD))
        ocl_skip("the device does not %s semaphores as opaque file descriptors", action);
}

static cl_semaphore_khr new_exportable(void)
{
    const cl_properties properties[] = {OCL_BINARY_SEMAPHORE, CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR,
                                        OPAQUE_FD, CL_SEMAPHORE_EXPORT_HANDLE_TYPES_LIST_END_KHR,
                                        0};
    cl_semaphore_khr semaphore;

    require_descriptors(CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, "export");
    OCL_CALL2(ocl_create_semaphore, semaphore, ctx, properties);
    return semaphore;
}

static int descriptor_of(cl_semaphore_khr semaphore)
{
    int descriptor = -1;
    size_t size = 0;

    OCL_CALL(OCL_EXT(clGetSemaphoreHandleForTypeKHR), semaphore, device, OPAQUE_FD,
             sizeof descriptor, &descriptor, &size);
    OCL_ASSERT_EQUAL(size, sizeof descriptor);
    OCL_ASSERT(descriptor >= 0);
    return descriptor;
}

/* The driver takes the descriptor over. */
static cl_semaphore_khr import(cl_context context, int descriptor)
{
    cl_semaphore_khr semaphore;

    OCL_CALL2(ocl_create_semaphore, semaphore, context,
              (cl_properties[]){OCL_BINARY_SEMAPHORE, OPAQUE_FD, descriptor, 0});
    return semaphore;
}

static void shared(bool other_context, bool duplicated)
{
    require_descriptors(CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, "import");

    cl_semaphore_khr exported = new_exportable();
    cl_context context = other_context ? ocl_new_context() : ctx;
    cl_command_queue other = ocl_new_queue(context, 0);
    const int descriptor = descriptor_of(exported);
    cl_semaphore_khr imported = import(context, duplicated ? dup(descriptor) : descriptor);

    if (duplicated)
        close(descriptor);
    OCL_ASSERT(imported != exported);
    OCL_CHECK("to_imported")
        ocl_assert_signal_awaited(queue, exported, other, imported);
    OCL_CHECK("to_exported")
        ocl_assert_signal_awaited(other, imported, queue, exported);
}

static void queries(void)
{
    const struct ocl_queried of = OCL_OF(SEMAPHORE, new_exportable());

    OCL_CHECK_ANSWER(of, CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, cl_uint, OPAQUE_FD);
    if (ocl_extension_version("cl_khr_external_semaphore") >=
        (cl_version)CL_MAKE_VERSION(0, 9, 1)) {
        OCL_CHECK_ANSWER(of, CL_SEMAPHORE_EXPORTABLE_KHR, cl_bool, CL_TRUE);
        OCL_CHECK("plain")
            OCL_CHECK_ANSWER(OCL_OF(SEMAPHORE, ocl_new_semaphore(ctx)), CL_SEMAPHORE_EXPORTABLE_KHR,
                             cl_bool, CL_FALSE);
    }
}

/* What all the platform's devices can import or export, each of them can. */
static void handle_types(cl_platform_info of_platform, cl_device_info of_device)
{
    size_t size;

    ocl_require_extension("cl_khr_external_semaphore");

    const cl_uint *types = ocl_answer(OCL_OF(PLATFORM, platform), of_platform, &size);
    OCL_ASSERT_EQUAL(size % sizeof *types, 0);
    for (size_t i = 0; i < size / sizeof *types; i++)
        OCL_ASSERT(ocl_lists_semaphore_type(of_device, types[i]));
}

static cl_int export_from(cl_semaphore_khr semaphore, cl_device_id with, size_t capacity)
{
    require_descriptors(CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, "export");
    return OCL_EXT(clGetSemaphoreHandleForTypeKHR)(semaphore, with, OPAQUE_FD, capacity,
                                                   ocl_scratch(), NULL);
}

static void semaphore_export(void)
{
    OCL_VARIANT("same_context", shared(false, false));
    OCL_VARIANT("other_context", shared(true, false));
    OCL_VARIANT("duplicated_descriptor", shared(false, true));
    OCL_VARIANT("queries", queries());
    OCL_VARIANT("import_types", handle_types(CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR,
                                             CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR));
    OCL_VARIANT("export_types", handle_types(CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR,
                                             CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR));
    ocl_errors_of_clause("Exporting Semaphore External Handles");
    OCL_REFUSED("no_semaphore", CL_INVALID_SEMAPHORE_KHR, export_from, NULL, device, sizeof(int));
    OCL_REFUSED("no_device", CL_INVALID_DEVICE, export_from, new_exportable(), NULL, sizeof(int));
    OCL_REFUSED("not_exportable", CL_INVALID_VALUE, export_from, ocl_new_semaphore(ctx), device,
                sizeof(int));
    OCL_REFUSED("short_handle", CL_INVALID_VALUE, export_from, new_exportable(), device,
                sizeof(int) - 1);
}

OCL_LIST_CASE(semaphore_export, "Exports a semaphore as a file descriptor, and imports it again.")

OCL_CLAUSE("Exporting Semaphore External Handles; Importing Semaphore External Handles")
OCL_COVERS("cl_khr_external_semaphore cl_khr_external_semaphore_opaque_fd")
