#include "workers.h"

#include "clock.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* Time for a large driver to write its coverage counts, or to search itself for leaks. After a
 * failure it may well hang, and gets only the least, which even a short --timeout leaves it. */
enum { EXIT_SECONDS = 60, LEAST_EXIT_SECONDS = 5 };

static void start(struct worker *worker, struct session *session, enum side side, size_t device,
                  const char *trace, const char *check)
{
    const struct driver *driver = &session->drivers[side];
    const struct set_up set_up = {.libraries = driver->libraries,
                                  .device = session_devices(session, side)->items[device],
                                  .files = driver->files,
                                  .kernel_cache = driver->kernel_cache,
                                  .via = session->about->via,
                                  .trace = (char *)trace,
                                  .dumped_check = (char *)check,
                                  .in_process = session->options->in_process};
    *worker = (struct worker){session,
                              side,
                              device,
                              process_start(session->options, &driver->environment, &set_up),
                              .started = clock_now(),
                              .is_tracing = trace != NULL};
}

void worker_start(struct worker *worker, struct session *session, enum side side, size_t device)
{
    start(worker, session, side, device, NULL, NULL);
}

void worker_start_tracing(struct worker *worker, struct session *session, size_t device,
                          const char *trace, const char *check)
{
    start(worker, session, SIDE_TESTED, device, trace, check);
}

static double exit_seconds(const struct worker *worker)
{
    const struct options *options = worker->session->options;
    if (worker->failed)
        return LEAST_EXIT_SECONDS;
    return options->timeout_given || options->wrap ? fmax(options->timeout, LEAST_EXIT_SECONDS)
                                                   : EXIT_SECONDS;
}

struct result worker_await_exit(struct worker *worker)
{
    struct result exit = result_new("", STATUS_PASS);
    struct reply reply;
    if (worker->process && process_quit(worker->process, exit_seconds(worker), &reply)) {
        struct output output = process_take_output(worker->process);
        if (!worker->failed) {
            process_explain_loss(worker->process, &reply.check);
            output_apply_report(&output, ANY_PART, &reply.check);
            exit.status = reply.check.status;
            exit.message = text_copy(reply.check.message);
            exit.output = text_copy(output.text);
        }
        output_free(&output);
        reply_free(&reply);
    }
    process_end(&worker->process);
    return exit;
}

void worker_dismiss(struct worker *worker)
{
    struct result exit = worker_await_exit(worker);
    result_free(&exit);
    free(worker->history.items);
    worker->history = (struct job_list){0};
    worker->survived = NULL;
}

void worker_note_opened(struct worker *worker)
{
    worker->opened = true;
    if (worker->side == SIDE_TESTED)
        worker->session->opening_hangs = 0;
}

void worker_note_wrong_driver(struct worker *worker, const struct reply *reply)
{
    if (!worker->session->ended_early)
        warning("%s", reply->check.message);
    worker->failed = true;
    session_end_early(worker->session, EXIT_COULD_NOT_RUN,
                      worker->side == SIDE_TESTED ? "The driver changed during the run"
                                                  : "The baseline changed during the run");
}

void worker_send_open(struct worker *worker)
{
    process_send(worker->process, &(struct request){.kind = REQUEST_OPEN});
}

void worker_await_open(struct worker *worker)
{
    struct reply reply;
    for (bool ended = false; !ended && process_wait(worker->process, &reply); reply_free(&reply)) {
        ended = reply.kind != REPLY_OPENED;
        if (reply.kind == REPLY_OPENED)
            worker_note_opened(worker);
        else if (reply.kind == REPLY_WRONG_DRIVER)
            worker_note_wrong_driver(worker, &reply);
        else
            worker->failed = reply.check.status != STATUS_PASS;
    }
}
