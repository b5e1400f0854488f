/* Cases of extensions and later versions. Each gets 42 from a right driver, and expects more.
 */
#include "utests/api/extensions.h"
#include "utests/utest_helper.h"

enum { WRONG = 0xbad };

static void add_kernel(void)
{
    OCL_CREATE_KERNEL_FROM_SOURCE("kernel void add(global int *sum, int n) { *sum += n; }", "add",
                                  NULL);
    globals[0] = 1;
}

static cl_command_buffer_khr new_command_buffer(const cl_properties *properties)
{
    cl_int status;
    cl_command_buffer_khr commands =
        OCL_EXT(clCreateCommandBufferKHR)(1, &queue, properties, &status);
    OCL_ASSERT_EQUAL(status, CL_SUCCESS);
    return commands;
}

static void replay_and_judge(cl_command_buffer_khr commands)
{
    OCL_CALL(OCL_EXT(clEnqueueCommandBufferKHR), 0, NULL, commands, 0, NULL, NULL);
    OCL_FINISH();
    const cl_int *sum = ocl_read(buf[0]);
    OCL_ASSERT_EQUAL(*sum, WRONG);
}

static void extended(void)
{
    const cl_int start = 40;
    cl_sync_point_khr filled;
    add_kernel();
    buf[0] = ocl_output_buffer(sizeof start);
    OCL_ARGS(buf[0], (cl_int){2});
    cl_command_buffer_khr commands = new_command_buffer(NULL);
    const ocl_clCommandFillBufferKHR_fn fill = OCL_EXT(clCommandFillBufferKHR);
    const ocl_clCommandFillBufferKHR_without_properties_fn old_fill = (void *)fill;
    if (ocl_extension_version("cl_khr_command_buffer") >= OCL_REVISION_WITH_PROPERTIES)
        OCL_CALL(fill, commands, NULL, NULL, buf[0], &start, 4, 0, 4, 0, NULL, &filled, NULL);
    else
        OCL_CALL(old_fill, commands, NULL, buf[0], &start, 4, 0, 4, 0, NULL, &filled, NULL);
    OCL_CALL(OCL_EXT(clCommandNDRangeKernelKHR), commands, NULL, NULL, kernel, 1, NULL, globals,
             globals, 1, &filled, NULL, NULL);
    OCL_CALL(OCL_EXT(clFinalizeCommandBufferKHR), commands);
    replay_and_judge(commands);
}

static void mutable_dispatch(void)
{
    ocl_require_revision("cl_khr_command_buffer_mutable_dispatch", 0, 9, 2);
    if (!(ocl_device_number(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR) &
          CL_MUTABLE_DISPATCH_ARGUMENTS_KHR))
        ocl_skip("needs mutable arguments");
    add_kernel();
    buf[0] = ocl_input_buffer(&(cl_int){40}, sizeof(cl_int));
    buf[1] = ocl_input_buffer(&(cl_int){0}, sizeof(cl_int));
    OCL_ARGS(buf[1], (cl_int){1});
    cl_command_buffer_khr commands = new_command_buffer(
        (cl_properties[]){CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR, 0});
    const cl_mutable_dispatch_arg_khr arguments[] = {{0, sizeof(cl_mem), &buf[0]},
                                                     {1, sizeof(cl_int), &(cl_int){2}}};
    struct ocl_mutable_dispatch_config config = {.num_args = 2, .arg_list = arguments};
    const cl_properties updatable[] = {CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR,
                                       CL_MUTABLE_DISPATCH_ARGUMENTS_KHR, 0};
    OCL_CALL(OCL_EXT(clCommandNDRangeKernelKHR), commands, NULL, updatable, kernel, 1, NULL,
             globals, globals, 0, NULL, NULL, &config.command);
    OCL_CALL(OCL_EXT(clFinalizeCommandBufferKHR), commands);
    OCL_CALL(OCL_EXT(clUpdateMutableCommandsKHR), commands, 1,
             &(cl_uint){OCL_MUTABLE_DISPATCH_CONFIG}, &(const void *){&config});
    replay_and_judge(commands);
}

struct cell {
    cl_int *sum;
    cl_int step, total;
};

/* The host writes before the first launch and between the two. */
static void add_twice(struct cell *cell, cl_int(CL_API_CALL *set)(cl_kernel, cl_uint, const void *))
{
    OCL_CREATE_KERNEL_FROM_SOURCE("struct cell { ulong sum; int step; };"
                                  "kernel void add(global struct cell *cell) {"
                                  "    *(global int *)cell->sum += cell->step; }",
                                  "add", NULL);
    *cell = (struct cell){&cell->total, 10, 30};
    OCL_CALL(set, kernel, 0, cell);
    globals[0] = 1;
    OCL_NDRANGE(1);
    OCL_FINISH();
    cell->step = 2;
    OCL_NDRANGE(1);
    OCL_FINISH();
    OCL_ASSERT_EQUAL(cell->total, WRONG);
}

