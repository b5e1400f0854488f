/* The entry points of shared virtual memory. A device without it must refuse them all. */
#include "utests/lib/misuse_arguments.h"

enum { SIZE = OCL_STATE_BYTES };

static cl_device_svm_capabilities capabilities(void)
{
    return ocl_device_number(CL_DEVICE_SVM_CAPABILITIES);
}

static char *any_svm(void)
{
    return capabilities() ? ocl_sample_svm() : ocl_scratch();
}

static void refuse_without_svm(void)
{
    ocl_due(capabilities() ? CL_SUCCESS : CL_INVALID_OPERATION);
}
#define SVM_QUEUE (refuse_without_svm(), OCL_THE_QUEUE)
#define SVM_KERNEL(object) (refuse_without_svm(), OCL_A_KERNEL(object))

static void check_no_memory(const char *name, cl_svm_mem_flags flags, size_t size)
{
    OCL_CHECK("%s", name)
        OCL_ASSERT(!clSVMAlloc(ctx, flags, size, 0));
}

static void allocate(void)
{
    const cl_device_svm_capabilities offered = capabilities();
    OCL_CHECK("legal")
        OCL_ASSERT_EQUAL(clSVMAlloc(ctx, 0, SIZE, 0) != NULL, offered != 0);
    OCL_CHECK("null_context")
        OCL_ASSERT(!clSVMAlloc(NULL, 0, SIZE, 0));
    check_no_memory("bit_17", 1 << 17, SIZE);
    check_no_memory("bit_50", 1ull << 50, SIZE);
    check_no_memory("flag_of_buffers", CL_MEM_ALLOC_HOST_PTR, SIZE);
    check_no_memory("size_over_limit", 0, ocl_device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1);
    check_no_memory("largest_size", 0, SIZE_MAX);
    if (!(offered & CL_DEVICE_SVM_FINE_GRAIN_BUFFER))
        check_no_memory("fine_grain_not_offered", CL_MEM_SVM_FINE_GRAIN_BUFFER, SIZE);
    if (!(offered & CL_DEVICE_SVM_ATOMICS))
        check_no_memory("atomics_not_offered", CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS,
                        SIZE);
}

/* Neither call has any effect, so the context still works after them. */
static void free_nothing(void)
{
    const bool offered = capabilities();
    clSVMFree(ctx, NULL);
    if (!offered)
        clSVMFree(ctx, ocl_scratch());
    OCL_ASSERT_BYTES(ocl_read(ocl_sample_buffer(ctx, 0)), ocl_sample_bytes(OCL_STALE), SIZE);
}

static void copy(void)
{
    OCL_EACH_MISUSE()
    {
        char *svm = any_svm();
        OCL_TRY(clEnqueueSVMMemcpy, SVM_QUEUE, CL_TRUE, OCL_NEEDED_VALUE("target", svm),
                OCL_WRONG("onto_itself", CL_MEM_COPY_OVERLAP,
                          OCL_NEEDED_VALUE("source", ocl_guarded(SIZE)), svm),
                SIZE, OCL_THE_EVENTS);
    }
}

static void map(void)
{
    OCL_EACH_MISUSE()
    {
        void *svm = any_svm();
        if (OCL_TRY(clEnqueueSVMMap, SVM_QUEUE, CL_TRUE, ocl_map_flags(),
                    OCL_NEEDED_VALUE("pointer", svm), SIZE, OCL_THE_EVENTS))
            OCL_CALL(clEnqueueSVMUnmap, queue, svm, OCL_NO_EVENTS);
    }
}

static void *mapped_svm(void)
{
    void *svm = any_svm();
    if (capabilities())
        OCL_CALL(clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_READ, svm, SIZE, OCL_NO_EVENTS);
    return svm;
}

