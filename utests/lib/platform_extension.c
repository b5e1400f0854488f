#include "utests/lib/platform_extension.h"

#include "utests/lib/query.h"

void ocl_require_platform_extension(const char *name)
{
    const char *listed = ocl_answer_text(OCL_OF(PLATFORM, platform), CL_PLATFORM_EXTENSIONS);

    if (!strstr(ocl_format(" %s ", listed), ocl_format(" %s ", name)) && !ocl_has_extension(name))
        ocl_skip("needs %s", name);
}
