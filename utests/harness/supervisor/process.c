#include "process.h"

#include "board.h"
#include "channel.h"
#include "post_mortem.h"
#include "signals.h"
#include "spawning.h"
#include "text.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A variant that announces a long iteration gets this many times as long. */
enum { ITERATION_ALLOWANCE = 10 };

struct process {
    const struct options *options;
    pid_t pid; /* 0 for a thread */
    pthread_t thread;
    struct channel channel;
    int output_pipe;
    struct capture output;
    struct board *board;
    struct snapshot snapshot;
    siginfo_t death;
    double deadline, timeout;
    bool awaited, quitting, paused, output_closed;
    bool reported_hang;
    bool lost; /* it has died, or is to be killed */
};

struct process *process_start(const struct options *options, const struct words *environment,
                              const struct set_up *set_up)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        die("cannot start a worker: %s", strerror(errno));
    struct process *process = allocate(1, sizeof *process);
    process->channel.socket = sockets[0];
    process->options = options;
    if (set_up->in_process) {
        process->thread = spawn_thread(options->serve, environment, sockets[1]);
        process->output_closed = true;
    } else {
        process->pid =
            spawn_process(&options->wrapper, environment, sockets[1], &process->output_pipe);
    }
    struct request request = {REQUEST_SET_UP, .set_up = *set_up};
    if (process->pid) {
        process->board = board_create(&request.set_up.board);
        process->snapshot = snapshot_create(&request.set_up.snapshot);
    }
    channel_send_request(&process->channel, &request);
    free(request.set_up.board);
    free(request.set_up.snapshot);
    return process;
}

static void await_reply(struct process *process)
{
    if (process->paused)
        kill(-process->pid, SIGCONT);
    process->paused = false;
    process->awaited = true;
    process->timeout = fmax(process->timeout, process->options->timeout);
    process->deadline = process->pid ? signals_clock() + process->timeout : INFINITY;
}

void process_send(struct process *process, const struct request *request)
{
    channel_send_request(&process->channel, request);
    await_reply(process);
}

/* Takes over the message. */
static struct check ending(enum status status, char *message)
{
    return (struct check){.status = status, .message = message};
}

static struct check describe_death(const struct process *process, const siginfo_t *death)
{
    const int code = death->si_status;
    if (death->si_code != CLD_EXITED)
        return ending(STATUS_CRASH,
                      text_format("killed by signal %d, SIG%s (%s)%s", code,
                                  sigabbrev_np(code) ? sigabbrev_np(code) : "RT", strsignal(code),
                                  code == SIGKILL ? "; the host may have run out of memory" : ""));
    if (!process->quitting)
        return ending(STATUS_CRASH, text_format("called exit(%d) before it had finished", code));
    if (code)
        return ending(STATUS_CRASH, text_format("the worker ended with exit status %d", code));
    return ending(STATUS_PASS, NULL);
}

/* Whether the worker is lost, and if so, how. */
static bool find_ending(const struct process *process, const siginfo_t *death,
                        struct check *outcome)
{
    if (death->si_pid)
        *outcome = describe_death(process, death);
    else if (!process->pid && process->channel.closed)
        *outcome = process->quitting
                       ? ending(STATUS_PASS, NULL)
                       : ending(STATUS_CRASH, text_copy("it closed the worker's socket"));
    else if (process->output.total > CAPTURE_FLOOD_BYTES)
        *outcome =
            ending(STATUS_FAIL, text_format("flooded its output with over %d MiB, and was killed",
                                            CAPTURE_FLOOD_BYTES >> 20));
    else if (process->reported_hang)
        *outcome = ending(STATUS_TIMEOUT, text_copy("the case saw the driver hang"));
    else if (signals_clock() > process->deadline)
        *outcome = ending(STATUS_TIMEOUT, text_format("timed out after %g s", process->timeout));
    else
        return false;
    return true;
}

/* Keeps to itself the replies that concern only the time-out, and all of a worker that is to quit.
 */
static bool next_reply(struct process *process, struct reply *reply)
{
    const struct options *options = process->options;
    for (; channel_receive_reply(&process->channel, reply); reply_free(reply)) {
        if (process->quitting)
            continue;
        if (reply->kind == REPLY_HANG) {
            process->reported_hang = process->pid != 0; /* a thread cannot be killed */
            continue;
        }
        if (reply->kind != REPLY_LONG_ITERATION)
            return true;
        if (!options->timeout_given) {
            process->timeout = options->timeout + ITERATION_ALLOWANCE * reply->expected_seconds;
            await_reply(process);
        }
    }
    return false;
}

