#include "execution.h"

#include "params.h"
#include "random_input.h"
#include "text.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const struct execution *current;
static struct outcome outcome;
static pthread_mutex_t outcome_lock = PTHREAD_MUTEX_INITIALIZER;
static jmp_buf jump_point;
static void (*unwinder)(void);
static char *skip_on_return;
static atomic_bool progressed;

static _Thread_local bool can_jump;
static _Thread_local const char *site_file;
static _Thread_local int site_line;
static _Thread_local char trying[1024];

void execution_begin(const struct execution *execution)
{
    current = execution;
    free(outcome.message);
    outcome = (struct outcome){OUTCOME_PASS, NULL};
    random_input_reset(execution->seed, execution->name);
}

bool execution_is_skipping(void)
{
    return skip_on_return && !progressed;
}

/* Takes over the message. */
static void record(enum outcome_kind kind, char *message)
{
    pthread_mutex_lock(&outcome_lock);
    if (kind > outcome.kind) {
        free(outcome.message);
        outcome = (struct outcome){kind, message};
    } else {
        free(message);
    }
    pthread_mutex_unlock(&outcome_lock);
}

void execution_step(void (*step)(void))
{
    site_file = NULL;
    trying[0] = '\0';
    can_jump = true;
    if (!setjmp(jump_point))
        step();
    can_jump = false;
    unwinder = NULL;
    if (execution_is_skipping())
        record(OUTCOME_SKIP, skip_on_return);
    else
        free(skip_on_return);
    skip_on_return = NULL;
}

const struct outcome *execution_outcome(void)
{
    return &outcome;
}

const struct execution *execution_current(void)
{
    return current;
}

void execution_note_progress(void)
{
    atomic_store_explicit(&progressed, true, memory_order_relaxed);
}

static _Noreturn void leave(enum outcome_kind kind, char *message)
{
    if (!current)
        die("outside any case: %s", message);
    record(kind, message);
    if (!can_jump) {
        /* Held for good: other threads that fail wait here while this one reports. */
        pthread_mutex_lock(&outcome_lock);
        current->abandon(&outcome);
    }
    if (unwinder)
        unwinder();
    longjmp(jump_point, 1);
}

void ocl_at(const char *file, int line)
{
    site_file = file;
    site_line = line;
}

void ocl_trying(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trying, sizeof trying, format, arguments);
    va_end(arguments);
}

void ocl_set_unwinder(void (*unwind)(void))
{
    unwinder = unwind;
}

void ocl_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cause = text_vformat(format, arguments), *message = NULL;
    va_end(arguments);
    if (site_file)
        text_append(&message, "%s:%d: ", site_file, site_line);
    text_append(&message, "%s%s%s", cause, *trying ? "\nwhile trying: " : "", trying);
    free(cause);
    leave(OUTCOME_FAIL, message);
}

void ocl_skip(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = text_vformat(format, arguments);
    va_end(arguments);
    leave(OUTCOME_SKIP, reason);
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

size_t ocl_param(const char *name)
{
    const uint64_t value = params_find(current->params, name);
    if (!value)
        ocl_fail("the variant's .params lack '%s'", name);
    return value;
}

const void *ocl_data(void)
{
    return current->variant->data;
}

int ocl_axis(int index)
{
    if (index < 0 || index >= OCL_MAX_AXES)
        ocl_fail("there is no axis %d", index);
    return current->variant->axes[index];
}
