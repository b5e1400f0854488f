/* Clause: Shared Virtual Memory. Every check covers the whole allocation. */
#include "utests/lib/pointers.h"
#include "utests/lib/query.h"
#include "utests/lib/samples.h"
#include "utests/lib/tracked_command.h"
#include "utests/lib/variant_list.h"

enum { BYTES = 5000 };

/* It has no guards around it, so that it starts at the pointer that clSVMAlloc gave. */
static const struct ocl_memory *new_svm(cl_svm_mem_flags flags)
{
    static struct ocl_memory_kind whole;
    whole = ocl_svm_kinds[0];
    whole.guarded = false;
    return OCL_TRACK(&whole, flags, .size = {BYTES});
}

/* Compares a mapping with the model, and stores `contents` in both unless that is NULL. */
static void map(const struct ocl_memory *svm, size_t at, const void *contents, size_t bytes)
{
    uint8_t *mapped = svm->host.start + at;
    OCL_CALL(clEnqueueSVMMap, queue, CL_TRUE, contents ? CL_MAP_WRITE : CL_MAP_READ, mapped, bytes,
             OCL_NO_EVENTS);
    OCL_ASSERT_BYTES(mapped, svm->expected.start + at, bytes);
    if (contents)
        memcpy(mapped, memcpy(svm->expected.start + at, contents, bytes), bytes);
    OCL_CALL(clEnqueueSVMUnmap, queue, mapped, OCL_NO_EVENTS);
}

static void kernel_at(size_t at)
{
    const struct ocl_memory *svm = new_svm(0);
    ocl_increment_at(svm, at);
    map(svm, at + 5, ocl_random_bytes(33), 33);
    ocl_increment_at(svm, at);
    map(svm, 0, NULL, BYTES);
}

/* The bytes go from the host, within one allocation, to another, and back to the host. */
static void copy_round(size_t size)
{
    const struct ocl_memory *first = new_svm(0);
    const size_t at = 1 + ocl_random_below(1000);
    const struct ocl_place stops[] = {{.memory = ocl_track_host(size)},
                                      {first, .origin = {at}},
                                      {first, .origin = {BYTES - size}},
                                      {new_svm(0), .origin = {at + 1}},
                                      {.memory = ocl_track_host(size)}};
    for (size_t i = 1; i < OCL_COUNT(stops); i++)
        OCL_SEND_TRACKED(ocl_way(0), CL_COMMAND_SVM_MEMCPY, stops[i - 1], stops[i], {size, 1, 1});
}

static void copies(void)
{
    static const size_t sizes[] = {1, 7, 256, 1023};
    ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    for (size_t i = 0; i < OCL_COUNT(sizes); i++)
        OCL_CHECK("size_%zu", sizes[i])
            copy_round(sizes[i]);
}

static void fills(void)
{
    const struct ocl_memory *svm = new_svm(0);
    for (size_t width = 1; width <= ocl_largest_type(); width *= 2)
        OCL_CHECK("pattern_of_%zu", width) {
            const struct ocl_box span = {{3 * width}, {13 * width, 1, 1}, .way = ocl_way(0)};
            ocl_fill(svm, &span, ocl_random_bytes(width), width);
        }
}

static void buffer_over_svm(void)
{
    const struct ocl_memory *svm = new_svm(0);
    OCL_CREATE_BUFFER(buf[0], CL_MEM_USE_HOST_PTR, BYTES, svm->host.start);
    ocl_increment_at(&(struct ocl_memory){.object = buf[0], .expected = svm->expected}, 0);
    map(svm, 0, NULL, BYTES);
    OCL_CHECK_ANSWER(OCL_OF(MEMORY, buf[0]), CL_MEM_USES_SVM_POINTER, cl_bool, CL_TRUE);
    OCL_CHECK("plain_buffer")
        OCL_ASSERT(
            !OCL_QUERY(clGetMemObjectInfo, ocl_sample_buffer(ctx, 0), CL_MEM_USES_SVM_POINTER));
}

