#include "ending.h"

#include "call_text.h"
#include "constants.h"
#include "program.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const integers[] = {
    [1] = "cl_uchar", [2] = "cl_ushort", [4] = "cl_uint", [8] = "cl_ulong"};

int ending_status_if_right(const struct finding *finding)
{
    return finding->was_missed ? REPRO_NO_VERDICT : REPRO_RIGHT;
}

/* A driver's exit handlers may wait for commands that a user event holds up, or stumble over what
 * it should have refused. */
static bool must_skip_exit_handlers(const struct replay *replay)
{
    const struct trace *trace = replay->trace;
    for (size_t i = 0; i < trace->count; i++)
        if (trace->steps[i]->is_kept && trace->steps[i]->call.function == CALL_clCreateUserEvent)
            return true;
    return replay->finding->kind == FINDING_STATUS && trace->evidence.actual == CL_SUCCESS;
}

__attribute__((format(printf, 2, 3))) static void add_return(struct replay *replay,
                                                             const char *is_right, ...)
{
    va_list arguments;
    va_start(arguments, is_right);
    char *condition = text_vformat(is_right, arguments);
    va_end(arguments);
    const bool at_once = must_skip_exit_handlers(replay);
    if (at_once)
        listing_add(&replay->listing, "fflush(stdout);");
    listing_add(&replay->listing, at_once ? "_Exit(%s ? %d : %d);" : "return %s ? %d : %d;",
                condition, ending_status_if_right(replay->finding), REPRO_WRONG);
    free(condition);
}

/* With every user event complete, a right driver finishes all its queues. */
static void finish_all_work(struct replay *replay)
{
    const struct trace *trace = replay->trace;
    for (size_t i = 0; i < trace->count; i++)
        if (trace->steps[i]->is_kept && trace->steps[i]->made_count &&
            trace->steps[i]->call.function == CALL_clCreateUserEvent)
            listing_add(&replay->listing, "clSetUserEventStatus(%s, CL_COMPLETE);",
                        trace->steps[i]->made[0]->name);
    for (size_t i = 0; i < trace->object_count; i++)
        if (trace->objects[i]->kind == KIND_QUEUE && trace->objects[i]->is_needed &&
            !step_has_property(trace->objects[i]->creator, CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE))
            listing_add(&replay->listing, "clFinish(%s);", trace->objects[i]->name);
}

static bool is_released(const struct trace *trace)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->steps[i]->is_kept && step_effect(trace->steps[i]) == EFFECT_COUNTS)
            return true;
    return false;
}

static void add_status_verdict(struct replay *replay)
{
    const struct evidence_note *note = &replay->trace->evidence;
    const bool has_other = note->other != note->expected;
    char *expected = constant_text(note->expected), *other = constant_text(note->other);
    listing_add(&replay->listing, "printf(\"expected: %s gives %s (%d)%s%s\\n\");",
                functions[replay->finding->wrong.step->call.function].name, expected,
                note->expected, has_other ? " or " : "", has_other ? other : "");
    listing_add(&replay->listing, "printf(\"actual:   %%d\\n\", actual);");
    add_return(replay, "actual == %s%s%s", expected, has_other ? " || actual == " : "",
               has_other ? other : "");
    free(expected);
    free(other);
}

static void add_refusal_verdict(struct replay *replay)
{
    listing_add(&replay->listing, "printf(\"expected: %s gives an error\\n\");",
                functions[replay->finding->wrong.step->call.function].name);
    listing_add(&replay->listing, "printf(\"actual:   %%d\\n\", actual);");
    add_return(replay, "actual != CL_SUCCESS");
}

static void add_object_verdict(struct replay *replay)
{
    const bool is_due = replay->trace->evidence.is_object_due;
    listing_add(&replay->listing, "printf(\"expected: %s returns %s\\n\");",
                functions[replay->finding->wrong.step->call.function].name,
                is_due ? "an object" : "NULL");
    listing_add(&replay->listing,
                "printf(\"actual:   %%s\\n\", actual ? \"an object\" : \"NULL\");");
    add_return(replay, "actual %s NULL", is_due ? "!=" : "==");
}

