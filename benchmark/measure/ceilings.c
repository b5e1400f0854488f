#include "ceilings.h"

#include "console.h"
#include "sampler.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

enum { CEILING_WORKERS = 2 };

void ceilings_check_names(const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct variant *variant = &selection->variants[i];
        const char *name = variant->declared->ceiling;
        struct variant ceiling;
        if (!name)
            continue;
        if (!selection_find(name, &ceiling))
            die("%s: its .ceiling, \"%s\", is no benchmark's whole name, such as "
                "\"peak_compute/fp32\"",
                variant->name, name);
        variant_free(&ceiling);
    }
}

static const struct result *find(const struct run *run, const char *name, size_t device)
{
    for (size_t i = 0; i < run->count; i++)
        if (run->results[i].device == device && text_equal(run->results[i].name, name))
            return &run->results[i];
    return NULL;
}

/* A result without a figure if the benchmark does not pass. */
static struct result measure(struct session *session, const char *name, size_t device)
{
    struct variant variant;
    selection_find(name, &variant);
    struct job job = {.variant = &variant, .device = device};
    struct measurement measurement = {0};
    console_progress("measuring the ceiling %s", name);
    for (size_t i = 0; i < CEILING_WORKERS && measurement.count == i; i++) {
        struct worker worker;
        worker_start(&worker, session, SIDE_TESTED, device);
        struct sampler sampler = sampler_run(&worker, &job, NULL, measurement_batch(&measurement));
        if (attempt_passed(&sampler.attempt))
            measurement_add(&measurement, &sampler.reading);
        else if (!sampler.attempt.interrupted)
            warning("the ceiling %s has no figure: %s", name, sampler.attempt.result.message);
        sampler_free(&sampler);
        worker_dismiss(&worker);
    }
    struct result result =
        measurement.count == CEILING_WORKERS
            ? measurement_result(&measurement, &variant, OWN_FIGURE, STATISTIC_MEDIAN)
            : result_new(name, STATUS_SKIP);
    result.device = device;
    measurement_free(&measurement);
    variant_free(&variant);
    return result;
}

static const struct result *ceiling_for(struct ceilings *ceilings, struct session *session,
                                        const char *name, size_t device)
{
    const struct result *known = find(&ceilings->measured, name, device);
    for (size_t i = 0; !known && i < session->plan.count; i++)
        known = find(&session->plan.jobs[i].done, name, device);
    return known ? known : run_add(&ceilings->measured, measure(session, name, device));
}

void ceilings_add_share(struct ceilings *ceilings, struct session *session, const struct job *job,
                        const struct work *work, struct result *result)
{
    const char *name = job->variant->declared->ceiling;
    if (!name || session_should_stop(session))
        return;
    const struct result *ceiling = ceiling_for(ceilings, session, name, job->device);
    if (!result_has_figure(ceiling))
        return;
    /* A disturbance can only lower a ceiling, so its best worker is the nearest to the truth. */
    const double rate = text_equal(work->unit, ceiling->unit)
                            ? result->value
                            : work_rate(work, result->seconds, ceiling->unit);
    result->ceiling_share = rate / ceiling->value_high;
    if (isnan(result->ceiling_share))
        warning("%s counts nothing in %s, the unit of its ceiling %s", result->name, ceiling->unit,
                name);
    else
        result->ceiling = text_copy(name);
}

void ceilings_free(struct ceilings *ceilings)
{
    run_free(&ceilings->measured);
}