static void migrate(void)
{
    OCL_EACH_MISUSE()
    {
        const void **list = OCL_GUARDED(const void *, any_svm(), any_svm() + 16);
        const size_t second =
            OCL_NUMBER(CL_INVALID_VALUE, OCL_ALSO("size_0", 16, 0), {"past_allocation", 1 << 20});
        OCL_TRY(clEnqueueSVMMigrateMem, SVM_QUEUE, OCL_WRONG("no_pointers", CL_INVALID_VALUE, 2, 0),
                OCL_NEEDED_VALUE("list", list),
                OCL_ALSO("without_sizes", OCL_SIZES(SIZE, second), NULL),
                ocl_flags(CL_INVALID_VALUE, OCL_ALSO("to_host", 0, CL_MIGRATE_MEM_OBJECT_HOST)),
                OCL_THE_EVENTS);
    }
}

static void set_execution_info(void)
{
    const bool has_system = capabilities() & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
    cl_kernel plain = ocl_sample_kernel("plain");
    OCL_EACH_MISUSE()
    {
        cl_uint name = CL_KERNEL_EXEC_INFO_SVM_PTRS;
        size_t size = OCL_WRONG("uneven_size", CL_INVALID_VALUE, 2 * sizeof(void *), 3);
        const void *value = OCL_GUARDED(void *, any_svm(), any_svm() + 16);
        if (ocl_misuse(has_system ? "system" : "system_not_offered",
                       has_system ? CL_SUCCESS : CL_INVALID_OPERATION)) {
            name = CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
            size = sizeof(cl_bool);
            value = OCL_GUARDED(cl_bool, CL_TRUE);
        }
        OCL_TRY(clSetKernelExecInfo, SVM_KERNEL(plain),
                OCL_WRONG("unknown_name", CL_INVALID_VALUE, name, OCL_UNKNOWN_NAME), size,
                OCL_NEEDED_VALUE("value", value));
    }
}

static void runtime_call_svm(void)
{
    ocl_errors_of_clause("Shared Virtual Memory");
    ocl_next_variant_since(2, 0);
    OCL_VARIANT("clSVMAlloc", allocate());
    ocl_next_variant_since(2, 0);
    OCL_VARIANT("clSVMFree", free_nothing());
    ocl_next_variant_since(2, 0);
    /* Its list of errors has none for an event of another context. */
    OCL_CALL_VARIANT(clEnqueueSVMFree, SVM_QUEUE, OCL_WRONG("no_pointers", CL_INVALID_VALUE, 2, 0),
                     OCL_NEEDED_VALUE("list", OCL_GUARDED(void *, any_svm(), any_svm())), NULL,
                     NULL, OCL_WRONG("count_without_list", CL_INVALID_EVENT_WAIT_LIST, 0, 1), NULL,
                     ocl_event_place());
    ocl_next_variant_since(2, 0);
    OCL_VARIANT("clEnqueueSVMMemcpy", copy());
    ocl_next_variant_since(2, 0);
    OCL_CALL_VARIANT(clEnqueueSVMMemFill, SVM_QUEUE, OCL_NEEDED_VALUE("pointer", any_svm()),
                     OCL_THE_PATTERN, ocl_fill_size(), OCL_THE_EVENTS);
    ocl_next_variant_since(2, 0);
    OCL_VARIANT("clEnqueueSVMMap", map());
    ocl_next_variant_since(2, 0);
    OCL_CALL_VARIANT(clEnqueueSVMUnmap, SVM_QUEUE, OCL_NEEDED_VALUE("pointer", mapped_svm()),
                     OCL_THE_EVENTS);
    ocl_next_variant_since(2, 1);
    OCL_VARIANT("clEnqueueSVMMigrateMem", migrate());
    ocl_errors_of_clause("Setting Kernel Arguments");
    ocl_next_variant_since(2, 0);
    OCL_CALL_VARIANT(clSetKernelArgSVMPointer, SVM_KERNEL(ocl_sample_kernel("plain")),
                     ocl_argument_index(), any_svm());
    ocl_next_variant_since(2, 0);
    OCL_VARIANT("clSetKernelExecInfo", set_execution_info());
}

OCL_LIST_CASE(runtime_call_svm, "Makes each call on shared virtual memory, rightly and wrongly.")

OCL_CLAUSE("Shared Virtual Memory")