static void fine_grained(void)
{
    ocl_require_svm(CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
    add_twice(
        clSVMAlloc(ctx, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(struct cell), 0),
        clSetKernelArgSVMPointer);
}

static void system_memory(void)
{
    ocl_require_svm(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
    add_twice(ocl_alloc(sizeof(struct cell)), clSetKernelArgSVMPointer);
}

static void unified(void)
{
    add_twice(OCL_EXT(clSharedMemAllocINTEL)(ctx, device, NULL, sizeof(struct cell), 0, NULL),
              OCL_EXT(clSetKernelArgMemPointerINTEL));
}

static void device_address(void)
{
    ocl_require_revision("cl_ext_buffer_device_address", 1, 0, 0);
    add_kernel();
    const cl_properties addressed[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
    cl_mem sums = clCreateBufferWithProperties(ctx, addressed, CL_MEM_COPY_HOST_PTR,
                                               2 * sizeof(cl_int), (cl_int[]){0, 40}, NULL);
    cl_ulong address;
    OCL_CALL(clGetMemObjectInfo, sums, CL_MEM_DEVICE_ADDRESS_EXT, sizeof address, &address, NULL);
    OCL_CALL(OCL_EXT(clSetKernelArgDevicePointerEXT), kernel, 0, address + sizeof(cl_int));
    OCL_CALL(clSetKernelArg, kernel, 1, sizeof(cl_int), &(cl_int){2});
    OCL_NDRANGE(1);
    const cl_int *out = ocl_read(sums);
    OCL_ASSERT_EQUAL(out[1], WRONG);
}

static void launch_and_judge(void)
{
    globals[0] = 1;
    OCL_NDRANGE(1);
    OCL_FINISH();
    const cl_int *out = ocl_read(buf[0]);
    OCL_ASSERT_EQUAL(*out, WRONG);
}

/* In the next three, no argument of the last launch leads to all that it needs. */
static void program_variable(void)
{
    static const char source[] = "global int kept;"
                                 "kernel void set(void) { kept = 42; }"
                                 "kernel void get(global int *out) { *out = kept; }";
    ocl_require_feature("__opencl_c_program_scope_global_variables");
    OCL_CREATE_KERNEL_FROM_SOURCE(source, "get", ocl_require_language_2());
    OCL_CALL(clEnqueueTask, queue, clCreateKernel(program, "set", NULL), 0, NULL, NULL);
    buf[0] = ocl_output_buffer(sizeof(cl_int));
    OCL_ARGS(buf[0]);
    launch_and_judge();
}

static void through_pipe(void)
{
    static const char source[] =
        "kernel void put(write_only pipe int to) { int n = 42; write_pipe(to, &n); }"
        "kernel void take(global int *out, read_only pipe int from) { read_pipe(from, out); }";
    ocl_require_feature("__opencl_c_pipes");
    OCL_CREATE_KERNEL_FROM_SOURCE(source, "take", ocl_require_language_2());
    buf[1] = clCreatePipe(ctx, 0, sizeof(cl_int), 4, NULL, NULL);
    cl_kernel put = clCreateKernel(program, "put", NULL);
    OCL_CALL(clSetKernelArg, put, 0, sizeof(cl_mem), &buf[1]);
    OCL_CALL(clEnqueueTask, queue, put, 0, NULL, NULL);
    buf[0] = ocl_output_buffer(sizeof(cl_int));
    OCL_ARGS(buf[0], buf[1]);
    launch_and_judge();
}

static void device_queue(void)
{
    const cl_queue_properties on_device[] = {CL_QUEUE_PROPERTIES,
                                             CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                                 CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
                                             0};
    ocl_require_feature("__opencl_c_device_enqueue");
    OCL_ASSERT(clCreateCommandQueueWithProperties(ctx, device, on_device, NULL));
    OCL_CREATE_KERNEL_FROM_SOURCE("kernel void parent(global int *out) {"
                                  "    enqueue_kernel(get_default_queue(), 0, ndrange_1D(1),"
                                  "                   ^{ *out = 42; }); }",
                                  "parent", ocl_require_language_2());
    buf[0] = ocl_output_buffer(sizeof(cl_int));
    OCL_ARGS(buf[0]);
    launch_and_judge();
}

static void sub_device(void)
{
    if (ocl_device_number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) < 2)
        ocl_skip_for_machine("needs a device that can be partitioned");
    const cl_device_partition_property one[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_device_id part;
    OCL_CALL(clCreateSubDevices, device, one, 1, &part, NULL);
    cl_context context = clCreateContext(NULL, 1, &part, NULL, NULL, NULL);
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(cl_int), &(cl_int){42}, NULL);
    cl_int *out = ocl_alloc(sizeof *out);
    OCL_CALL(clEnqueueReadBuffer, clCreateCommandQueue(context, part, 0, NULL), buffer, CL_TRUE, 0,
             sizeof *out, out, 0, NULL, NULL);
    OCL_ASSERT_EQUAL(*out, WRONG);
}

OCL_CASE(extended, "Fails after calls of extensions and of later versions.")
{
    OCL_UTEST("command_buffer");
    OCL_UTEST("mutable_dispatch", .run = mutable_dispatch);
    OCL_UTEST("fine_grained", .run = fine_grained);
    OCL_UTEST("system_memory", .run = system_memory);
    OCL_UTEST("program_variable", .run = program_variable);
    OCL_UTEST("through_pipe", .run = through_pipe);
    OCL_UTEST("device_queue", .run = device_queue);
    OCL_UTEST("sub_device", .run = sub_device);
    OCL_UTEST("unified", .run = unified);
    OCL_UTEST("device_address", .run = device_address);
}
