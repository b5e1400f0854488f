/* A sample of other cases' variants in each form that --via offers for them all. */
#include "utests/utest_helper.h"

static const struct {
    const char *name;
    enum ocl_form form;
} forms[] = {{"spirv", OCL_VIA_SPIRV},
             {"binary", OCL_VIA_BINARY},
             {"linked", OCL_VIA_LINKED},
             {"unoptimized", OCL_VIA_UNOPTIMIZED}};

/* Pipes, device-side enqueue and shuffles have no spirv_ case, so they are sampled in that form. */
static const struct sample {
    const char *name, *original;
    bool only_spirv;
} samples[] = {
    {"control_flow", "compiler_control_flow/nested_branches", false},
    {"constant_table", "compiler_constant_table/every_width", false},
    {"private_array", "compiler_private_array/initializers", false},
    {"local_array", "compiler_local_array/side_by_side", false},
    {"pipe_reserved", "pipe_packet/int_reserved", true},
    {"pipe_work_group", "pipe_packet/int_work_group", true},
    {"enqueue_wait_lists", "enqueue_event/wait_lists", true},
    {"enqueue_user_event", "enqueue_event/user_event", true},
    {"enqueue_marker", "enqueue_event/marker", true},
    {"enqueue_profiling", "enqueue_event/profiling", true},
    {"enqueue_query", "enqueue_query/work_group", true},
    {"shuffle", "subgroup_function/shuffle-int-odd", true},
};

static struct ocl_variant original_of(const struct sample *sample)
{
    const char *name = sample->original;
    size_t count;
    const struct ocl_variant *variants =
        ocl_declared_variants(ocl_format("%.*s", (int)strcspn(name, "/"), name), &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(variants[i].name, name) == 0)
            return variants[i];
    ocl_fail("there is no variant %s", name);
}

OCL_NAMED_CASE(via, "compiler_via", NULL,
               "Other cases' kernels as SPIR-V, as a saved binary, linked, and unoptimized.")
{
    for (size_t form = 0; form < OCL_COUNT(forms); form++)
        for (const struct sample *sample = samples; sample < samples + OCL_COUNT(samples);
             sample++) {
            if (sample->only_spirv && forms[form].form != OCL_VIA_SPIRV)
                continue;
            struct ocl_variant variant = original_of(sample);
            variant.name = ocl_format("%s-%s", forms[form].name, sample->name);
            variant.via = forms[form].form;
            ocl_add_variant(OCL_UTEST_RUN, &variant);
        }
}

OCL_CLAUSE("Creating Program Objects; Separate Compilation and Linking of Programs")
