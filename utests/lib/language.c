#include "utests/lib/language.h"

bool ocl_has_language_2_feature(const char *feature)
{
    return ocl_has_version(3, 0) ? ocl_has_feature(feature) : ocl_has_language(2, 0);
}

const char *ocl_require_language_2_feature(const char *feature)
{
    if (!ocl_has_language_2_feature(feature))
        ocl_skip("needs %s", feature);
    return ocl_require_language_2();
}

bool ocl_has_sub_group_functions(void)
{
    return ocl_has_feature("__opencl_c_subgroups") || ocl_has_extension("cl_khr_subgroups");
}

const char *ocl_extension_pragmas(const char *extensions)
{
    const char *lines = "";
    char *names = ocl_format("%s", extensions), *rest;

    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        if (ocl_has_extension(name))
            lines = ocl_format("%s#pragma OPENCL EXTENSION %s : enable\n", lines, name);
    return lines;
}
