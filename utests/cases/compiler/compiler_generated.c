/* Random race-free kernels, against a model on the host; see docs/compiler-cases.md. */
#include "utests/api/fuzz.h"
#include "utests/lib/generator.h"
#include "utests/lib/generator_tree.h"
#include "utests/lib/groups.h"

#include <sys/resource.h>

enum { SCRIPT_SEEDS = 96, USUAL_SCRIPT_SEEDS = 20, EDITS = 12 };
enum { TREE_SEEDS = 24, FEWEST_STATEMENTS = 8, MOST_STATEMENTS = 32 };
/* A build is too slow if it takes this long, and this many times what the driver's own rate allows.
 */
enum { SLOW_SECONDS = 3, SLOW_FACTOR = 20 };

/* Only a kernel with a barrier can tell how large the device's groups may be. */
static struct ocl_script *script_for(uint64_t seed)
{
    ocl_build("kernel void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }", NULL);
    ocl_kernel("meet");
    ocl_require_group_size(OCL_SCRIPT_FEWEST_ITEMS);
    return ocl_script_generate(seed, EDITS, ocl_fit_group(OCL_SCRIPT_MOST_ITEMS));
}

static void compiler_generated(void)
{
    struct ocl_script *script = script_for(ocl_param("seed"));
    ocl_script_drop_parts(script);
    ocl_check_script(script, ocl_param("shrinks"));
}

static void more_seeds(void)
{
    for (size_t seed = ocl_param("first"); seed < ocl_param("first") + ocl_param("count"); seed++)
        OCL_CHECK("seed%zu", seed)
            ocl_check_script(script_for(seed), ocl_param("shrinks"));
}

static void first_seed(void)
{
    ocl_check_script(script_for(ocl_param("first")), ocl_param("shrinks"));
}

/* Of the worker and the tools that the driver has run. Unlike the clock, load does not add to it.
 */
static double cpu_seconds(void)
{
    static const int users[] = {RUSAGE_SELF, RUSAGE_CHILDREN};
    double seconds = 0;
    for (size_t i = 0; i < OCL_COUNT(users); i++) {
        struct rusage usage;
        OCL_ASSERT(getrusage(users[i], &usage) == 0);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    }
    return seconds;
}

/* Some drivers do most of their compiling at the first launch, so that counts too. Returns NaN if
 * the kernel cannot have so large a group. */
static double build_and_run(struct ocl_tree *tree, bool is_cold)
{
    const double start = cpu_seconds();
    ocl_tree_build(tree, is_cold);
    if (OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE) <
        ocl_tree_group_size(tree))
        return NAN;
    ocl_tree_run(tree);
    return cpu_seconds() - start;
}

/* The driver's rate comes from the slowest of three trees that only fill and output their
 * variables. */
static void check_build_time(struct ocl_tree *tree, double seconds,
                             const struct ocl_tree_limits *limits)
{
    const char *source = ocl_tree_source(tree);
    double usual = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        struct ocl_tree *plain = ocl_tree_generate(seed, 0, limits);
        const double ratio = (double)strlen(source) / (double)strlen(ocl_tree_source(plain));
        usual = fmax(usual, build_and_run(plain, true) * fmax(ratio, 1));
    }
    OCL_ASSERTM(seconds <= SLOW_FACTOR * usual,
                ocl_format("building and launching took %.1f s of CPU time, where this driver's "
                           "rate gives %.2f s for that much source\n%s",
                           seconds, usual, source));
}

/* Fixed seeds may come from the driver's cache, so their time says nothing. */
static void tree_seed(void)
{
    ocl_require_compiler();
    const uint64_t seed = ocl_param("seed");
    const bool is_timed = seed > TREE_SEEDS;
    const int statements =
        FEWEST_STATEMENTS + (int)(seed % (MOST_STATEMENTS - FEWEST_STATEMENTS + 1));
    struct ocl_tree_limits limits = ocl_tree_limits_of_device();
    struct ocl_tree *tree = NULL;
    double seconds = NAN;
    OCL_CHECK("results") {
        while (isnan(seconds)) {
            tree = ocl_tree_generate(seed, statements, &limits);
            ocl_tree_drop_parts(tree);
            seconds = build_and_run(tree, is_timed);
            limits.items = ocl_max(ocl_tree_group_size(tree) / 2, 1);
        }
    }
    if (is_timed && seconds > SLOW_SECONDS)
        OCL_CHECK("build_time")
            check_build_time(tree, seconds, &limits);
}

static bool has_found_fault(int script_seed)
{
    static const int seeds[] = {23, 27, 35, 37, 38, 43, 46, 70, 71, 72, 84, 90};
    for (size_t i = 0; i < OCL_COUNT(seeds); i++)
        if (seeds[i] == script_seed)
            return true;
    return false;
}

OCL_CASE(compiler_generated, "Random kernels, against a model on the host.")
{
    ocl_fuzzable("real_{seed}", 20);
    for (int seed = 1; seed <= TREE_SEEDS; seed++)
        OCL_UTEST("real_{seed}", .params = ocl_format("seed=%d", seed), .run = tree_seed);
    ocl_fuzzable("{seed}", 1);
    for (int seed = 1; seed <= SCRIPT_SEEDS; seed++)
        OCL_UTEST("{seed}", .params = ocl_format("seed=%d shrinks=16", seed),
                  .slow = seed > USUAL_SCRIPT_SEEDS && !has_found_fault(seed));
    OCL_UTEST("more", .params = "first=1000 count=20 shrinks=16", .run = more_seeds, .slow = true);
    OCL_UTEST("shrink_crash", .params = "first=1 shrinks=16", .run = first_seed, .slow = true);
}

OCL_CLAUSE("OpenCL C, Synchronization Functions")
