/* Random race-free kernels with barriers, guards, loops, early exits and index patterns. */
#include "generator/grow.h"
#include "generator/model.h"
#include "generator/reproducer.h"
#include "generator/shrink.h"
#include "generator/source.h"

enum { FIXED_SEEDS = 32, SHOWN_DIFFERENCES = 6 };

/* Where the latest script with a wrong result went. */
static const char *whereabouts;

static const cl_uint *run_on_device(const struct script *script)
{
    const size_t size = script_group_size(script), bytes = script->groups * size * sizeof(cl_uint);
    cl_uint in[MAX_ITEMS];
    model_fill_input(in);

    ocl_build_afresh(script_source(script), NULL);
    ocl_kernel("generated");
    ocl_require_group_size(size);
    buf[0] = ocl_input_buffer(ocl_alloc_zeroed(bytes), bytes);
    buf[1] = ocl_input_buffer(in, sizeof in);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    for (int d = 0; d < 3; d++)
        globals[d] = locals[d] = script->shape[d];
    globals[0] *= script->groups;
    OCL_NDRANGE(script_dimensions(script));
    return ocl_read(buf[0]);
}

/* As lines of a comment; NULL if there are none. */
static const char *differences(const cl_uint *seen, const cl_uint *right, size_t count)
{
    struct ocl_text text = {0};
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        if (seen[i] != right[i] && wrong++ < SHOWN_DIFFERENCES)
            ocl_append(&text, " *   results[%zu] is %u and should be %u\n", i, seen[i], right[i]);
    return wrong ? ocl_format(" * %zu of %zu results are wrong:\n%s", wrong, count, text.chars)
                 : NULL;
}

/* Runs the script, and saves it if the result is wrong. */
static bool fails(const struct script *script)
{
    struct prediction prediction;
    OCL_ASSERT(model_predict(script, &prediction));

    ocl_trying("the kernel of seed %ju, %s", (uintmax_t)script->seed,
               reproducer_save(script, SUSPECT, " * The driver crashed, hung or gave an error.\n"));
    const cl_uint *seen = run_on_device(script);
    reproducer_remove(script, SUSPECT);

    const char *findings =
        differences(seen, prediction.results, script->groups * script_group_size(script));
    if (findings)
        whereabouts = reproducer_save(script, WRONG_RESULT, findings);
    return findings != NULL;
}

static void check_seeds(uint64_t first, size_t count)
{
    struct ocl_text report = {0};
    for (uint64_t seed = first; seed < first + count; seed++) {
        struct script script = script_grow(seed);
        if (!fails(&script))
            continue;
        const int lines = script.count;
        const bool smallest = script_shrink(&script, fails, ocl_param("shrinks"));
        ocl_append(&report, "%sseed %ju gives wrong results; shrunk from %d statements to %d%s, %s",
                   report.length ? "\n" : "", (uintmax_t)seed, lines, script.count,
                   smallest ? "" : " (--param shrinks=200 goes further)", whereabouts);
    }
    ocl_trying("seeds %ju to %ju", (uintmax_t)first, (uintmax_t)(first + count - 1));
    if (report.length)
        OCL_FAIL("%s", report.chars);
}

static void compiler_generated(void)
{
    check_seeds(ocl_axis(0), 1);
}

static void more_seeds(void)
{
    check_seeds(ocl_param("first"), ocl_param("count"));
}

OCL_CASE(compiler_generated, "Random kernels with barriers, against a model on the host.")
{
    for (int seed = 1; seed <= FIXED_SEEDS; seed++)
        OCL_UTEST(ocl_format("%d", seed), .params = "shrinks=16", .axes = {seed});
    OCL_UTEST("more", .params = "first=1000 count=20 shrinks=16", .run = more_seeds, .slow = true);
}
