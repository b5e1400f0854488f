/* A buffer with a fixed address, which kernels take as a pointer. */
#include "utests/lib/pointers.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

enum { SIZE = 5000 };

static const struct ocl_memory *new_buffer(void)
{
    return ocl_track_buffer(&ocl_addressed_kind, SIZE);
}

static void kernel_at(size_t offset)
{
    const struct ocl_memory *buffer = new_buffer();

    ocl_increment_at(buffer, offset);
    ocl_assert_memory(buffer);
}

static void address_stays(void)
{
    const struct ocl_memory *buffer = new_buffer(), *other = new_buffer();

    OCL_ASSERT(buffer->address + SIZE <= other->address ||
               other->address + SIZE <= buffer->address);
    OCL_CALL(clEnqueueMigrateMemObjects, queue, 1, &buffer->object, CL_MIGRATE_MEM_OBJECT_HOST,
             OCL_NO_EVENTS);
    ocl_increment_at(buffer, 0);
    ocl_assert_memory(buffer);
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, buffer->object), CL_MEM_DEVICE_ADDRESS_EXT, cl_ulong,
                     buffer->address);
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, buffer->object), CL_MEM_PROPERTIES, cl_mem_properties,
                     CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0);
}

static void require_addresses(void)
{
    ocl_require_revision("cl_ext_buffer_device_address", 1, 0, 2);
}

static void over_svm(void)
{
    const cl_mem_properties properties[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};

    require_addresses();

    const struct ocl_memory *svm = ocl_whole_of(ocl_track_buffer(ocl_svm_kinds, SIZE));
    OCL_CALL2(clCreateBufferWithProperties, buf[0], ctx, properties, CL_MEM_USE_HOST_PTR, SIZE,
              svm->host.start);
    OCL_ASSERT_EQUAL(OCL_QUERY(clGetMemObjectInfo, buf[0], CL_MEM_DEVICE_ADDRESS_EXT),
                     svm->address);
}

static cl_int ask_plain_buffer(size_t capacity)
{
    require_addresses();
    return clGetMemObjectInfo(ocl_sample_buffer(ctx, 0), CL_MEM_DEVICE_ADDRESS_EXT, capacity,
                              ocl_scratch(), NULL);
}

static cl_int set_argument(bool with_kernel, cl_uint index)
{
    const struct ocl_memory *buffer = new_buffer();

    return OCL_EXT(clSetKernelArgDevicePointerEXT)(
        with_kernel ? ocl_new_sequence(NULL)->kernel : NULL, index, buffer->address);
}

static void buffer_device_address(void)
{
    OCL_VARIANT("kernel", kernel_at(0));
    OCL_VARIANT("kernel_at_offset", kernel_at(1028));
    OCL_VARIANT("linked_list", ocl_check_linked_list(&ocl_addressed_kind, OCL_BY_START));
    OCL_VARIANT("address_stays", address_stays());
    OCL_VARIANT("over_svm", over_svm());
    ocl_errors_of_clause("Memory Object Queries");
    OCL_REFUSED("address_of_plain_buffer", CL_INVALID_OPERATION, ask_plain_buffer, 8);
    ocl_errors_of_clause("Setting Kernel Arguments");
    OCL_REFUSED("no_kernel", CL_INVALID_KERNEL, set_argument, false, 0);
    OCL_REFUSED("index_past_the_last", CL_INVALID_ARG_INDEX, set_argument, true, 2);
}

OCL_LIST_CASE(buffer_device_address, "Kernels reach a buffer by its address on the device.")

OCL_CLAUSE("Creating Buffer Objects; Setting Kernel Arguments")
OCL_COVERS("cl_ext_buffer_device_address")
