#include "constants.h"

#include "text.h"
#include "utests/api/opencl_headers.h"

#include <inttypes.h>

/* CMake lists them from the header. */
static const struct constant {
    const char *name;
    int64_t value;
    bool is_flag;
} constants[] = {
#include "constants.inc"
};

const char *constant_name(int64_t value)
{
    for (size_t i = 0; i < COUNT(constants); i++)
        if (!constants[i].is_flag && constants[i].value == value)
            return constants[i].name;
    return NULL;
}

char *constant_text(int64_t value)
{
    const char *name = constant_name(value);
    return name ? text_copy(name) : text_format("%" PRId64, value);
}

char *flags_text(uint64_t flags, const char *prefix)
{
    char *text = NULL;
    for (const struct constant *flag = constants; flag < constants + COUNT(constants); flag++)
        if (flag->is_flag && (flags & flag->value) && text_starts_with(flag->name, prefix)) {
            text_append(&text, "%s%s", text ? " | " : "", flag->name);
            flags &= ~flag->value;
        }
    if (flags || !text)
        text_append(&text, "%s%#" PRIx64, text ? " | " : "", flags);
    return text;
}