static char *expected_text(const struct evidence_note *note)
{
    return string_literal(note->printed, strnlen(note->printed, sizeof note->printed));
}

static void add_text_verdict(struct replay *replay)
{
    struct listing *listing = &replay->listing;
    char *literal = expected_text(&replay->trace->evidence);
    listing_add(listing, "const char *expected = %s;", literal);
    listing_add(listing, "char *actual = %s;", replay->wrong_value);
    listing_add(listing,
                "printf(\"expected: a text with %%s\\nactual:   %%s\\n\", expected, actual);");
    listing_add(listing, "for (char *space; (space = strchr(actual, ' '));)");
    listing_add(listing, "    memmove(space, space + 1, strlen(space));");
    add_return(replay, "strstr(actual, expected)");
    free(literal);
}

static bool shows_as_float(const struct ocl_evidence *value)
{
    return value->is_float && value->size >= sizeof(float);
}

static void append_value(char **text, const struct ocl_evidence *value, uint64_t bits)
{
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    if (!shows_as_float(value))
        text_append(text, "%#" PRIx64, bits);
    else if (value->size == sizeof(float))
        text_append(text, "%.9g", narrow.value);
    else
        text_append(text, "%.17g", wide.value);
}

static void add_value_verdict(struct replay *replay)
{
    const struct ocl_evidence *value = &replay->trace->evidence.value;
    const struct object *handle = trace_object(replay->trace, value->allowed[0].low);
    struct listing *listing = &replay->listing;
    char *expected = NULL;
    listing_add(listing, "%s bits;", integers[value->size]);
    listing_add(listing, "memcpy(&bits, %s, sizeof bits);", replay->wrong_value);
    if (value->ignored)
        listing_add(listing, "bits &= %#" PRIx64 ";", ~value->ignored);
    for (int i = 0; i < value->count; i++) {
        const struct ocl_range range = value->allowed[i];
        const char *start = i ? "right |=" : "int right =";
        text_append(&expected, i ? ", or " : "%s", "");
        if (handle) {
            char *name = writer_object_text(replay->trace, handle, value->allowed[0].low);
            text_append(&expected, "%s", name);
            listing_add(listing, "%s bits == (size_t)(%s);", start, name);
            free(name);
            continue;
        }
        append_value(&expected, value, range.low);
        if (range.low == range.high) {
            listing_add(listing, "%s bits == %#" PRIx64 ";", start, range.low);
            continue;
        }
        text_append(&expected, " to ");
        append_value(&expected, value, range.high);
        listing_add(listing, "%s bits >= %#" PRIx64 " && bits <= %#" PRIx64 ";", start, range.low,
                    range.high);
    }
    listing_add(listing, "printf(\"expected: %s\\n\");", expected);
    if (shows_as_float(value)) {
        listing_add(listing, "%s actual;", value->size == sizeof(float) ? "float" : "double");
        listing_add(listing, "memcpy(&actual, &bits, sizeof actual);");
        listing_add(listing,
                    "printf(\"actual:   %%.%dg (%%#llx)\\n\", actual, (unsigned long long)bits);",
                    value->size == sizeof(float) ? 9 : 17);
    } else {
        listing_add(listing, "printf(\"actual:   %%#llx\\n\", (unsigned long long)bits);");
    }
    add_return(replay, "right");
    free(expected);
}

static void add_order_verdict(struct replay *replay)
{
    struct listing *listing = &replay->listing;
    listing_add(listing, "%s least, actual;", integers[replay->trace->evidence.value.size]);
    listing_add(listing, "memcpy(&least, %s, sizeof least);", replay->least_value);
    listing_add(listing, "memcpy(&actual, %s, sizeof actual);", replay->wrong_value);
    listing_add(listing, "printf(\"expected: at least %%llu\\n\", (unsigned long long)least);");
    listing_add(listing, "printf(\"actual:   %%llu\\n\", (unsigned long long)actual);");
    add_return(replay, "actual >= least");
}

