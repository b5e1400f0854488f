/* The entry points of kernels and launches. */
#include "utests/lib/building.h"
#include "utests/lib/misuse_arguments.h"

#include <dlfcn.h>

static cl_program executable(void)
{
    ocl_sample_kernel("plain");
    cl_program built = program;
    if (ocl_misuse("not_built", CL_INVALID_PROGRAM_EXECUTABLE))
        built = ocl_program_from_source("kernel void plain(void) {}");
    if (ocl_has_linker() && ocl_misuse("only_compiled", CL_INVALID_PROGRAM_EXECUTABLE))
        built = ocl_compiled("kernel void plain(void) {}", NULL);
    if (ocl_misuse("failed_build", CL_INVALID_PROGRAM_EXECUTABLE)) {
        built = ocl_program_from_source("kernel void plain(void) { ? }");
        OCL_ASSERT(clBuildProgram(built, 0, NULL, NULL, NULL, NULL) != CL_SUCCESS);
    }
    return OCL_A_PROGRAM(built);
}

static const char *kernel_name(void)
{
    static const char *const wrong[][2] = {{"empty_name", ""},
                                           {"longer_name", "plainer"},
                                           {"other_case", "Plain"},
                                           {"name_of_built_in", "barrier"},
                                           {"list_of_names", "plain;values"}};
    for (size_t i = 0; i < OCL_COUNT(wrong); i++)
        if (ocl_misuse(wrong[i][0], CL_INVALID_KERNEL_NAME))
            return ocl_guarded_text(wrong[i][1]);
    if (ocl_misuse("very_long_name", CL_INVALID_KERNEL_NAME))
        return ocl_guarded_text(ocl_format("k%070000d", 0));
    return OCL_NEEDED_VALUE("name", ocl_guarded_text("plain"));
}

static void create_kernels(void)
{
    ocl_sample_kernel("plain");
    const size_t kernels = OCL_QUERY(clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS);
    OCL_EACH_MISUSE()
    {
        cl_uint *count = OCL_GUARDED(cl_uint, 0);
        const size_t room =
            OCL_NUMBER(CL_INVALID_VALUE, kernels, {"short_room", kernels - 1}, {"no_room", 0});
        if (OCL_TRY(clCreateKernelsInProgram, executable(), OCL_ALSO("count_alone", room, 0),
                    OCL_ALSO("count_alone", ocl_guarded(room * sizeof(cl_kernel)), NULL), count))
            OCL_ASSERT_EQUAL(*count, kernels);
    }
}

static cl_kernel plain(void)
{
    return OCL_A_KERNEL(ocl_sample_kernel("plain"));
}

/* After a refusal the kernel still has its earlier buffer. */
static void set_argument(void)
{
    OCL_EACH_MISUSE()
    {
        cl_kernel plain_kernel = ocl_sample_kernel("plain");
        buf[0] = ocl_sample_buffer(ctx, 0);
        buf[1] = ocl_sample_buffer(ctx, 0);
        OCL_ARG(0, buf[0]);
        const bool is_set =
            OCL_TRY(clSetKernelArg, OCL_A_KERNEL(plain_kernel), ocl_argument_index(),
                    OCL_NUMBER(CL_INVALID_ARG_SIZE, sizeof(cl_mem), {"size_0", 0},
                               {"double_size", 2 * sizeof(cl_mem)}),
                    ocl_is_misuse() ? (cl_mem[]){buf[1], buf[1]} : OCL_GUARDED(cl_mem, buf[1]));
        globals[0] = locals[0] = 1;
        OCL_NDRANGE(1);
        OCL_ASSERT_EQUAL(*(cl_uint *)ocl_read(buf[is_set]), OCL_FRESH);
    }
}

static void ask_of_sub_groups(void)
{
    OCL_EACH_MISUSE()
    {
        ocl_due_without(CL_DEVICE_MAX_NUM_SUB_GROUPS);
        OCL_TRY(clGetKernelSubGroupInfo, plain(), OCL_ALSO("without_device", device, NULL),
                OCL_NUMBER(CL_INVALID_VALUE, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                           {"unknown_name", OCL_UNKNOWN_NAME}),
                OCL_NUMBER(CL_INVALID_VALUE, sizeof(size_t), {"input_of_0", 0}, {"input_of_3", 3}),
                OCL_NEEDED_VALUE("input", OCL_SIZES(1)),
                OCL_WRONG("short_room", CL_INVALID_VALUE, sizeof(size_t), 1),
                OCL_ALSO("size_alone", OCL_SIZES(0), NULL), OCL_SIZES(0));
    }
}

