/* Random race-free kernels, against a model on the host; see docs/compiler-cases.md. */
#include "utests/api/fuzz.h"
#include "utests/lib/build_time.h"
#include "utests/lib/generator.h"
#include "utests/lib/generator_tree.h"
#include "utests/lib/groups.h"

enum { SCRIPT_SEEDS = 96, USUAL_SCRIPT_SEEDS = 20, EDITS = 12 };
enum { TREE_SEEDS = 24, FEWEST_STATEMENTS = 8, MOST_STATEMENTS = 32 };
/* No quicker build is called slow. */
enum { SLOW_SECONDS = 3 };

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

/* Some drivers do most of their compiling at the first launch, so that counts too. */
static struct ocl_timed_build build_and_launch(struct ocl_tree *tree, bool is_cold)
{
    struct ocl_timed_build build = {ocl_tree_source(tree), NAN};
    const double start = ocl_cpu_seconds();
    ocl_tree_build(tree, is_cold);
    if (OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE) >=
        ocl_tree_group_size(tree)) {
        ocl_tree_launch(tree);
        build.seconds = ocl_cpu_seconds() - start;
    }
    return build;
}

/* A plain tree only fills and outputs its variables. */
static struct ocl_timed_build time_tree(int plain_number, void *tree)
{
    const struct ocl_tree_limits limits = ocl_tree_limits_of_device();
    return build_and_launch(plain_number ? ocl_tree_generate(plain_number, 0, &limits) : tree,
                            true);
}

static void tree_seed(void)
{
    ocl_require_compiler();
    const uint64_t seed = ocl_param("seed");
    /* Fixed seeds may come from the driver's cache, so their time says nothing. */
    const bool is_timed = seed > TREE_SEEDS;
    const int statements =
        FEWEST_STATEMENTS + (int)(seed % (MOST_STATEMENTS - FEWEST_STATEMENTS + 1));
    struct ocl_tree_limits limits = ocl_tree_limits_of_device();
    struct ocl_tree *tree = NULL;
    struct ocl_timed_build build = {.seconds = NAN};
    OCL_CHECK("results") {
        /* Only a built kernel tells whether it can have so large a group. */
        while (isnan(build.seconds)) {
            OCL_ASSERTM(limits.items, "the kernel's largest group has no work-item");
            tree = ocl_tree_generate(seed, statements, &limits);
            ocl_tree_drop_parts(tree);
            build = build_and_launch(tree, is_timed);
            limits.items = ocl_tree_group_size(tree) / 2;
        }
        ocl_tree_check_results(tree);
    }
    if (is_timed)
        ocl_check_build_time(build, SLOW_SECONDS, time_tree, tree);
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
