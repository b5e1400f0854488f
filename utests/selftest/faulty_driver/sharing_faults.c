/* Small faults in memory that devices or the host share, in sub-devices, and in property lists. */
#include "fault.h"

#include <stdint.h>

FAULT(svm_argument_rounded); /* down to 256 bytes */
FAULT(atomic_add_returns_even);
FAULT(host_migration_zeroes_word);
FAULT(sub_device_has_no_parent);
FAULT(last_binary_size_is_0);
FAULT(sampler_list_unended);

static cl_icd_dispatch real;

static cl_int set_pointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return real.clSetKernelArgSVMPointer(kernel, index,
                                         (const char *)pointer - (uintptr_t)pointer % 256);
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    return create_after_prelude(
        &real,
        "#undef atomic_fetch_add_explicit\n#define atomic_fetch_add_explicit(at, ...) "
        "(_cl_atomic_fetch_add_explicit(at, __VA_ARGS__) & ~1u)\n",
        context, count, strings, lengths, status);
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                      cl_mem_migration_flags flags, EVENT_PARAMETERS)
{
    if (flags == CL_MIGRATE_MEM_OBJECT_HOST)
        real.clEnqueueFillBuffer(queue, objects[count - 1], "\0\0\0", 4, 0, 4, waits, wait_list,
                                 NULL);
    return real.clEnqueueMigrateMemObjects(queue, count, objects, flags, EVENTS);
}

static cl_int describe_device(cl_device_id device, cl_device_info query, ANSWER_PARAMETERS)
{
    if (query == CL_DEVICE_PARENT_DEVICE)
        return answer_with(&(cl_device_id){NULL}, sizeof device, ANSWER);
    return real.clGetDeviceInfo(device, query, ANSWER);
}

static cl_int describe_program(cl_program program, cl_program_info query, ANSWER_PARAMETERS)
{
    const cl_int status = real.clGetProgramInfo(program, query, ANSWER);

    if (query == CL_PROGRAM_BINARY_SIZES && answer && capacity == 2 * sizeof(size_t))
        ((size_t *)answer)[1] = 0;
    return status;
}

static cl_int describe_sampler(cl_sampler sampler, cl_sampler_info query, ANSWER_PARAMETERS)
{
    cl_properties list[16];
    size_t size = 0;

    if (query != CL_SAMPLER_PROPERTIES)
        return real.clGetSamplerInfo(sampler, query, ANSWER);
    real.clGetSamplerInfo(sampler, query, sizeof list, list, &size);
    return answer_with(list, size ? size - sizeof *list : 0, ANSWER);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    if (svm_argument_rounded.on)
        table->clSetKernelArgSVMPointer = set_pointer;
    if (atomic_add_returns_even.on)
        table->clCreateProgramWithSource = create_program;
    if (host_migration_zeroes_word.on)
        table->clEnqueueMigrateMemObjects = migrate;
    if (sub_device_has_no_parent.on)
        table->clGetDeviceInfo = describe_device;
    if (last_binary_size_is_0.on)
        table->clGetProgramInfo = describe_program;
    if (sampler_list_unended.on)
        table->clGetSamplerInfo = describe_sampler;
}
