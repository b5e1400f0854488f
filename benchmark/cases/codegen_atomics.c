/* Atomic additions to global and local counters: all work-items on one, or each on its own. */
#include "utests/lib/groups.h"

enum { GROUP_SIZE = 64, ADDITIONS = 64, FEW_ITEMS = 1 << 14, MANY_ITEMS = 1 << 19 };

static const struct counters {
    const char *name;
    bool is_local, is_contended;
} kinds[] = {{"global_contended", false, true},
             {"global_uncontended", false, false},
             {"local_contended", true, true},
             {"local_uncontended", true, false}};

/* Addition k of work-item i adds i + k. This is the total of `count` work-items from `first`. */
static cl_uint added_by(size_t first, size_t count)
{
    return ADDITIONS * count * (2 * first + count - 1 + ADDITIONS - 1) / 2;
}

static void codegen_atomics(void)
{
    const struct counters *kind = ocl_axis_row("kind");
    const bool is_local = kind->is_local;
    /* Additions to one global counter happen one at a time, even on a GPU. */
    const bool is_serial = kind->is_contended && !is_local;
    const size_t items = ocl_is_cpu() || is_serial ? FEW_ITEMS : MANY_ITEMS,
                 bytes = items * sizeof(cl_uint);

    ocl_kernel_from_file("codegen_atomics.cl", is_local ? "add_local" : "add_global",
                         ocl_format("-DLARGEST_GROUP=%d -DADDITIONS=%d", GROUP_SIZE, ADDITIONS));
    ocl_cover(items, 1, GROUP_SIZE, 1);
    const cl_uint sharers = !kind->is_contended ? 1 : is_local ? locals[0] : items;
    buf[0] = is_local ? ocl_output_buffer(bytes) : ocl_input_buffer(ocl_alloc_zeroed(bytes), bytes);
    OCL_ARGS(buf[0], sharers);

    OCL_MEASURE(.operations = 1.0 * items * ADDITIONS, .counts = "atomic additions") {
        OCL_NDRANGE(1);
    }

    const cl_uint *counters = ocl_read(buf[0]), launches = is_local ? 1 : ocl_iterations();
    OCL_ASSERT_EACH_EQUAL(i, items, counters[i], i % sharers ? 0 : launches * added_by(i, sharers));
}

OCL_CASE(codegen_atomics, "Measures atomic additions, with and without contention.")
{
    OCL_AXIS(kind, kinds)
        OCL_BENCHMARK("{kind}");
}
