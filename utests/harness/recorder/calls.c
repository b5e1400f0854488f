#include "calls.h"

#include <string.h>

#define KIND_ROW(kind, type, role, extent, element, word)                                          \
    {#type, ROLE_##role, EXTENT_##extent, element, word},
const struct kind_info kinds[] = {PARAMETER_KINDS(KIND_ROW)};

#define KIND_OF(kind, place) KIND_##kind
#define FUNCTION_ROW(function, effect, result, ...)                                                \
    {#function, EFFECT_##effect, KIND_##result, {EACH(KIND_OF, __VA_ARGS__)}, false, REVISION},
#define EXTENSION_ROW(function, revision, effect, result, ...)                                     \
    {#function, EFFECT_##effect,   KIND_##result, {EACH(KIND_OF, __VA_ARGS__)},                    \
     true,      REVISION##revision},
const struct function_info functions[] = {OPENCL_CALLS(FUNCTION_ROW) HOST_CALLS(FUNCTION_ROW)
                                              EXTENSION_CALLS(EXTENSION_ROW)};

#define REVISION_ROW(name, ...) {__VA_ARGS__},
const struct revision_info revisions[] = {REVISIONS(REVISION_ROW)};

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

bool call_is_command(const struct call *call)
{
    return functions[call->function].effect >= EFFECT_READS ||
           call->function == CALL_clEnqueueSVMFree;
}

bool call_blocks(const struct call *call)
{
    const int blocking = call_find(call, KIND_BOOL);
    return call_is_command(call) && blocking >= 0 && call->words[blocking];
}

bool call_asks_program(const struct call *call, cl_program_info query)
{
    return call->function == CALL_clGetProgramInfo && call->words[1] == query;
}

size_t call_allocated(const struct call *call)
{
    return call->words[call_find(call, KIND_SIZE)];
}

uint64_t call_freed(const struct call *call, size_t index)
{
    if (functions[call->function].effect != EFFECT_COUNTS)
        return 0;
    const int one = call_find(call, KIND_SVM), list = call_find(call, KIND_SVMS);
    if (one >= 0)
        return index ? 0 : call->words[one];
    const struct bytes freed = list < 0 ? (struct bytes){0} : call->data[list];
    for (size_t i = 0; i < freed.length / sizeof(void *); i++)
        if (bytes_number(freed, sizeof(void *), i) && !index--)
            return bytes_number(freed, sizeof(void *), i);
    return 0;
}

uint64_t listed_handle(enum kind kind, struct bytes list, size_t index)
{
    return bytes_number(list, kinds[kind].element, index) |
           (kind == KIND_POINTS || kind == KIND_NEW_POINT ? SYNC_POINT_MARK : 0);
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
