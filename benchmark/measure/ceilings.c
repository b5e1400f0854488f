#include "ceilings.h"

#include "console.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

enum { CEILING_PROCESSES = 2 };

static const struct result *find(const struct run *run, const char *name, size_t device)
{
    for (size_t i = 0; i < run->count; i++)
        if (run->results[i].device == device && text_equal(run->results[i].name, name))
            return &run->results[i];
    return NULL;
}

/* A result without a figure if this runner lacks the benchmark, or it does not pass. */
static struct result measure(struct session *session, const char *name, size_t device)
{
    struct result result = result_new(name, STATUS_SKIP);
    struct variant variant;
    if (!selection_find(name, &variant))
        return result;
    console_progress("measuring the ceiling %s", name);
    struct job job = {&variant, .device = device};
    struct measurement measurement = {0};
    for (size_t i = 0; i < CEILING_PROCESSES && measurement.processes == i; i++) {
        struct worker worker;
        worker_start(&worker, session, SIDE_TESTED, device);
        struct trial trial = trial_run(&worker, &job, NULL, &measurement.batch);
        worker_dismiss(&worker);
        if (attempt_passed(&trial.attempt))
            measurement_add(&measurement, &trial);
        trial_free(&trial);
    }
    struct run results = measurement_results(&measurement, &variant);
    if (measurement.processes == CEILING_PROCESSES) {
        result_free(&result);
        result = result_copy(results.results);
    }
    run_free(&results);
    measurement_free(&measurement);
    free(variant.name);
    free(variant.params);
    return result;
}

static const struct result *ceiling_for(struct ceilings *ceilings, struct session *session,
                                        const char *name, size_t device)
{
    const struct result *known = find(&ceilings->measured, name, device);
    for (size_t i = 0; !known && i < session->plan.count; i++)
        known = find(&session->plan.jobs[i].done, name, device);
    if (known)
        return known;
    struct result *measured = run_add(&ceilings->measured, measure(session, name, device));
    measured->device = device;
    return measured;
}

void ceilings_add_share(struct ceilings *ceilings, struct session *session, const struct job *job,
                        const struct measurement *measurement, struct result *result)
{
    const char *name = job->variant->declared->ceiling;
    if (!name || session_should_stop(session))
        return;
    const struct result *ceiling = ceiling_for(ceilings, session, name, job->device);
    if (!result_has_figure(ceiling))
        return;
    /* A disturbance can only lower a ceiling, so its best process is the nearest to the truth. */
    result->ceiling_share =
        measurement_rate(measurement, result->seconds, ceiling->unit) / ceiling->value_high;
    result->ceiling = isnan(result->ceiling_share) ? NULL : text_copy(name);
}

void ceilings_free(struct ceilings *ceilings)
{
    run_free(&ceilings->measured);
}
