#include "trial.h"

#include "model.h"
#include "reproducer.h"
#include "source.h"

enum { SHOWN_DIFFERENCES = 6 };

static const cl_uint *run_on_device(const struct script *script)
{
    const size_t size = script_group_size(script), bytes = script->groups * size * sizeof(cl_uint);
    cl_uint in[MAX_ITEMS];
    model_fill_input(in);

    ocl_build_afresh(script_source(script), NULL);
    ocl_kernel("generated");
    ocl_require_group_size(size);
    cl_mem out = ocl_input_buffer(ocl_alloc_zeroed(bytes), bytes);
    cl_mem numbers = ocl_input_buffer(in, sizeof in);
    OCL_ARG(0, out);
    OCL_ARG(1, numbers);
    for (int d = 0; d < 3; d++)
        globals[d] = locals[d] = script->shape[d];
    globals[0] *= script->groups;
    OCL_NDRANGE(script_dimensions(script));
    const cl_uint *results = ocl_read(out);

    /* One case may run thousands of scripts. */
    OCL_CALL(clReleaseMemObject, out);
    OCL_CALL(clReleaseMemObject, numbers);
    OCL_CALL(clReleaseKernel, kernel);
    OCL_CALL(clReleaseProgram, program);
    return results;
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

const char *trial_run(const struct script *script)
{
    struct prediction prediction;
    OCL_ASSERT(model_predict(script, &prediction));

    ocl_trying("the kernel of seed %ju, %s", (uintmax_t)script->seed,
               reproducer_save(script, STOPPED, NULL));
    const cl_uint *seen = run_on_device(script);
    reproducer_remove(script, STOPPED);
    ocl_trying("%s", ""); /* that file is gone */
    return differences(seen, prediction.results, script->groups * script_group_size(script));
}
