/* The host and a running kernel draw tickets from one counter. None is lost or given twice. */
#include "utests/lib/pointers.h"
#include "utests/lib/queueing.h"

enum { ITEMS = 64, ROUNDS = 2000, DEVICE_TICKETS = ITEMS * ROUNDS, MOST_HOST_TICKETS = 1 << 21 };

static void require_atomics(const struct ocl_memory_kind *kind)
{
    ocl_require_kind(kind);
    if (!kind->usm_type)
        ocl_require_svm(CL_DEVICE_SVM_ATOMICS);
    else if (!(ocl_device_number(kind->usm_query) &
               CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL))
        ocl_skip("needs atomics on this kind of memory while the host uses it");
    if (ocl_has_version(3, 0))
        ocl_require_feature("__opencl_c_atomic_scope_all_devices");
}

static cl_event launch(void)
{
    cl_event *done = ocl_event();

    OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, (size_t[]){ITEMS}, (size_t[]){1}, 0,
             NULL, done);
    OCL_FLUSH();
    return *done;
}

static void svm_atomics(void)
{
    const struct ocl_memory_kind *kind = ocl_axis_row("kind");

    require_atomics(kind);

    const struct ocl_memory *shared = ocl_track_buffer(kind, sizeof(cl_uint));
    cl_uint *counter = (cl_uint *)shared->host.start;
    uint8_t *given = ocl_alloc_zeroed(DEVICE_TICKETS + MOST_HOST_TICKETS);
    size_t total = DEVICE_TICKETS;

    OCL_CREATE_KERNEL_WITH("svm_atomics", "%s", ocl_require_language_2());
    buf[0] = ocl_output_buffer(DEVICE_TICKETS * sizeof(cl_uint));
    ocl_set_memory_argument(0, shared, 0);
    OCL_ARG(1, buf[0]);
    OCL_ARG(2, (cl_uint){ROUNDS});
    /* A first launch may compile, and the host would use up its tickets meanwhile. */
    OCL_WAIT_FOR(launch());

    *counter = 0;
    cl_event done = launch();
    while (total < DEVICE_TICKETS + MOST_HOST_TICKETS &&
           (total % 4096 || ocl_status_of(done) > CL_COMPLETE)) {
        const cl_uint ticket = __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);

        OCL_ASSERT(ticket <= total++);
        given[ticket]++;
    }
    OCL_WAIT_FOR(done);
    OCL_ASSERT_EQUAL(*counter, total);

    const cl_uint *tickets = ocl_read(buf[0]);
    for (size_t i = 0; i < DEVICE_TICKETS; i++) {
        OCL_ASSERT(tickets[i] < total);
        given[tickets[i]]++;
    }
    OCL_ASSERT_EACH_EQUAL(ticket, total, given[ticket], 1);
}

OCL_CASE(svm_atomics, "The host and a running kernel add to one counter, atomically.")
{
    OCL_AXIS(kind, ocl_svm_kinds)
        if (kind->unmapped_access && kind != &ocl_svm_kinds[OCL_FINE_SVM])
            OCL_UTEST("{kind}", .covers = kind->covers);
}

OCL_CLAUSE("Shared Virtual Memory; Memory Model")
