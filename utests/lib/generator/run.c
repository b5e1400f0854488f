/* Runs a script on the device, against the model. */
#include "script.h"

enum { SHOWN_DIFFERENCES = 6 };

void ocl_script_build(const struct ocl_script *script)
{
    ocl_build_afresh(ocl_script_source(script), NULL);
    ocl_kernel("generated");
}

const char *ocl_script_compare(const struct ocl_script *script, bool gives_evidence)
{
    const size_t count = script->groups * ocl_script_group_size(script);
    cl_uint in[MAX_ITEMS], zeros[MAX_GROUPS * MAX_ITEMS] = {0};
    struct prediction right;
    ocl_script_fill_input(in);
    OCL_ASSERT(ocl_script_predict(script, &right));

    for (int d = 0; d < 3; d++)
        globals[d] = locals[d] = script->shape[d];
    globals[0] *= script->groups;
    ocl_require_group_shape(locals[0], locals[1], locals[2]);
    buf[0] = ocl_input_buffer(zeros, count * sizeof *zeros);
    buf[1] = ocl_input_buffer(in, sizeof in);
    OCL_ARGS(buf[0], buf[1]);
    OCL_NDRANGE(ocl_script_dimensions(script));
    const cl_uint *seen = ocl_read(buf[0]);

    /* One case may run thousands of scripts. */
    OCL_CALL(clReleaseMemObject, buf[0]);
    OCL_CALL(clReleaseMemObject, buf[1]);
    OCL_CALL(clReleaseKernel, kernel);
    OCL_CALL(clReleaseProgram, program);

    struct ocl_text list = {0};
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        if (seen[i] == right.results[i])
            continue;
        if (gives_evidence)
            ocl_give_range(NULL, &seen[i], sizeof *seen, right.results[i], right.results[i]);
        if (wrong++ < SHOWN_DIFFERENCES)
            ocl_append(&list, "results[%zu] is %u and should be %u\n", i, seen[i],
                       right.results[i]);
    }
    return wrong ? ocl_format("%zu of %zu results are wrong\n%s", wrong, count, list.chars) : NULL;
}

const char *ocl_script_run(const struct ocl_script *script)
{
    return ocl_script_compare(script, false);
}