static void add_callback_verdict(struct replay *replay)
{
    const struct evidence_note *note = &replay->trace->evidence;
    struct listing *listing = &replay->listing;
    listing_add(listing, "for (int waited = 0; waited < 2000 && !calls; waited++)");
    listing_add(listing, "    usleep(1000);");
    if (replay->finding->wrong.step->call.function != CALL_clSetEventCallback) {
        listing_add(listing, "printf(\"expected: 1 call\\nactual:   %%d\\n\", calls);");
        add_return(replay, "calls == 1");
        return;
    }
    listing_add(listing, "printf(\"expected: 1 call, with a status from %d to %d\\n\");",
                note->expected, note->other);
    listing_add(listing, "printf(\"actual:   %%d, with %%d\\n\", calls, given);");
    add_return(replay, "calls == 1 && given >= %d && given <= %d", note->expected, note->other);
}

static void add_address_verdict(struct replay *replay)
{
    struct listing *listing = &replay->listing;
    listing_add(listing, "const void *expected = %s;", replay->least_value);
    if (replay->trace->evidence.kind == EVIDENCE_VALUE) {
        listing_add(listing, "const void *actual;");
        listing_add(listing, "memcpy(&actual, %s, sizeof actual);", replay->wrong_value);
    } else {
        listing_add(listing, "const void *actual = %s;", replay->wrong_value);
    }
    listing_add(listing, "printf(\"expected: %%p\\nactual:   %%p\\n\", expected, actual);");
    add_return(replay, "actual == expected");
}

static void add_printed_verdict(struct replay *replay)
{
    char *literal = expected_text(&replay->trace->evidence);
    add_return(replay, "has_printed(%s)", literal);
    free(literal);
}

/* A driver's exit handlers may wait for the commands that are still held up. */
static void add_early_return_verdict(struct replay *replay)
{
    listing_add(&replay->listing, "printf(\"actual:   it returned\\n\");");
    listing_add(&replay->listing, "fflush(stdout);");
    listing_add(&replay->listing, "_exit(1);");
}

void ending_add(struct replay *replay, enum finding_kind kind)
{
    const bool stopped = kind == FINDING_CRASH || kind == FINDING_HANG;
    /* The case may have waited for the value by means that are not kept, such as polling. */
    if ((stopped || finding_may_be_pending(replay->finding)) && !is_released(replay->trace))
        finish_all_work(replay);
    fputc('\n', replay->listing.body);
    if (kind == FINDING_STATUS && replay->trace->evidence.takes_any_error) {
        add_refusal_verdict(replay);
    } else if (kind == FINDING_OBJECT) {
        add_object_verdict(replay);
    } else if (kind == FINDING_TEXT) {
        add_text_verdict(replay);
    } else if (kind == FINDING_STATUS) {
        add_status_verdict(replay);
    } else if (kind == FINDING_CALLBACK) {
        add_callback_verdict(replay);
    } else if (kind == FINDING_ADDRESS) {
        add_address_verdict(replay);
    } else if (kind == FINDING_PRINTED) {
        add_printed_verdict(replay);
    } else if (kind == FINDING_EARLY_RETURN) {
        add_early_return_verdict(replay);
    } else if (kind == FINDING_VALUE && replay->least_value) {
        add_order_verdict(replay);
    } else if (kind == FINDING_VALUE) {
        add_value_verdict(replay);
    } else {
        listing_add(&replay->listing, "printf(\"%s\\n\");",
                    stopped ? "actual:   they did"
                            : "These are the check's calls, but not its comparison: no verdict.");
        listing_add(&replay->listing, "return %d;",
                    stopped ? ending_status_if_right(replay->finding) : REPRO_NO_VERDICT);
    }
}