static bool poll_reply(struct process *process, struct reply *reply)
{
    /* In this order, whatever it sent before it died, and printed before it sent, is seen. The
     * child stays unreaped, so that its process group cannot be reused before process_end. */
    siginfo_t death = {0};
    if (process->pid)
        waitid(P_PID, process->pid, &death, WEXITED | WNOHANG | WNOWAIT);
    const bool replied = next_reply(process, reply);
    if (!process->output_closed)
        process->output_closed = !capture_read(&process->output, process->output_pipe);
    if (!replied) {
        *reply = (struct reply){REPLY_OUTCOME, .lost = true};
        process->lost = find_ending(process, &death, &reply->check);
        if (!process->lost)
            return false;
        process->death = death;
    }

    if (reply->kind == REPLY_CHECK_ENTERED)
        await_reply(process);
    if (reply->kind == REPLY_OUTCOME)
        process->timeout = 0;
    process->awaited = reply->kind != REPLY_OUTCOME && reply->kind != REPLY_SAMPLE;
    return true;
}

static void sleep_until_news(struct process *const *processes, size_t count)
{
    struct pollfd *watched = allocate(2 * count + 1, sizeof *watched), *end = watched;
    double deadline = signals_clock() + 60;
    *end++ = (struct pollfd){signals_descriptor(), POLLIN, 0};
    for (size_t i = 0; i < count; i++) {
        const struct process *process = processes[i];
        if (!process || !process->awaited)
            continue;
        deadline = fmin(deadline, process->deadline);
        if (!process->channel.closed)
            *end++ = (struct pollfd){process->channel.socket, POLLIN, 0};
        if (!process->output_closed)
            *end++ = (struct pollfd){process->output_pipe, POLLIN, 0};
    }
    poll(watched, end - watched, (int)fmax(0, ceil(1e3 * (deadline - signals_clock()))));
    if (watched->revents)
        signals_drain();
    free(watched);
}

bool process_wait_any(struct process *const *processes, size_t count, size_t *which,
                      struct reply *reply)
{
    /* Starting after the last one served keeps a quick worker from starving the rest. */
    static size_t turn;
    while (!signals_interrupted()) {
        for (size_t i = 0; i < count; i++) {
            *which = ++turn % count;
            struct process *process = processes[*which];
            if (process && process->awaited && poll_reply(process, reply))
                return true;
        }
        sleep_until_news(processes, count);
    }
    return false;
}

bool process_wait(struct process *process, struct reply *reply)
{
    size_t which;
    return process_wait_any(&process, 1, &which, reply);
}

bool process_quit(struct process *process, double seconds, struct reply *reply)
{
    if (process->lost || process->awaited)
        return false;
    shutdown(process->channel.socket, SHUT_WR);
    process->quitting = true;
    await_reply(process);
    process_extend(process, seconds - process->timeout);
    process->timeout = seconds;
    return process_wait(process, reply);
}

struct output process_take_output(struct process *process)
{
    return capture_take(&process->output);
}

void process_explain_loss(const struct process *process, struct check *outcome)
{
    if (!process->pid || !process->lost)
        return;
    const siginfo_t *death = &process->death;
    const bool exited = death->si_code == CLD_EXITED;
    char *calls = board_text(process->board);
    if (outcome->status == STATUS_TIMEOUT) {
        post_mortem_of_hang(&outcome->message, &process->snapshot, calls, process->pid);
        if (!process->reported_hang)
            text_append(&outcome->message, "\n--timeout sets the limit");
    } else if (outcome->status == STATUS_CRASH && !(exited && process->quitting)) {
        post_mortem_of_crash(&outcome->message, &process->snapshot, calls,
                             exited ? SNAPSHOT_EXIT : death->si_status);
    }
    free(calls);
}

void process_pause(struct process *process)
{
    process->paused = process->pid && kill(-process->pid, SIGSTOP) == 0;
}

void process_extend(struct process *process, double seconds)
{
    process->deadline += seconds;
}

void process_end(struct process **process)
{
    struct process *ended = *process;
    if (!ended)
        return;
    *process = NULL;
    channel_close(&ended->channel);
    if (ended->pid) {
        spawn_kill(ended->pid);
        close(ended->output_pipe);
        board_destroy(ended->board);
        snapshot_destroy(&ended->snapshot);
    } else if (!signals_interrupted()) {
        pthread_join(ended->thread, NULL);
    }
    output_free(&ended->output.output);
    free(ended);
}
