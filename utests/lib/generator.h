/* Scripts: random kernels with barriers, guards, loops, early exits, atomics and index patterns.
 * A model on the host keeps them free of races, and predicts their output. */
#ifndef CLAFOUTIS_LIB_GENERATOR_H
#define CLAFOUTIS_LIB_GENERATOR_H

#include "utests/utest_helper.h"

enum { OCL_SCRIPT_FEWEST_ITEMS = 4, OCL_SCRIPT_MOST_ITEMS = 64 };
struct ocl_script;

/* Makes `edit_count` random additions to a short script, up to 40 statements. It needs no device,
 * and equal arguments give an equal script on every host. Its groups have at most `most_items`. */
struct ocl_script *ocl_script_generate(uint64_t seed, int edit_count, size_t most_items);
/* The script as the OpenCL C kernel `generated`. Both are freed when the case ends. */
const char *ocl_script_source(const struct ocl_script *script);
/* Builds it, always through the driver, and makes it `program` and `kernel`. */
void ocl_script_build(const struct ocl_script *script);
/* Runs and releases that kernel. Returns NULL if the results are right, and else lines that list
 * wrong ones.
 */
const char *ocl_script_run(const struct ocl_script *script);
/* Replaces the script with ever simpler valid ones for which `fails` holds, calling that at most
 * `builds` times. Returns false if it ran out of builds. */
bool ocl_script_shrink(struct ocl_script *script, bool (*fails)(const struct ocl_script *),
                       size_t builds);

/* For a case that is declared with ocl_fuzzable: makes each statement a part. */
void ocl_script_drop_parts(struct ocl_script *script);
/* Builds the script, and runs it in the check "results". For --dump, a wrong one is first shrunk
 * with up to `builds` builds. */
void ocl_check_script(struct ocl_script *script, size_t builds);

#define ocl_script_build(...) OCL_AT(ocl_script_build(__VA_ARGS__))
#define ocl_script_run(...) OCL_AT(ocl_script_run(__VA_ARGS__))
#define ocl_check_script(...) OCL_AT(ocl_check_script(__VA_ARGS__))

#endif
