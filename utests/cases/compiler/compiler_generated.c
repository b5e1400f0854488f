/* Random race-free kernels, against a model on the host; see docs/compiler-cases.md. */
#include "utests/api/fuzz.h"
#include "utests/lib/generator.h"
#include "utests/lib/groups.h"

enum { FIXED_SEEDS = 96, EDITS = 12 };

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

OCL_CASE(compiler_generated, "Random kernels with barriers, against a model on the host.")
{
    ocl_fuzzable("{seed}", 1);
    for (int seed = 1; seed <= FIXED_SEEDS; seed++)
        OCL_UTEST("{seed}", .params = ocl_format("seed=%d shrinks=16", seed));
    OCL_UTEST("more", .params = "first=1000 count=20 shrinks=16", .run = more_seeds, .slow = true);
    OCL_UTEST("shrink_crash", .params = "first=1 shrinks=16", .run = first_seed, .slow = true);
}

OCL_CLAUSE("OpenCL C, Synchronization Functions")
