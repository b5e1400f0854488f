/* Random legal programs of API calls, against a model on the host; see docs/fuzzing.md. */
#include "utests/api/fuzz.h"
#include "utests/lib/call_sequence.h"

static const struct family {
    const char *name;
    unsigned topics;
    int fixed_seeds;
} families[] = {
    {"buffers", 0, 12},
    {"sub_buffers", OCL_CALLS_ON_VIEWS, 12},
    {"images", OCL_CALLS_ON_IMAGES, 12},
    {"image_views", OCL_CALLS_ON_IMAGES | OCL_CALLS_ON_VIEWS, 8},
    {"blocking", OCL_CALLS_THAT_BLOCK, 8},
    {"queues", OCL_CALLS_RELEASE_QUEUES, 8},
    {"released_sub_buffers", OCL_CALLS_ON_VIEWS | OCL_CALLS_RELEASE_SUB_BUFFERS, 12},
    {"programs", OCL_CALLS_ON_PROGRAMS, 3},
};

static void runtime_generated(void)
{
    const struct family *family = ocl_data();

    if (family->topics & OCL_CALLS_ON_IMAGES)
        ocl_require_images();
    if (family->topics & OCL_CALLS_ON_PROGRAMS)
        ocl_require_compiler();
    OCL_CHECK("calls")
        ocl_check_call_sequence(ocl_param("seed"), family->topics);
}

OCL_CASE(runtime_generated, "Random sequences of calls on several queues, against a host model.")
{
    for (const struct family *family = families; family < families + OCL_COUNT(families);
         family++) {
        const char *name = ocl_format("%s_{seed}", family->name);
        /* Now and then, releasing a busy queue hangs Intel's runtime, and releasing a sub-buffer
         * corrupts PoCL's heap. */
        const bool slow =
            family->topics & (OCL_CALLS_RELEASE_QUEUES | OCL_CALLS_RELEASE_SUB_BUFFERS);

        ocl_fuzzable(name, 1);
        for (int seed = 1; seed <= family->fixed_seeds; seed++)
            OCL_UTEST(name, .params = ocl_format("seed=%d", seed), .data = family, .slow = slow);
    }
}

OCL_CLAUSE("Execution Model; Memory Model")
