/* Clause: Shared Virtual Memory. Every check covers the whole allocation. */
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/variant_list.h"

enum { BYTES = 5000 };

static size_t largest_type(void)
{
    return ocl_has_int64() ? sizeof(cl_long16) : sizeof(cl_int16);
}

/* Shared memory beside the host's model of it. */
struct shared {
    char *memory, *model;
};

static void map(void *memory, size_t bytes, cl_map_flags flags)
{
    OCL_CALL(clEnqueueSVMMap, queue, CL_TRUE, flags, memory, bytes, OCL_NO_EVENTS);
}

static void unmap(void *memory)
{
    OCL_CALL(clEnqueueSVMUnmap, queue, memory, OCL_NO_EVENTS);
}

static void store(struct shared shared, size_t at, const void *contents, size_t bytes)
{
    map(shared.memory + at, bytes, CL_MAP_WRITE);
    memcpy(shared.memory + at, contents, bytes);
    unmap(shared.memory + at);
    memcpy(shared.model + at, contents, bytes);
}

static struct shared new_shared(void)
{
    const struct shared shared = {ocl_sample_svm(CL_MEM_READ_WRITE, BYTES, 0), ocl_alloc(BYTES)};
    store(shared, 0, ocl_random_bytes(BYTES), BYTES);
    return shared;
}

static void assert_as_modelled(struct shared shared)
{
    char seen[BYTES];
    map(shared.memory, BYTES, CL_MAP_READ);
    memcpy(seen, shared.memory, BYTES);
    unmap(shared.memory);
    OCL_ASSERT_BYTES(seen, shared.model, BYTES);
}

/* Launches on the argument that has been set, and does the same to the model. */
static void increment(void *model)
{
    globals[0] = OCL_STATE_WORDS;
    OCL_NDRANGE(1);
    for (size_t i = 0; i < globals[0]; i++)
        ((cl_uint *)model)[i]++;
}

static void increment_at(struct shared shared, size_t at)
{
    OCL_CREATE_KERNEL_FROM_FILE("runtime_svm", "increment");
    OCL_CALL(clSetKernelArgSVMPointer, kernel, 0, shared.memory + at);
    increment(shared.model + at);
}

static void kernel_at(size_t at)
{
    const struct shared shared = new_shared();
    increment_at(shared, at);
    store(shared, at + 5, ocl_random_bytes(33), 33);
    increment(shared.model + at);
    assert_as_modelled(shared);
}

static void copy(void *to, const void *from, size_t bytes)
{
    OCL_CALL(clEnqueueSVMMemcpy, queue, CL_TRUE, to, from, bytes, OCL_NO_EVENTS);
}

static void copies(void)
{
    static const size_t sizes[] = {1, 7, 256, 1023};
    const struct shared first = new_shared(), second = new_shared();
    for (size_t i = 0; i < OCL_COUNT(sizes); i++) {
        const size_t size = sizes[i], at = 1 + ocl_random_below(1000), far = BYTES - size;
        const char *in = ocl_random_bytes(size);
        char *out = ocl_alloc_zeroed(size);
        ocl_trying("%zu bytes at %zu", size, at);
        copy(first.memory + at, in, size);
        copy(first.memory + far, first.memory + at, size);
        copy(second.memory + at + 1, first.memory + far, size);
        copy(out, second.memory + at + 1, size);
        OCL_ASSERT_BYTES(out, in, size);
        memcpy(first.model + at, in, size);
        memcpy(first.model + far, in, size);
        memcpy(second.model + at + 1, in, size);
        assert_as_modelled(first);
        assert_as_modelled(second);
    }
}

static void fills(void)
{
    const struct shared shared = new_shared();
    for (size_t width = 1; width <= largest_type(); width *= 2) {
        const size_t at = 3 * width, bytes = 13 * width;
        char *pattern = ocl_random_bytes(width);
        ocl_trying("a pattern of %zu bytes", width);
        OCL_CALL(clEnqueueSVMMemFill, queue, shared.memory + at, pattern, width, bytes,
                 OCL_NO_EVENTS);
        for (size_t i = 0; i < bytes; i++)
            shared.model[at + i] = pattern[i % width];
        memset(pattern, 0, width);
        assert_as_modelled(shared);
    }
}

/* The kernel follows the host's pointers into an allocation that is not an argument. */
static void linked_list(void)
{
    enum { NODES = 20 };
    struct node {
        const void *next;
        cl_uint value;
    } node = {0};
    const struct shared halves[] = {new_shared(), new_shared()};
    cl_uint digest = 0;
    for (size_t i = 0; i < NODES; i++) {
        const char *next = halves[(i + 1) % 2].memory + (i + 1) * sizeof node;
        node.next = i + 1 < NODES ? next : NULL;
        node.value = ocl_random();
        store(halves[i % 2], i * sizeof node, &node, sizeof node);
        digest = digest * 31 + node.value;
    }
    OCL_CREATE_KERNEL_FROM_FILE("runtime_svm", "walk");
    OCL_CALL(clSetKernelArgSVMPointer, kernel, 0, halves[0].memory);
    OCL_CALL(clSetKernelExecInfo, kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void *),
             &halves[1].memory);
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);
    ((struct node *)halves[0].model)->value = digest;
    assert_as_modelled(halves[0]);
}

