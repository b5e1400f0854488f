#include "evidence_places.h"

#include "host_memory.h"
#include "text.h"

#include <string.h>

enum { STACK_REACH = 1 << 20 };

bool evidence_is_on_stack(const void *address)
{
    return (uintptr_t)address - (uintptr_t)__builtin_frame_address(0) < STACK_REACH;
}

/* Earlier outputs on the stack, and answers, may lie where other variables are by now. */
bool evidence_is_still_there(struct written output, size_t age)
{
    const uint64_t block = host_memory_serial(output.start);
    return output.is_drivers ||
           (evidence_is_on_stack(output.start) && !age && output.length > sizeof output.first) ||
           (block && block == host_memory_serial((char *)output.start + output.length));
}

static bool is_pure(const char *name, size_t length)
{
    static const char *const pure[] = {"abs",   "fabs",     "fabsf",  "isnan",
                                       "isinf", "isfinite", "sizeof", "signbit"};
    for (size_t i = 0; i < COUNT(pure); i++)
        if (strlen(pure[i]) == length && strncmp(pure[i], name, length) == 0)
            return true;
    return false;
}

static bool assigns(const char *expression, const char *at)
{
    if (*at != '=' || at[1] == '=' || at == expression)
        return false;
    return !strchr("=!<>", at[-1]) || (at - expression > 1 && at[-2] == at[-1]);
}

/* What stands before a call's bracket is a name, `table[i]` or `(*pointer)`. */
static bool calls(const char *expression, const char *at)
{
    if (*at != '(')
        return false;
    while (at > expression && at[-1] == ' ')
        at--;
    const char *name = at;
    while (name > expression && strchr(NAME_CHARACTERS, name[-1]))
        name--;
    if (name < at)
        return !is_pure(name, at - name);
    return at > expression && (at[-1] == ']' || (at[-1] == ')' && strstr(expression, "(*")));
}

bool evidence_has_effects(const char *expression)
{
    for (const char *at = expression; *at; at++)
        if (calls(expression, at) || assigns(expression, at) || (at[1] == *at && strchr("+-", *at)))
            return true;
    return false;
}
