#include "forms.h"

#include "die.h"

#include <strings.h>

static const char *const names[] = {[OCL_VIA_SOURCE] = "",
                                    [OCL_VIA_SPIRV] = "spirv",
                                    [OCL_VIA_BINARY] = "binary",
                                    [OCL_VIA_LINKED] = "linked",
                                    [OCL_VIA_UNOPTIMIZED] = "unoptimized"};

const char *form_name(enum ocl_form form)
{
    return names[form];
}

enum ocl_form form_named(const char *name)
{
    for (size_t form = 0; form < COUNT(names); form++)
        if (strcasecmp(name ? name : "", names[form]) == 0)
            return form;
    die("--via takes spirv, binary, linked or unoptimized, not '%s'", name);
}
