/* A driver of cl_khr_icd 2.0.0 leaves dispatch to the loader, which asks it for each function by
 * name, and finds its table again through a pointer in each object. An older loader uses neither,
 * so a fault in them shows only on some machines. */
#include "utests/lib/dispatch.h"
#include "utests/lib/platform_extension.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"

typedef void *(CL_API_CALL *find_function)(cl_platform_id, const char *);
typedef cl_int(CL_API_CALL *set_data_function)(cl_platform_id, void *);

/* Without the "cl". Functions that take no object, or that 1.1 removed, need not be there. */
static const struct version {
    int major, minor;
    const char *functions;
} versions[] = {
    {1, 0,
     "GetPlatformInfo GetDeviceIDs GetDeviceInfo CreateContext CreateContextFromType RetainContext "
     "ReleaseContext GetContextInfo CreateCommandQueue RetainCommandQueue ReleaseCommandQueue "
     "GetCommandQueueInfo CreateBuffer CreateImage2D CreateImage3D RetainMemObject "
     "ReleaseMemObject GetSupportedImageFormats GetMemObjectInfo GetImageInfo CreateSampler "
     "RetainSampler ReleaseSampler GetSamplerInfo CreateProgramWithSource CreateProgramWithBinary "
     "RetainProgram ReleaseProgram BuildProgram GetProgramInfo GetProgramBuildInfo CreateKernel "
     "CreateKernelsInProgram RetainKernel ReleaseKernel SetKernelArg GetKernelInfo "
     "GetKernelWorkGroupInfo WaitForEvents GetEventInfo RetainEvent ReleaseEvent "
     "GetEventProfilingInfo Flush Finish EnqueueReadBuffer EnqueueWriteBuffer EnqueueCopyBuffer "
     "EnqueueReadImage EnqueueWriteImage EnqueueCopyImage EnqueueCopyImageToBuffer "
     "EnqueueCopyBufferToImage EnqueueMapBuffer EnqueueMapImage EnqueueUnmapMemObject "
     "EnqueueNDRangeKernel EnqueueTask EnqueueNativeKernel EnqueueMarker EnqueueWaitForEvents "
     "EnqueueBarrier"},
    {1, 1,
     "CreateSubBuffer SetMemObjectDestructorCallback CreateUserEvent SetUserEventStatus "
     "SetEventCallback EnqueueReadBufferRect EnqueueWriteBufferRect EnqueueCopyBufferRect"},
    {1, 2,
     "CreateSubDevices RetainDevice ReleaseDevice CreateImage CreateProgramWithBuiltInKernels "
     "CompileProgram LinkProgram UnloadPlatformCompiler GetKernelArgInfo EnqueueFillBuffer "
     "EnqueueFillImage EnqueueMigrateMemObjects EnqueueMarkerWithWaitList "
     "EnqueueBarrierWithWaitList GetExtensionFunctionAddressForPlatform"},
    {2, 0,
     "CreateCommandQueueWithProperties CreatePipe GetPipeInfo SVMAlloc SVMFree "
     "CreateSamplerWithProperties SetKernelArgSVMPointer SetKernelExecInfo EnqueueSVMFree "
     "EnqueueSVMMemcpy EnqueueSVMMemFill EnqueueSVMMap EnqueueSVMUnmap"},
    {2, 1,
     "SetDefaultDeviceCommandQueue GetDeviceAndHostTimer GetHostTimer CreateProgramWithIL "
     "CloneKernel GetKernelSubGroupInfo EnqueueSVMMigrateMem"},
    {2, 2, "SetProgramSpecializationConstant SetProgramReleaseCallback"},
    {3, 0, "SetContextDestructorCallback CreateBufferWithProperties CreateImageWithProperties"},
    {3, 1, "GetKernelSuggestedLocalWorkSize"},
};