static void kernels(void)
{
    ocl_errors_of_clause("Creating Kernel Objects");
    OCL_CREATOR_VARIANT(clCreateKernel, executable(), kernel_name());
    OCL_VARIANT("clCreateKernelsInProgram", create_kernels());
    OCL_COUNTING_VARIANTS(Kernel, CL_INVALID_KERNEL, ocl_sample_kernel("plain"));
    ocl_errors_of_clause("Copying Kernel Objects");
    ocl_next_variant_since(2, 1);
    OCL_CREATOR_VARIANT(clCloneKernel, plain());
    ocl_errors_of_clause("Setting Kernel Arguments");
    OCL_VARIANT("clSetKernelArg", set_argument());
    ocl_errors_of_clause("Kernel Object Queries");
    OCL_CALL_VARIANT(clGetKernelInfo, plain(), OCL_THE_QUESTION(CL_KERNEL_NUM_ARGS, cl_uint));
    OCL_CALL_VARIANT(clGetKernelWorkGroupInfo, plain(), OCL_ALSO("without_device", device, NULL),
                     OCL_THE_QUESTION(CL_KERNEL_WORK_GROUP_SIZE, size_t));
    OCL_CALL_VARIANT(clGetKernelArgInfo, plain(), ocl_argument_index(),
                     OCL_THE_QUESTION(CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint));
    ocl_next_variant_since(2, 1);
    OCL_VARIANT("clGetKernelSubGroupInfo", ask_of_sub_groups());
}

static cl_kernel ready_kernel(const char *name)
{
    if (ocl_misuse("null_kernel", CL_INVALID_KERNEL))
        return NULL;
    ocl_sample_kernel(name);
    buf[0] = ocl_sample_buffer(ctx, 0);
    if (!ocl_misuse("argument_not_set", CL_INVALID_KERNEL_ARGS))
        OCL_ARG(0, buf[0]);
    return kernel;
}

static cl_kernel launched_kernel(const char *name)
{
    cl_kernel ready = ready_kernel(name);
    if (ready)
        ocl_watch_object(buf[0]);
    return ready;
}

static cl_uint dimensions(void)
{
    return OCL_NUMBER(
        CL_INVALID_WORK_DIMENSION, 2,
        {"too_many_dimensions", ocl_device_number(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS) + 1});
}

/* Two elements, or more for a call that may read them all before it refuses. */
static size_t *pair(size_t x, size_t y)
{
    return ocl_is_misuse() ? OCL_SIZES(x, y, 1, 1, 1, 1, 1, 1) : OCL_SIZES(x, y);
}

static void launch_range(void)
{
    OCL_EACH_MISUSE()
    {
        size_t x = 1, y = 1;
        /* A side over its limit may also make too large a group. */
        if (ocl_misuse("side_over_limit", CL_INVALID_WORK_ITEM_SIZE) &&
            ocl_misuse("side_over_limit", CL_INVALID_WORK_GROUP_SIZE))
            y = ocl_max_group_sides()[1] + 1;
        if (ocl_misuse("group_wraps_around", CL_INVALID_WORK_ITEM_SIZE) &&
            ocl_misuse("group_wraps_around", CL_INVALID_WORK_GROUP_SIZE) &&
            ocl_misuse("group_wraps_around", CL_INVALID_GLOBAL_WORK_SIZE))
            x = y = (size_t)1 << (CHAR_BIT * sizeof x / 2);
        /* The error for an empty group is newer than most drivers of OpenCL 3.0. */
        const bool is_empty =
            ocl_platform_has_version(3, 1) && ocl_misuse("empty_group", CL_INVALID_WORK_GROUP_SIZE);
        OCL_TRY(clEnqueueNDRangeKernel, OCL_THE_QUEUE, launched_kernel("plain"), dimensions(),
                OCL_ALSO("without_offset", pair(0, 0), NULL), pair(x, y),
                OCL_ALSO("without_group", pair(x, is_empty ? 0 : y), NULL), OCL_THE_EVENTS);
    }
}

