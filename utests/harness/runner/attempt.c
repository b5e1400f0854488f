#include "attempt.h"

#include "options.h"
#include "text.h"

#include <string.h>

void attempt_start(struct process *worker, const struct choice *choice)
{
    process_send(worker, json_pack("{ss sI sI ss ss sI sb}", "do", "run", "case",
                                   (json_int_t)choice->case_index, "variant",
                                   (json_int_t)choice->variant_index, "name", choice->name,
                                   "params", choice->params, "seed", (json_int_t)options.seed,
                                   "exact", choice->named_exactly));
}

bool attempt_has_ended(json_t *reply)
{
    return json_object_get(reply, "status") != NULL;
}

enum status attempt_status(json_t *reply)
{
    const enum status status =
        status_from_name(json_string_value(json_object_get(reply, "status")));
    return status == STATUS_COUNT ? STATUS_CRASH : status;
}

/* What glibc's allocator prints before it aborts. */
static bool shows_heap_corruption(const char *output)
{
    static const char *const signs[] = {
        "malloc(): ", "free(): ", "realloc(): ", "double free", "corrupted ", "munmap_chunk(): "};
    for (size_t i = 0; output && i < COUNT(signs); i++)
        if (strstr(output, signs[i]))
            return true;
    return false;
}

struct result attempt_result(struct process *worker, const char *name, json_t *reply)
{
    struct result result = result_new(name, attempt_status(reply));
    result.message = text_copy(json_string_value(json_object_get(reply, "message")));
    result.output = process_take_output(worker);
    if (result.status == STATUS_CRASH && shows_heap_corruption(result.output))
        text_append(&result.message, ", on finding heap corruption");
    return result;
}

void attempt_mark_flake(struct result *failure)
{
    failure->observed = text_copy(status_name(failure->status));
    failure->status = STATUS_FLAKE;
    text_append(&failure->message, "\nit passed when it was run again in a fresh worker");
}
