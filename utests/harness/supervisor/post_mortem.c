#include "post_mortem.h"

#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHOWN_STACKS = 12 };

/* The worker may have scribbled on its snapshot, and a library may hold any name. */
static void append_printable(char **message, const char *before, const char *text, size_t most)
{
    char *printable = text_printable(text, strnlen(text, most));
    text_append(message, "%s%s", before, printable);
    free(printable);
}

static void finish_first_line(char **message, const char *place, const char *calls)
{
    if (place)
        append_printable(message, ", in ", place, 200);
    if (calls)
        text_append(message, ", during %.*s", (int)strcspn(calls, "("), calls);
}

static void append_case(char **message, const struct snapshot_header *header, const char *calls)
{
    if (header->line) {
        append_printable(message, header->is_in_line ? "\nat " : "\nafter ", header->file,
                         sizeof header->file);
        text_append(message, ":%d", header->line);
    }
    if (*header->trying)
        append_printable(message, "\nwhile trying: ", header->trying, sizeof header->trying);
    for (const char *call = calls; call; call = strchr(call + 1, '\n')) {
        const char *start = call + (*call == '\n');
        text_append(message, "\nin %.*s", (int)strcspn(start, "\n"), start);
    }
}

static void append_frames(char **message, const struct backtrace *backtrace)
{
    append_printable(message, ":", backtrace->frames ? backtrace->frames : " no backtrace",
                     SIZE_MAX / 2);
}

static const char *why_no_backtrace(int signal)
{
    if (signal == SIGSEGV)
        return "a thread other than the case's ran out of stack, or blocks or handles the signal";
    return signal == SNAPSHOT_EXIT ? "it left without running its exit handlers"
                                   : "the worker could not catch the signal";
}

void post_mortem_of_crash(char **message, const struct snapshot *snapshot, const char *calls,
                          int signal)
{
    const struct snapshot_header *header = snapshot->header;
    struct thread_copy *thread = allocate(1, sizeof *thread);
    const bool was_caught = header->crash_signal == signal &&
                            snapshot_read_thread(snapshot, SNAPSHOT_CRASH_SLOT, thread);
    struct unwinder *unwinder = was_caught ? snapshot_unwinder(snapshot) : NULL;
    struct backtrace backtrace = unwinder ? backtrace_of(unwinder, thread) : (struct backtrace){0};
    const bool is_other_thread = was_caught && thread->state.id != header->pid;

    /* Which call the case has reached when another thread crashes is a matter of timing. */
    finish_first_line(message, backtrace.place, is_other_thread ? NULL : calls);
    append_case(message, header, calls);
    if (was_caught) {
        text_append(message, "\non %s thread", is_other_thread ? "another" : "the case's");
        if (thread->state.has_fault_address)
            text_append(message, ", at address 0x%" PRIx64, thread->state.fault_address);
        append_frames(message, &backtrace);
    } else {
        text_append(message, "\nno backtrace: %s", why_no_backtrace(signal));
    }
    backtrace_free(&backtrace);
    unwinder_free(unwinder);
    free(thread);
}

/* Threads with the same frames. The first is for the case's thread alone. */
struct stacks {
    struct stack {
        struct backtrace backtrace;
        int threads;
    } items[MAX_SHOWN_STACKS];
    int answers, left_out;
};

static void add_stack(struct stacks *stacks, struct backtrace backtrace, bool is_of_case)
{
    struct stack *stack = stacks->items + !is_of_case, *end = stacks->items + MAX_SHOWN_STACKS;
    while (stack < end && stack->threads && !text_equal(stack->backtrace.frames, backtrace.frames))
        stack++;
    stacks->answers++;
    stacks->left_out += stack == end;
    if (stack < end && !stack->threads++)
        stack->backtrace = backtrace;
    else
        backtrace_free(&backtrace);
}

static struct stacks fold_threads(const struct snapshot *snapshot, int count)
{
    struct stacks stacks = {0};
    struct unwinder *unwinder = count ? snapshot_unwinder(snapshot) : NULL;
    struct thread_copy *thread = allocate(1, sizeof *thread);
    for (int i = 1; unwinder && i <= count && i <= SNAPSHOT_MAX_THREADS; i++)
        if (snapshot_read_thread(snapshot, SNAPSHOT_CRASH_SLOT + i, thread))
            add_stack(&stacks, backtrace_of(unwinder, thread),
                      thread->state.id == snapshot->header->pid);
    free(thread);
    unwinder_free(unwinder);
    return stacks;
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

void post_mortem_of_hang(char **message, const struct snapshot *snapshot, const char *calls,
                         pid_t group)
{
    const int count = snapshot_ask_threads(snapshot, group);
    struct stacks stacks = fold_threads(snapshot, count);
    /* The function is left out, because a busy thread is in another one each time. */
    char *place = stacks.items[0].backtrace.place, *function = place ? strstr(place, " (") : NULL;
    if (function)
        *function = '\0';
    finish_first_line(message, place, calls);
    append_case(message, snapshot->header, calls);
    for (int i = 0; i < MAX_SHOWN_STACKS; i++) {
        struct stack *stack = &stacks.items[i];
        if (!stack->threads)
            continue;
        if (i)
            text_append(message, "\n%d other thread%s", stack->threads, plural(stack->threads));
        else
            text_append(message, "\nthe case's thread");
        append_frames(message, &stack->backtrace);
        backtrace_free(&stack->backtrace);
    }
    if (stacks.left_out)
        text_append(message, "\nand %d more thread%s", stacks.left_out, plural(stacks.left_out));
    const int silent = count - stacks.answers;
    if (silent)
        text_append(message,
                    "\nno backtrace of %d thread%s: stopped, in the kernel, or blocking signals",
                    silent, plural(silent));
}
