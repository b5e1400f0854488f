#include "trial.h"

#include "attempt.h"
#include "clock.h"
#include "text.h"

#include <math.h>

/* For a worker on its own: long enough to hide the cost of clFinish. */
#define BATCH_SECONDS 0.005
#define WARM_UP_SECONDS 0.008
#define SAMPLING_SECONDS 0.04
/* Beyond this, an iteration is sampled once in a process. */
#define LONG_ITERATION_SECONDS 0.1
/* Host code has no compilation to wait out, so a first iteration this long serves as the sample. */
#define SELF_WARMING_SECONDS 1.0

enum { FEWEST_SAMPLES = 3, MOST_SAMPLES = 32, LARGEST_BATCH = 1 << 20, BATCH_GROWTH = 8 };

static void add_sample(struct trial *trial, const char *phase, json_t *seconds)
{
    /* A clock that did not move would give an infinite rate. */
    const double positive = fmax(json_number_value(seconds), 1e-12);
    if (!json_object_get(trial->samples, phase))
        json_object_set_new(trial->samples, phase, json_array());
    json_array_append_new(json_object_get(trial->samples, phase), json_real(positive));
}

static void add_phases(struct trial *trial, json_t *phases)
{
    const char *phase;
    json_t *seconds;
    json_object_foreach(phases, phase, seconds)
        add_sample(trial, phase, seconds);
}

static void receive(struct trial *trial)
{
    json_t *reply = process_wait(trial->worker);
    trial->interrupted = !reply;
    trial->ended = !reply || attempt_has_ended(reply);
    if (trial->ended) {
        trial->result = attempt_result(trial->worker, trial->choice->name, reply);
        trial->facts = json_incref(json_object_get(reply, "facts"));
        add_phases(trial, json_object_get(trial->facts, "phases"));
        json_t *own_figure = json_object_get(json_object_get(trial->facts, "work"), "value");
        if (own_figure)
            json_object_set_new(trial->samples, "", json_pack("[O]", own_figure));
    } else if (json_object_get(reply, "seconds")) {
        trial->latest = json_number_value(json_object_get(reply, "seconds"));
        add_sample(trial, "", json_object_get(reply, "seconds"));
        add_phases(trial, json_object_get(reply, "phases"));
    }
    json_decref(reply);
}

struct trial trial_begin(struct process *worker, const struct choice *choice)
{
    struct trial trial = {.worker = worker, .choice = choice, .samples = json_object()};
    attempt_start(worker, choice);
    receive(&trial);
    return trial;
}

void trial_sample(struct trial *trial, size_t batch, bool poison)
{
    if (trial->ended)
        return;
    const double start = clock_now();
    process_send(trial->worker,
                 json_pack("{sI sb}", "iterations", (json_int_t)batch, "poison", poison));
    receive(trial);
    trial->latest_cost = (clock_now() - start) / (double)ocl_max(batch, 1);
}

void trial_finish(struct trial *trial)
{
    trial_sample(trial, 0, false);
}

static size_t batch_that_fits(const struct trial *trial, size_t batch, double seconds)
{
    const double fitting = round(seconds / trial->latest_cost);
    return (size_t)fmax(1, fmin(fitting, fmin(BATCH_GROWTH * (double)batch, LARGEST_BATCH)));
}

size_t trial_warm_up(struct trial *trial, size_t batch, double batch_seconds)
{
    /* The first launch compiles, so its time says little. */
    trial_sample(trial, 1, false);
    if (trial->ended || (trial->choice->variant->host && trial->latest > SELF_WARMING_SECONDS))
        return 1;
    const bool calibrating = !batch;
    const double end = clock_now() + WARM_UP_SECONDS;
    bool growing = calibrating || trial->latest < LONG_ITERATION_SECONDS;
    for (batch = ocl_max(batch, 1); !trial->ended && growing;) {
        trial_sample(trial, batch, false);
        const size_t fitting = calibrating ? batch_that_fits(trial, batch, batch_seconds) : batch;
        growing = fitting > 2 * batch || clock_now() < end;
        batch = ocl_max(batch, fitting);
    }
    if (!trial->ended)
        json_object_clear(trial->samples);
    return batch;
}

size_t trial_samples_in(const struct trial *trial, size_t batch, double seconds)
{
    if (trial->ended || json_object_size(trial->samples))
        return 0;
    if (trial->latest_cost > LONG_ITERATION_SECONDS)
        return 1;
    const double fitting = round(seconds / (trial->latest_cost * (double)batch));
    return (size_t)fmin(fmax(fitting, FEWEST_SAMPLES), MOST_SAMPLES);
}

struct trial trial_run(struct process *worker, const struct choice *choice, size_t *batch)
{
    struct trial trial = trial_begin(worker, choice);
    *batch = trial_warm_up(&trial, *batch, BATCH_SECONDS);
    for (size_t left = trial_samples_in(&trial, *batch, SAMPLING_SECONDS); left; left--)
        trial_sample(&trial, *batch, left == 1);
    trial_finish(&trial);
    return trial;
}

bool trial_passed(const struct trial *trial)
{
    return !trial->interrupted && trial->result.status == STATUS_PASS;
}

void trial_free(struct trial *trial)
{
    result_free(&trial->result);
    json_decref(trial->facts);
    json_decref(trial->samples);
}
