#include "limit_text.h"

#include "constants.h"
#include "text.h"
#include "writer.h"

#include <stdlib.h>
#include <string.h>

/* A number can meet an older or smaller limit by chance. */
enum { LATEST_CALLS = 24, SMALLEST_NUMBER = 4 };

/* The name of the limit that the step asked for, or NULL. */
static const char *limit_name(const struct step *step)
{
    const struct call *call = &step->call;
    if ((call->function != CALL_clGetDeviceInfo &&
         call->function != CALL_clGetKernelWorkGroupInfo) ||
        (step->answer.length != sizeof(cl_uint) && step->answer.length != sizeof(cl_ulong)))
        return NULL;
    for (size_t i = 0; i < step->use_count; i++)
        if (step->uses[i].object->creator && !step->uses[i].object->creator->is_kept)
            return NULL;
    const char *name = constant_name((int64_t)call->words[call_find(call, KIND_NAME)]);
    if (text_equal(name, "CL_DEVICE_MAX_COMPUTE_UNITS"))
        return NULL;
    return name && (strstr(name, "_MAX_") || strstr(name, "_ALIGN") ||
                    text_equal(name, "CL_KERNEL_WORK_GROUP_SIZE") ||
                    text_equal(name, "CL_DEVICE_LOCAL_MEM_SIZE"))
               ? name
               : NULL;
}

/* What makes the number out of the limit, or NULL. Only an alignment is broken by a part of it. */
static const char *operation(const char *name, uint64_t limit, uint64_t number)
{
    /* This one is in bits. */
    if (text_equal(name, "CL_DEVICE_MEM_BASE_ADDR_ALIGN"))
        return number == limit / 16 ? " / 16" : NULL;
    if (strstr(name, "_ALIGN") && number == limit / 2)
        return " / 2";
    /* A group is too large by the product of its sides, each of which may be at the limit. */
    if (number == limit)
        return strstr(name, "_WORK_GROUP_SIZE") ? "" : NULL;
    return number == limit + 1 ? " + 1" : number == limit * 2 ? " * 2" : NULL;
}

static const char *ask_again(struct writer *writer, struct step *query, const char *name)
{
    const struct call *call = &query->call;
    const char *variable = listing_name(writer->listing, "limit");
    char *objects = NULL;
    for (int i = 0; call_kind(call, i) != KIND_NAME; i++) {
        char *object = call->words[i] ? writer_name(&(struct writer){writer->replay, .step = query},
                                                    call_kind(call, i), call->words[i])
                                      : text_copy("NULL");
        text_append(&objects, "%s, ", object);
        free(object);
    }
    listing_add(writer->listing, "%s %s;",
                query->answer.length == sizeof(cl_uint) ? "cl_uint" : "cl_ulong", variable);
    listing_add(writer->listing, "CHECK(%s(%s%s, sizeof %s, &%s, NULL));",
                functions[call->function].name, objects, name, variable, variable);
    free(objects);
    return variable;
}

char *limit_text(void *context, uint64_t number)
{
    struct writer *writer = context;
    const struct trace *trace = writer->replay->trace;
    const struct finding *finding = writer->replay->finding;
    if (finding->kind != FINDING_STATUS || finding->wrong.step != writer->step ||
        trace->evidence.expected == CL_SUCCESS || number < SMALLEST_NUMBER)
        return NULL;
    size_t at = 0;
    while (trace->steps[at] != writer->step)
        at++;
    for (size_t age = 1; age <= LATEST_CALLS && age <= at; age++) {
        struct step *query = trace->steps[at - age];
        const char *name = limit_name(query);
        const char *applied =
            name ? operation(name, bytes_number(query->answer, query->answer.length, 0), number)
                 : NULL;
        if (applied)
            return text_format("%s%s", ask_again(writer, query, name), applied);
    }
    return NULL;
}
