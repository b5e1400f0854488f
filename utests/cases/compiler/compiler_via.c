/* A sample of other cases' variants in each form that --via offers for them all. */
#include "utests/utest_helper.h"

static const struct {
    const char *name;
    enum ocl_form form;
} forms[] = {{"spirv", OCL_VIA_SPIRV},
             {"binary", OCL_VIA_BINARY},
             {"linked", OCL_VIA_LINKED},
             {"unoptimized", OCL_VIA_UNOPTIMIZED}};

/* The first variant of each. */
static const char *const sampled[] = {"compiler_control_flow", "compiler_constant_table",
                                      "compiler_private_array", "compiler_local_array"};

OCL_NAMED_CASE(via, "compiler_via", NULL,
               "Other cases' kernels as SPIR-V, as a saved binary, linked, and unoptimized.")
{
    for (size_t form = 0; form < OCL_COUNT(forms); form++)
        for (size_t i = 0; i < OCL_COUNT(sampled); i++) {
            size_t count;
            struct ocl_variant variant = *ocl_declared_variants(sampled[i], &count);
            variant.name = ocl_format("%s-%s", forms[form].name, strchr(sampled[i], '_') + 1);
            variant.via = forms[form].form;
            ocl_add_variant(OCL_UTEST_RUN, &variant);
        }
}

OCL_CLAUSE("Creating Program Objects; Separate Compilation and Linking of Programs")
