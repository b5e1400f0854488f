#include "evidence.h"

#include "evidence_note.h"
#include "text.h"
#include "tracing.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static const char *dumped_check;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* For each tally that is still open; a tally of NULL stands for the failure that follows. */
static struct held {
    const struct ocl_tally *tally;
    struct evidence_note note;
} * held;
static size_t held_count;
static struct premise premise;

void evidence_begin(const char *check)
{
    dumped_check = check;
}

const char *ocl_dumped_check(void)
{
    return tracing_is_on() ? dumped_check : NULL;
}

static struct held *find(const struct ocl_tally *tally)
{
    for (size_t i = 0; i < held_count; i++)
        if (held[i].tally == tally)
            return &held[i];
    return NULL;
}

/* The first evidence for a failure stands: it comes from the helper that knows most. */
static void hold(const struct ocl_tally *tally, struct evidence_note note)
{
    if (!ocl_dumped_check() || (tally && tally->wrong) || note.kind == EVIDENCE_NONE)
        return;
    if (!note.calls)
        note.calls = tracing_call_count();
    pthread_mutex_lock(&lock);
    if (!find(tally))
        APPEND(held, held_count, (struct held){tally, note});
    pthread_mutex_unlock(&lock);
}

static struct evidence_note take(const struct ocl_tally *tally)
{
    struct evidence_note note = {.kind = EVIDENCE_NONE};
    pthread_mutex_lock(&lock);
    struct held *found = find(tally);
    if (found) {
        note = found->note;
        *found = held[--held_count];
    }
    pthread_mutex_unlock(&lock);
    return note;
}

void ocl_give_evidence(const struct ocl_tally *tally, const struct ocl_evidence *evidence)
{
    if ((evidence->count > 0 || evidence->least) && evidence->count <= OCL_MAX_RANGES)
        hold(tally, (struct evidence_note){EVIDENCE_VALUE, .value = *evidence});
}

void ocl_give_range(const struct ocl_tally *tally, const void *actual, size_t size, uint64_t low,
                    uint64_t high)
{
    if (size != 1 && size != 2 && size != 4 && size != 8)
        return;
    const uint64_t mask = UINT64_MAX >> (64 - 8 * size);
    struct ocl_evidence evidence = {actual, size, .count = 1,
                                    .allowed = {{low & mask, high & mask}}};
    /* As bits, a range from a negative number to a positive one is two. */
    if ((low & mask) > (high & mask)) {
        evidence.allowed[0].high = mask;
        evidence.allowed[evidence.count++] = (struct ocl_range){0, high & mask};
    }
    ocl_give_evidence(tally, &evidence);
}

void ocl_give_answer(const struct ocl_tally *tally, uint64_t actual, uint64_t low, uint64_t high)
{
    struct written latest;
    if (!tracing_written(0, &latest) || !latest.length || latest.length > sizeof actual)
        return;
    /* OCL_QUERY leaves room for 8 bytes, and keeps a mark in those that were not written. */
    const bool is_narrow = latest.length == 8 && latest.first != actual;
    const size_t size = is_narrow ? 4 : latest.length;
    if (!((latest.first ^ actual) << (64 - 8 * size)))
        ocl_give_range(tally, latest.start, size, low, high);
}

/* FUNCTION_COUNT if the text starts with no recorded function's name. */
static enum function function_of(const char *call)
{
    const size_t length = strspn(call, NAME_CHARACTERS);
    enum function function = 0;
    while (function < FUNCTION_COUNT && (strncmp(functions[function].name, call, length) != 0 ||
                                         functions[function].name[length]))
        function++;
    return function;
}

void ocl_give_acceptance(const char *call)
{
    hold(NULL, (struct evidence_note){EVIDENCE_STATUS, .function = function_of(call),
                                      .expected = CL_INVALID_VALUE, .takes_any_error = true});
}

void ocl_give_object(const char *call, bool due)
{
    hold(NULL, (struct evidence_note){EVIDENCE_OBJECT, .function = function_of(call),
                                      .is_object_due = due});
}

void ocl_give_status(const char *call, int32_t actual, int32_t expected, int32_t other)
{
    hold(NULL, (struct evidence_note){EVIDENCE_STATUS, .function = function_of(call),
                                      .actual = actual, .expected = expected, .other = other});
}

void ocl_give_callback(const void *user_data, int32_t lowest, int32_t highest)
{
    hold(NULL, (struct evidence_note){EVIDENCE_CALLBACK, .expected = lowest, .other = highest,
                                      .user_data = user_data});
}

void ocl_give_address(const void *actual, const void *expected)
{
    hold(NULL, (struct evidence_note){EVIDENCE_ADDRESS, .value = {actual, 1, .least = expected}});
}

void ocl_give_early_return(void)
{
    hold(NULL, (struct evidence_note){.kind = EVIDENCE_EARLY_RETURN});
}

static void hold_with_text(const struct ocl_tally *tally, struct evidence_note note,
                           const char *text)
{
    if (!*text || strlen(text) >= sizeof note.printed)
        return;
    memcpy(note.printed, text, strlen(text));
    hold(tally, note);
}

void ocl_give_printed(const struct ocl_tally *tally, const char *text)
{
    hold_with_text(tally, (struct evidence_note){.kind = EVIDENCE_PRINTED}, text);
}

void ocl_give_text(const struct ocl_tally *tally, const char *answer, const char *text)
{
    hold_with_text(
        tally, (struct evidence_note){EVIDENCE_TEXT, .value = {.actual = answer, .size = 1}}, text);
}

void ocl_premise_platform_version(int major, int minor)
{
    premise = (struct premise){.platform_version = CL_MAKE_VERSION(major, minor, 0)};
}

void ocl_premise_extension(const char *name)
{
    premise = (struct premise){0};
    snprintf(premise.extension, sizeof premise.extension, "%s", name);
}

void ocl_premise_without_bits(uint32_t query, uint64_t bits)
{
    premise = (struct premise){.query = query, .absent_bits = bits};
}

void evidence_take_from(const struct ocl_tally *tally)
{
    if (ocl_dumped_check())
        hold(NULL, take(tally));
}

void evidence_end_check(const char *name, bool failed)
{
    if (!ocl_dumped_check())
        return;
    struct evidence_note note = take(NULL);
    note.premise = premise;
    premise = (struct premise){0};
    if (failed && text_equal(name, dumped_check))
        tracing_stop(&note, sizeof note);
}