static void buffer_over_svm(void)
{
    const struct shared shared = new_shared();
    OCL_FINISH();
    OCL_CREATE_BUFFER(buf[0], CL_MEM_USE_HOST_PTR, BYTES, shared.memory);
    OCL_CREATE_KERNEL_FROM_FILE("runtime_svm", "increment");
    OCL_ARG(0, buf[0]);
    increment(shared.model);
    assert_as_modelled(shared);
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, buf[0]), CL_MEM_USES_SVM_POINTER, cl_bool, CL_TRUE);
    OCL_CHECK("plain_buffer")
        OCL_ASSERT(
            !OCL_QUERY(clGetMemObjectInfo, ocl_sample_buffer(ctx, 0), CL_MEM_USES_SVM_POINTER));
    OCL_CALL(clReleaseMemObject, buf[0]);
}

static void fine_grain(void)
{
    const struct shared shared = {
        ocl_sample_svm(CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, BYTES, 0),
        ocl_random_bytes(BYTES)};
    memcpy(shared.memory, shared.model, BYTES);
    increment_at(shared, 36);
    OCL_FINISH();
    OCL_ASSERT_BYTES(shared.memory, shared.model, BYTES);
}

/* 0 asks for the alignment of the largest type. */
static void alignments(void)
{
    for (cl_uint asked = 0; asked <= largest_type(); asked = ocl_max(2 * asked, 1)) {
        ocl_trying("an alignment of %u", asked);
        const uintptr_t address = (uintptr_t)ocl_sample_svm(CL_MEM_READ_WRITE, 24, asked);
        OCL_ASSERT_EQUAL(address % (asked ? asked : largest_type()), 0);
    }
}

static void CL_CALLBACK free_each(cl_command_queue on, cl_uint count, void *pointers[], void *freed)
{
    for (cl_uint i = 0; i < count && on == queue; i++) {
        ((void **)freed)[i] = pointers[i];
        clSVMFree(ctx, pointers[i]);
    }
}

static void enqueued_free(void)
{
    ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    void *pointers[] = {clSVMAlloc(ctx, CL_MEM_READ_WRITE, BYTES, 0),
                        clSVMAlloc(ctx, CL_MEM_READ_WRITE, BYTES, 0)};
    void **freed = ocl_scratch();
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    OCL_CALL(clEnqueueSVMFree, queue, 2, pointers, free_each, freed, 1, &gate, done);
    ocl_assert_held_then_open(queue, *done, gate);
    OCL_WAIT_FOR(*done);
    OCL_ASSERT_BYTES(freed, pointers, sizeof pointers);
    OCL_CHECK_ANSWER(OCL_OF(EVENT, *done), CL_EVENT_COMMAND_TYPE, cl_command_type,
                     CL_COMMAND_SVM_FREE);
}

static void refused_allocations(void)
{
    ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    OCL_CHECK("size_0")
        OCL_ASSERT(!clSVMAlloc(ctx, CL_MEM_READ_WRITE, 0, 0));
    OCL_CHECK("alignment_24")
        OCL_ASSERT(!clSVMAlloc(ctx, CL_MEM_READ_WRITE, BYTES, 24));
    OCL_CHECK("two_accesses")
        OCL_ASSERT(!clSVMAlloc(ctx, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, BYTES, 0));
    OCL_CHECK("coarse_atomics")
        OCL_ASSERT(!clSVMAlloc(ctx, CL_MEM_READ_WRITE | CL_MEM_SVM_ATOMICS, BYTES, 0));
}

static cl_int copy_within(char *memory, size_t distance, size_t bytes)
{
    return clEnqueueSVMMemcpy(queue, CL_TRUE, memory + distance, memory, bytes, OCL_NO_EVENTS);
}

static void runtime_svm(void)
{
    OCL_VARIANT("kernel", kernel_at(0));
    OCL_VARIANT("kernel_at_offset", kernel_at(1028));
    OCL_VARIANT("copies", copies());
    OCL_VARIANT("fills", fills());
    OCL_VARIANT("linked_list", linked_list());
    OCL_VARIANT("buffer_over_svm", buffer_over_svm());
    OCL_VARIANT("fine_grain", fine_grain());
    OCL_VARIANT("alignments", alignments());
    OCL_VARIANT("enqueued_free", enqueued_free());
    OCL_VARIANT("refused_allocations", refused_allocations());
    ocl_errors_of_clause("Shared Virtual Memory");
    OCL_REFUSED("copy_overlaps", CL_MEM_COPY_OVERLAP, copy_within, new_shared().memory, 7, 8);
    OCL_REFUSED("fill_misaligned", CL_INVALID_VALUE, clEnqueueSVMMemFill, queue,
                new_shared().memory + 2, ocl_scratch(), 4, 8, OCL_NO_EVENTS);
    OCL_REFUSED("fill_pattern_of_3", CL_INVALID_VALUE, clEnqueueSVMMemFill, queue,
                new_shared().memory, ocl_scratch(), 3, 12, OCL_NO_EVENTS);
    OCL_REFUSED("map_size_0", CL_INVALID_VALUE, clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_READ,
                new_shared().memory, 0, OCL_NO_EVENTS);
}

OCL_LIST_CASE(runtime_svm, "Shares memory with the device, where it reports that it can.")
