#include "calls.h"

#include <string.h>

#define KIND_ROW(kind, type, role, extent, element, word)                                          \
    {#type, ROLE_##role, EXTENT_##extent, element, word},
const struct kind_info kinds[] = {PARAMETER_KINDS(KIND_ROW)};

#define KIND_OF(kind, place) KIND_##kind
#define FUNCTION_ROW(function, effect, result, ...)                                                \
    {#function, EFFECT_##effect, KIND_##result, {EACH(KIND_OF, __VA_ARGS__)}},
const struct function_info functions[] = {OPENCL_CALLS(FUNCTION_ROW)};

enum kind call_kind(const struct call *call, int index)
{
    return functions[call->function].parameters[index];
}

enum role call_role(const struct call *call, int index)
{
    return kinds[call_kind(call, index)].role;
}

int call_find(const struct call *call, enum kind kind)
{
    for (int i = 0; i <= MAX_PARAMETERS; i++)
        if (call_kind(call, i) == kind)
            return i;
    return -1;
}

int call_arity(const struct call *call)
{
    return call_find(call, KIND_NOTHING);
}

uint64_t bytes_number(struct bytes list, size_t size, size_t index)
{
    union {
        uint8_t of1;
        uint16_t of2;
        uint32_t of4;
        uint64_t of8;
    } number = {.of8 = 0};
    if (size <= sizeof number && index < list.length / size)
        memcpy(&number, (const char *)list.start + index * size, size);
    return size == 1 ? number.of1 : size == 2 ? number.of2 : size == 4 ? number.of4 : number.of8;
}
