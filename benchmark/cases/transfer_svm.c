/* A kernel that adds 1 to every word of a buffer, or of each kind of SVM and USM: with the memory
 * left on the device, and with the host changing it between launches. */
#include "utests/lib/groups.h"
#include "utests/lib/pointers.h"

enum { MIB = 1 << 20, PAGE_WORDS = 1024, GROUP_SIZE = 256, CPU_WIDTH = 16, GPU_WIDTH = 4 };

/* Each has a parameter of its own, so that the two are ranked apart. */
static const struct use {
    const char *name, *size, *counts;
    int mib;
    bool is_shared;
} uses[] = {
    {"resident", "resident_mib", "bytes read and written; they may stay in a cache", 16, false},
    {"shared", "shared_mib", "the host changes a word of each page, and the kernel every word", 4,
     true},
};

static void change_pages(void *memory, size_t bytes, cl_uint by)
{
    for (size_t i = 0; i < bytes / sizeof by; i += PAGE_WORDS)
        ((cl_uint *)memory)[i] += by;
}

static void *enqueue(struct ocl_command command)
{
    OCL_CALL(ocl_enqueue, &command, queue, 0, NULL, NULL);
    return command.to.memory;
}
#define ENQUEUE(...) enqueue((struct ocl_command){.type = __VA_ARGS__})

/* By the cheapest means that the kind allows: in place, in a mapping, or in the copy `spare`. */
static void change_on_host(const struct ocl_memory *memory, void *spare)
{
    const struct ocl_memory_kind *kind = memory->kind;
    const size_t bytes = memory->size[0];
    void *pointer = memory->host.start;

    if (kind->unmapped_access) {
        OCL_FINISH();
        change_pages(pointer, bytes, 1);
    } else if (kind->usm_type) {
        ENQUEUE(kind->copy, .from.memory = pointer, .to.memory = spare, .region = {bytes},
                .blocking = CL_TRUE);
        change_pages(spare, bytes, 1);
        ENQUEUE(kind->copy, .from.memory = spare, .to.memory = pointer, .region = {bytes});
    } else {
        void *mapped = ENQUEUE(memory->object ? CL_COMMAND_MAP_BUFFER : CL_COMMAND_SVM_MAP,
                               .from = {memory->object, .memory = pointer}, .to.memory = pointer,
                               .region = {bytes}, .map_flags = CL_MAP_READ | CL_MAP_WRITE,
                               .blocking = CL_TRUE);
        change_pages(mapped, bytes, 1);
        ENQUEUE(memory->object ? CL_COMMAND_UNMAP_MEM_OBJECT : CL_COMMAND_SVM_UNMAP,
                .from.memory = mapped, .to.object = memory->object);
    }
}

static void transfer_svm(void)
{
    const struct use *use = ocl_axis_row("use");
    const size_t mib = ocl_param(use->size), bytes = mib * MIB;
    const size_t width = ocl_is_cpu() ? CPU_WIDTH : GPU_WIDTH;

    ocl_require_memory(1.0 * mib * MIB + 2.0 * ocl_sub_buffer_step(), 2.0 * mib * MIB);
    const struct ocl_memory *memory = ocl_track_buffer(ocl_data(), bytes);
    void *spare = ocl_alloc(bytes);
    OCL_CREATE_KERNEL_WITH("transfer_svm", "-DVECTOR=uint%zu", width);
    ocl_set_memory_argument(0, memory, 0);
    globals[0] = bytes / sizeof(cl_uint) / width;
    locals[0] = ocl_fit_group(GROUP_SIZE);

    OCL_MEASURE(.bytes = 2.0 * bytes, .as_time = use->is_shared, .counts = use->counts) {
        if (use->is_shared)
            change_on_host(memory, spare);
        OCL_NDRANGE(1);
    }

    const cl_uint launches = ocl_iterations();
    cl_uint *expected = (cl_uint *)memory->expected.start;
    for (size_t i = 0; i < bytes / sizeof *expected; i++)
        expected[i] += launches;
    change_pages(expected, bytes, use->is_shared ? launches : 0);
    ocl_assert_memory(memory);
}

static void declare(const struct use *use, const char *name, const struct ocl_memory_kind *kind)
{
    OCL_BENCHMARK(ocl_format("{use}_%s", name), .params = ocl_format("%s=%d", use->size, use->mib),
                  .data = kind, .slow = true);
}

OCL_CASE(transfer_svm, "Runs a kernel on each kind of SVM and USM, and on a buffer.")
{
    OCL_AXIS(use, uses) {
        declare(use, "buffer", &ocl_buffer_kinds[OCL_PLAIN_BUFFER]);
        for (int i = 0; i < OCL_SVM_KINDS; i++)
            declare(use, ocl_svm_kinds[i].name, &ocl_svm_kinds[i]);
    }
}