/* A loader may also take these from the library's symbols, which a case cannot reach. */
static void *loader_function(const char *name)
{
    ocl_require_platform_extension("cl_khr_icd");
    if (!OCL_HAS_ICD2_TAG(platform, clGetPlatformIDs))
        ocl_skip("needs a driver that leaves dispatch to the loader");

    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!function)
        ocl_skip("needs a driver that gives out %s by name", name);
    return function;
}

static void assert_functions(find_function find, const char *names)
{
    struct ocl_text missing = {0};

    for (char *rest = ocl_format("%s", names); rest;) {
        const char *name = ocl_format("cl%s", strsep(&rest, " "));
        if (!find(platform, name))
            ocl_append(&missing, " %s", name);
    }
    OCL_ASSERTM(!missing.chars, ocl_format("the driver gives a loader no%s", missing.chars));
}

static void functions(void)
{
    const find_function find = loader_function("clIcdGetFunctionAddressForPlatformKHR");

    OCL_CHECK("second_tag")
        OCL_ASSERT(OCL_HAS_ICD2_TAG(platform, clUnloadCompiler));
    for (const struct version *of = versions; of < versions + OCL_COUNT(versions); of++)
        if (ocl_platform_has_version(of->major, of->minor))
            OCL_CHECK("of_%d_%d", of->major, of->minor)
                assert_functions(find, of->functions);
    OCL_CHECK("unknown")
        OCL_ASSERT(!find(platform, "clFinishAll"));
    OCL_CHECK("call") {
        __typeof__(&clGetCommandQueueInfo) ask = find(platform, "clGetCommandQueueInfo");
        cl_context answer = NULL;

        OCL_ASSERT(ask);
        OCL_CALL(ask, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &answer, NULL);
        OCL_ASSERT(answer == ctx);
    }
}

static void clear_data(void *set_data)
{
    ((set_data_function)set_data)(platform, NULL);
}

#define CHECK_DATA(name, object)                                                                   \
    OCL_CHECK(name)                                                                                \
    OCL_ASSERT(OCL_DISPATCH_OF(object)->loader_data == data)

static void loader_data(void)
{
    static char marker;
    const set_data_function set_data = loader_function("clIcdSetPlatformDispatchDataKHR");
    void *data = OCL_DISPATCH_OF(platform)->loader_data;

    /* A loader that has set the pointer depends on it. Under any other, the case sets it. */
    if (!data) {
        data = &marker;
        ocl_defer(clear_data, set_data);
        OCL_CALL(set_data, platform, data);
    }
    /* A driver need only pass the pointer on to the objects that it gives out from now on. */
    cl_uint count = 0;
    OCL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    OCL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count,
             ocl_alloc(count * sizeof(cl_device_id)), NULL);
    ocl_switch_to_new_context();
    CHECK_DATA("platform", platform);
    CHECK_DATA("device", device);
    CHECK_DATA("sub_device", ocl_sample_sub_device());
    CHECK_DATA("context", ctx);
    CHECK_DATA("queue", queue);
    CHECK_DATA("buffer", ocl_sample_buffer(ctx, 0));
    CHECK_DATA("sub_buffer", ocl_sample_part(ocl_sample_parent(0)));
    CHECK_DATA("image", ocl_sample_image(0));
    CHECK_DATA("sampler", ocl_sample_sampler());
    CHECK_DATA("event", ocl_sample_event(queue));
    CHECK_DATA("user_event", ocl_new_gate(ctx));
    CHECK_DATA("program", ocl_queueing_program(ctx));
    CHECK_DATA("kernel", ocl_new_sequence(NULL)->kernel);
    OCL_CHECK("no_platform")
        OCL_ASSERT_ERROR(set_data(NULL, data), CL_INVALID_PLATFORM, "Querying Platform Info");
}

OCL_NAMED_CASE(device_dispatch, "device_dispatch", functions,
               "Asks the driver for what a loader of cl_khr_icd 2.0.0 needs.")
{
    OCL_UTEST("functions");
    OCL_UTEST("loader_data", .run = loader_data);
}

OCL_CLAUSE("Querying Platform Info")
OCL_COVERS("cl_khr_icd")
