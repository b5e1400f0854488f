#include "steps.h"

#include "board.h"
#include "recent_calls.h"
#include "result.h"
#include "snapshot_writer.h"
#include "text.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const struct worker_attempt *current;
static struct outcome outcome;
static pthread_mutex_t outcome_lock = PTHREAD_MUTEX_INITIALIZER;
static jmp_buf jump_point;
static void (*unwinder)(void);
static char *skip_on_return;
static atomic_bool progressed;

static _Thread_local bool can_jump;
static _Thread_local struct ocl_site site;
static _Thread_local char trying[1024];

void steps_begin(const struct worker_attempt *attempt)
{
    current = attempt;
    board_forget_latest();
    free(outcome.message);
    outcome = (struct outcome){.kind = OUTCOME_PASS};
}

bool steps_is_skipping(void)
{
    return skip_on_return && !progressed;
}

/* Takes over the message. */
static void record(struct outcome ending)
{
    pthread_mutex_lock(&outcome_lock);
    if (ending.kind > outcome.kind) {
        free(outcome.message);
        outcome = ending;
    } else {
        free(ending.message);
    }
    pthread_mutex_unlock(&outcome_lock);
}

void steps_run(void (*step)(void))
{
    site = (struct ocl_site){0};
    trying[0] = '\0';
    snapshot_clear();
    can_jump = true;
    if (!setjmp(jump_point))
        step();
    can_jump = false;
    snapshot_note_site(&(struct ocl_site){0});
    snapshot_note_trying("");
    unwinder = NULL;
    if (steps_is_skipping())
        record((struct outcome){.kind = OUTCOME_SKIP, .message = skip_on_return});
    else
        free(skip_on_return);
    skip_on_return = NULL;
}

const struct outcome *steps_outcome(void)
{
    return &outcome;
}

const struct worker_attempt *steps_attempt(void)
{
    return current;
}

void steps_note_progress(void)
{
    atomic_store_explicit(&progressed, true, memory_order_relaxed);
}

static _Noreturn void leave(struct outcome ending)
{
    if (!current)
        die("outside any case: %s", ending.message);
    record(ending);
    if (!can_jump) {
        /* Held for good: other threads that fail wait here while this one reports. */
        pthread_mutex_lock(&outcome_lock);
        current->abandon(&outcome);
    }
    if (unwinder)
        unwinder();
    longjmp(jump_point, 1);
}

static void move_to(struct ocl_site next)
{
    site = next;
    if (can_jump)
        snapshot_note_site(&site);
}

void ocl_at(const char *file, int line)
{
    move_to((struct ocl_site){file, line, site.in_call});
}

struct ocl_site ocl_enter_site(const char *file, int line)
{
    const struct ocl_site outer = site;
    move_to((struct ocl_site){file, line, true});
    return outer;
}

void ocl_leave_site(const struct ocl_site *outer)
{
    move_to(outer->in_call ? *outer : (struct ocl_site){site.file, site.line, false});
}

void ocl_trying(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trying, sizeof trying, format, arguments);
    va_end(arguments);
    if (can_jump)
        snapshot_note_trying(trying);
}

void ocl_set_unwinder(void (*unwind)(void))
{
    unwinder = unwind;
}

char *steps_locate(const char *cause)
{
    char *message = NULL;
    if (site.file)
        text_append(&message, "%s:%d: ", site.file, site.line);
    text_append(&message, "%s%s%s", cause, *trying ? "\nwhile trying: " : "", trying);
    recent_calls_append_launch(&message);
    return message;
}

void ocl_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_vformat(format, arguments), *message = steps_locate(cause);
    va_end(arguments);
    free(cause);
    leave((struct outcome){.kind = OUTCOME_FAIL, .message = message});
}

void ocl_skip(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = text_vformat(format, arguments);
    va_end(arguments);
    leave((struct outcome){.kind = OUTCOME_SKIP, .message = reason});
}

void ocl_skip_for_machine(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = text_vformat(format, arguments);
    va_end(arguments);
    leave((struct outcome){.kind = OUTCOME_SKIP, .message = reason, .due_to_machine = true});
}

void ocl_skip_for_card(const char *format, ...)
{
    char *reason = text_copy(TOO_LARGE_FOR_CARD);
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_vformat(format, arguments);
    va_end(arguments);
    text_append(&reason, "%s", cause);
    free(cause);
    leave((struct outcome){.kind = OUTCOME_SKIP, .message = reason});
}

void ocl_skip_on_return(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    free(skip_on_return);
    skip_on_return = text_vformat(format, arguments);
    va_end(arguments);
    progressed = false;
}
