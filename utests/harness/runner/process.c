#include "process.h"

#include "capture.h"
#include "channel.h"
#include "clock.h"
#include "options.h"
#include "result.h"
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
    pid_t pid; /* 0 for a thread */
    pthread_t thread;
    struct channel channel;
    int output_pipe;
    struct capture output;
    double deadline, timeout;
    bool awaited, quitting, paused, output_closed;
};

struct process *process_start(const struct words *environment, const char *device_index)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        die("cannot start a worker: %s", strerror(errno));
    struct process *process = allocate(1, sizeof *process);
    process->channel.socket = sockets[0];
    if (options.in_process && device_index) {
        process->thread = spawn_thread(environment, sockets[1], device_index);
        process->output_closed = true;
    } else {
        process->pid = spawn_process(environment, sockets[1], device_index, &process->output_pipe);
    }
    return process;
}

static void await_reply(struct process *process)
{
    if (process->paused)
        kill(-process->pid, SIGCONT);
    process->paused = false;
    process->awaited = true;
    process->timeout = fmax(process->timeout, options.timeout);
    process->deadline = process->pid ? clock_now() + process->timeout : INFINITY;
}

void process_send(struct process *process, json_t *request)
{
    channel_send(&process->channel, request);
    await_reply(process);
}

void process_send_quit(struct process *process)
{
    shutdown(process->channel.socket, SHUT_WR);
    process->quitting = true;
    await_reply(process);
}

static json_t *ending(enum status status, char *message)
{
    json_t *reply =
        json_pack("{ss so*}", "status", status_name(status), "message", json_printable(message));
    free(message);
    return reply;
}

static json_t *describe_death(const struct process *process, const siginfo_t *death)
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

static json_t *next_message(struct process *process)
{
    for (json_t *message; (message = channel_receive(&process->channel, false));) {
        const json_t *expected = json_object_get(message, "expect");
        if (!expected)
            return message;
        if (!options.timeout_given) {
            process->timeout = options.timeout + ITERATION_ALLOWANCE * json_number_value(expected);
            await_reply(process);
        }
        json_decref(message);
    }
    return NULL;
}

static json_t *poll_reply(struct process *process)
{
    /* In this order, whatever it sent before it died, and printed before it sent, is seen. The
     * child stays unreaped, so that its process group cannot be reused before process_end. */
    siginfo_t death = {0};
    if (process->pid)
        waitid(P_PID, process->pid, &death, WEXITED | WNOHANG | WNOWAIT);
    json_t *message = next_message(process);
    if (!process->output_closed)
        process->output_closed = !capture_read(&process->output, process->output_pipe);

    if (message)
        return message;
    if (death.si_pid)
        return describe_death(process, &death);
    if (!process->pid && process->channel.closed)
        return ending(STATUS_PASS, NULL);
    if (process->output.total > CAPTURE_FLOOD_BYTES)
        return ending(STATUS_FAIL,
                      text_format("flooded its output with over %d MiB, and was killed",
                                  CAPTURE_FLOOD_BYTES >> 20));
    if (clock_now() > process->deadline)
        return ending(STATUS_TIMEOUT, text_format("timed out after %g s, and was killed; --timeout "
                                                  "sets the limit",
                                                  process->timeout));
    return NULL;
}

static void sleep_until_news(struct process *const *processes, size_t count)
{
    struct pollfd *watched = allocate(2 * count + 1, sizeof *watched), *end = watched;
    double deadline = clock_now() + 60;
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
    poll(watched, end - watched, (int)fmax(0, ceil(1e3 * (deadline - clock_now()))));
    if (watched->revents)
        signals_drain();
    free(watched);
}

json_t *process_wait_any(struct process *const *processes, size_t count, size_t *which)
{
    /* Starting after the last one served keeps a quick worker from starving the rest. */
    static size_t turn;
    while (!signals_interrupted()) {
        for (size_t i = 0; i < count; i++) {
            *which = ++turn % count;
            struct process *process = processes[*which];
            json_t *reply = process && process->awaited ? poll_reply(process) : NULL;
            if (!reply)
                continue;
            process->awaited = false;
            if (json_object_get(reply, "status"))
                process->timeout = 0;
            return reply;
        }
        sleep_until_news(processes, count);
    }
    return NULL;
}

json_t *process_wait(struct process *process)
{
    size_t which;
    return process_wait_any(&process, 1, &which);
}

char *process_take_output(struct process *process)
{
    return capture_take(&process->output);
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
    } else if (!signals_interrupted()) {
        pthread_join(ended->thread, NULL);
    }
    free(ended);
}
