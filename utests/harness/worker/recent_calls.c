#include "recent_calls.h"

#include "board.h"
#include "call_text.h"
#include "recorder.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Of clEnqueueNDRangeKernel. */
enum { KERNEL = 1, OFFSET = 3, GLOBAL, LOCAL };

void recent_calls_append_call(char **message, const char *expression)
{
    struct call call;
    if (!recorder_is_on() || !board_latest_call(&call))
        return;
    if (text_starts_with(expression, "cl") &&
        !text_starts_with(expression, functions[call.function].name))
        return;
    char *text = call_text(&call);
    text_append(message, "\nlatest call: %s", text);
    free(text);
}

static void append_sizes(char **message, const char *name, struct bytes sizes)
{
    for (size_t i = 0; i < sizes.length / sizeof(size_t); i++)
        text_append(message, "%s%" PRIu64, i ? "x" : name, bytes_number(sizes, sizeof(size_t), i));
}

void recent_calls_append_launch(char **message)
{
    struct call call;
    if (!recorder_is_on() || !board_latest_launch(&call) ||
        strstr(*message, "latest call: clEnqueueNDRangeKernel"))
        return;
    const struct bytes name = call.data[KERNEL];
    text_append(message, "\nlatest launch: kernel%s%.*s", name.length ? " " : "", (int)name.length,
                (const char *)name.start);
    append_sizes(message, ", global size ", call.data[GLOBAL]);
    append_sizes(message, ", local size ", call.data[LOCAL]);
    if (!call.words[LOCAL])
        text_append(message, ", local size left to the driver");
    append_sizes(message, ", offset ", call.data[OFFSET]);
}