static void launch_task(void)
{
    OCL_EACH_MISUSE()
    {
        const bool is_shaped = ocl_misuse("required_group", CL_INVALID_WORK_GROUP_SIZE);
        OCL_TRY(clEnqueueTask, OCL_THE_QUEUE_OF_OBJECTS,
                launched_kernel(is_shaped ? "shaped" : "plain"), OCL_THE_EVENTS);
    }
}

/* A loader older than OpenCL 3.1 lacks the function; the extension's is the same. */
static void suggest_group(void)
{
    void *core = dlsym(RTLD_DEFAULT, "clGetKernelSuggestedLocalWorkSize");
    cl_int(CL_API_CALL * clGetKernelSuggestedLocalWorkSize)(
        cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, size_t *) =
        core ? core
             : ocl_extension_function("cl_khr_suggested_local_work_size",
                                      "clGetKernelSuggestedLocalWorkSizeKHR");
    OCL_EACH_MISUSE()
    {
        size_t *group = pair(0, 0);
        const size_t *range = pair(OCL_WRONG("empty_range", CL_INVALID_GLOBAL_WORK_SIZE, 12, 0), 5);
        if (OCL_TRY(
                clGetKernelSuggestedLocalWorkSize, OCL_THE_QUEUE_OF_OBJECTS, ready_kernel("plain"),
                dimensions(),
                OCL_ALSO(
                    "without_offset",
                    pair(OCL_WRONG("offset_overflows", CL_INVALID_GLOBAL_OFFSET, 1, SIZE_MAX), 2),
                    NULL),
                OCL_NEEDED("range", CL_INVALID_GLOBAL_WORK_SIZE, range),
                OCL_NEEDED_VALUE("answer", group)))
            OCL_ASSERT(group[0] && group[1] && 12 % group[0] == 0 && 5 % group[1] == 0);
    }
}

/* A driver that wrongly accepts a call may give no block, or no memory in it. */
static void CL_CALLBACK write_natively(void *block)
{
    char *memory = block ? *(char **)block : NULL;
    if (memory && !ocl_is_misuse())
        *memory = OCL_FRESH;
}

static void launch_native(void)
{
    const bool offered =
        ocl_device_number(CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL;
    OCL_EACH_MISUSE()
    {
        cl_mem buffer = ocl_watch_object(ocl_sample_buffer(ctx, 0));
        cl_mem *block = OCL_GUARDED(cl_mem, buffer);
        if (ocl_has_images() && ocl_misuse("image", CL_INVALID_MEM_OBJECT))
            buffer = ocl_sample_image(CL_MEM_READ_ONLY);
        ocl_due(offered ? CL_SUCCESS : CL_INVALID_OPERATION);
        OCL_TRY(clEnqueueNativeKernel, OCL_THE_QUEUE, OCL_NEEDED_VALUE("function", write_natively),
                OCL_NEEDED_VALUE("block", block),
                OCL_WRONG("block_of_0_bytes", CL_INVALID_VALUE, sizeof *block, 0),
                OCL_WRONG("objects_without_count", CL_INVALID_VALUE, 1, 0),
                OCL_NEEDED_VALUE("objects", OCL_GUARDED(cl_mem, OCL_A_MEMORY(buffer))),
                OCL_NEEDED_VALUE("places", OCL_GUARDED(const void *, block)), OCL_THE_EVENTS);
    }
}

static void runtime_call_kernel(void)
{
    kernels();
    ocl_next_variant_since(3, 1);
    OCL_VARIANT("clGetKernelSuggestedLocalWorkSize", suggest_group());
    ocl_errors_of_clause("Executing Kernels");
    OCL_VARIANT("clEnqueueNDRangeKernel", launch_range());
    OCL_VARIANT("clEnqueueTask", launch_task());
    OCL_VARIANT("clEnqueueNativeKernel", launch_native());
}

OCL_LIST_CASE(runtime_call_kernel, "Makes each call on kernels and launches, rightly and wrongly.")

OCL_CLAUSE("Kernel Objects; Executing Kernels")