/* The host writes and reads without a mapping. */
static void fine_grain(void)
{
    ocl_require_svm(CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
    const struct ocl_memory *svm = new_svm(CL_MEM_SVM_FINE_GRAIN_BUFFER);
    ocl_fill_random(svm->expected.start, BYTES);
    memcpy(svm->host.start, svm->expected.start, BYTES);
    ocl_increment_at(svm, 36);
    OCL_FINISH();
    OCL_ASSERT_BYTES(svm->host.start, svm->expected.start, BYTES);
}

/* 0 asks for the alignment of the largest type. */
static void alignments(void)
{
    ocl_require_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    for (cl_uint asked = 0; asked <= ocl_largest_type(); asked = ocl_max(2 * asked, 1))
        OCL_CHECK("alignment_%u", asked) {
            const uintptr_t address = (uintptr_t)clSVMAlloc(ctx, CL_MEM_READ_WRITE, 24, asked);
            OCL_ASSERT(address && address % (asked ? asked : ocl_largest_type()) == 0);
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

/* Without a callback, the driver frees the memory itself. */
static void enqueued_free_by_driver(void)
{
    const struct ocl_memory *kept = new_svm(0), *freed = new_svm(0);
    cl_event gate = ocl_new_gate(ctx), *done = ocl_event();
    OCL_CALL(clEnqueueSVMMemcpy, queue, CL_FALSE, kept->host.start, freed->host.start, BYTES, 1,
             &gate, NULL);
    memcpy(kept->expected.start, freed->expected.start, BYTES);
    OCL_CALL(clEnqueueSVMFree, queue, 1, (void *[]){freed->host.start}, NULL, NULL, 0, NULL, done);
    ocl_assert_held_then_open(queue, *done, gate);
    OCL_WAIT_FOR(*done);
    ocl_assert_memory(kept);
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

static cl_int copy_within(uint8_t *memory, size_t distance, size_t bytes)
{
    return clEnqueueSVMMemcpy(queue, CL_TRUE, memory + distance, memory, bytes, OCL_NO_EVENTS);
}

static void runtime_svm(void)
{
    OCL_VARIANT("kernel", kernel_at(0));
    OCL_VARIANT("kernel_at_offset", kernel_at(1028));
    OCL_VARIANT("copies", copies());
    OCL_VARIANT("fills", fills());
    OCL_VARIANT("linked_list", ocl_check_linked_list(ocl_svm_kinds, OCL_BY_START));
    OCL_VARIANT("buffer_over_svm", buffer_over_svm());
    OCL_VARIANT("fine_grain", fine_grain());
    OCL_VARIANT("alignments", alignments());
    OCL_VARIANT("enqueued_free", enqueued_free());
    OCL_VARIANT("enqueued_free_by_driver", enqueued_free_by_driver());
    OCL_VARIANT("refused_allocations", refused_allocations());
    ocl_errors_of_clause("Shared Virtual Memory");
    OCL_REFUSED("copy_overlaps", CL_MEM_COPY_OVERLAP, copy_within, new_svm(0)->host.start, 7, 8);
    OCL_REFUSED("fill_misaligned", CL_INVALID_VALUE, clEnqueueSVMMemFill, queue,
                new_svm(0)->host.start + 2, ocl_scratch(), 4, 8, OCL_NO_EVENTS);
    OCL_REFUSED("fill_pattern_of_3", CL_INVALID_VALUE, clEnqueueSVMMemFill, queue,
                new_svm(0)->host.start, ocl_scratch(), 3, 12, OCL_NO_EVENTS);
    OCL_REFUSED("map_size_0", CL_INVALID_VALUE, clEnqueueSVMMap, queue, CL_TRUE, CL_MAP_READ,
                new_svm(0)->host.start, 0, OCL_NO_EVENTS);
}

OCL_LIST_CASE(runtime_svm, "Shares memory with the device, where it reports that it can.")

OCL_CLAUSE("Shared Virtual Memory")
OCL_COVERS("OpenCL_2.0")
