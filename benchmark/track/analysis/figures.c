#include "figures.h"

#include "order.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

char *result_key(const char *name, size_t device)
{
    return text_format("%zu %s", device, name);
}

static int severity(const struct result *result)
{
    return result_fails_run(result) + status_is_failure(result->status) +
           status_is_faulty(result->status) + (result->status != STATUS_SKIP);
}

static struct result join_repeats(const struct run *run, const struct sizes *indices)
{
    const size_t count = indices->count;
    const struct result *worst = &run->results[indices->items[0]];
    for (size_t i = 1; i < count; i++)
        if (severity(&run->results[indices->items[i]]) > severity(worst))
            worst = &run->results[indices->items[i]];
    struct result joined = result_copy(worst);
    if (count == 1 || !result_has_figure(worst))
        return joined;

    double *values = allocate(count, sizeof *values);
    size_t figures = 0;
    samples_free(&joined.samples);
    for (size_t i = 0; i < count; i++) {
        const struct result *repeat = &run->results[indices->items[i]];
        if (!result_has_figure(repeat) || !text_equal(repeat->unit, joined.unit))
            continue;
        values[figures++] = repeat->value;
        joined.value_low = fmin(joined.value_low, repeat->value_low);
        joined.value_high = fmax(joined.value_high, repeat->value_high);
        for (size_t j = 0; j < repeat->samples.count; j++)
            samples_add(&joined.samples, &repeat->samples.items[j]);
    }
    joined.value = median(values, figures);
    joined.seconds *= value_cost(joined.value, joined.unit) / value_cost(worst->value, worst->unit);
    free(values);
    return joined;
}

struct run run_read_distinct(const char *path)
{
    struct run run = run_read(path);
    struct lookup places = {0};
    struct sizes *repeats = allocate(run.count, sizeof *repeats); /* at each name's first result */
    for (size_t i = 0; i < run.count; i++) {
        char *key = result_key(run.results[i].name, run.results[i].device);
        struct sizes *indices = &repeats[lookup_add(&places, key, i)];
        APPEND(indices->items, indices->count, i);
        free(key);
    }
    struct run distinct = {.about = about_copy(run.about)};
    for (size_t i = 0; i < run.count; i++) {
        if (repeats[i].count)
            run_add(&distinct, join_repeats(&run, &repeats[i]));
        free(repeats[i].items);
    }
    free(repeats);
    lookup_free(&places);
    run_free(&run);
    return distinct;
}

struct lookup run_index(const struct run *run)
{
    struct lookup index = {0};
    for (size_t i = 0; i < run->count; i++) {
        char *key = result_key(run->results[i].name, run->results[i].device);
        lookup_add(&index, key, i);
        free(key);
    }
    return index;
}

struct result *run_find(const struct run *run, const struct lookup *index, const char *name,
                        size_t device)
{
    char *key = result_key(name, device);
    const size_t place = lookup_find(index, key);
    free(key);
    return place == LOOKUP_ABSENT ? NULL : &run->results[place];
}

char *run_early_end(const struct run *run)
{
    const char *why = run->about->ended_early;
    if (run->about->complete != ANSWER_NO)
        return NULL;
    return text_format("the run ended early, so some of its results are missing.%s%s",
                       *why ? " " : "", why);
}

void run_warn_if_incomplete(const struct run *run, const char *path)
{
    char *notice = run_early_end(run);
    if (notice)
        warning("%s: %s", path, notice);
    free(notice);
}

size_t run_device_count(const struct run *run)
{
    const size_t count = run->about->devices.count;
    return count ? count : 1;
}

const char *run_hardware(const struct run *run, size_t device)
{
    const char *hardware = run_device(run, device)->hardware;
    return *hardware ? hardware : run_device(run, device)->name;
}

char *run_device_label(const struct run *run, size_t device)
{
    const char *hardware = run_hardware(run, device);
    const char *platform = run_device(run, device)->platform;
    size_t twins = 0;
    for (size_t other = 0; other < device; other++)
        twins += text_equal(run_hardware(run, other), hardware) &&
                 text_equal(run_device(run, other)->platform, platform);
    return twins ? text_format("%s #%zu", hardware, twins + 1) : text_format("%s", hardware);
}

double result_cost(const struct result *result)
{
    return result->seconds > 0 ? result->seconds : value_cost(result->value, result->unit);
}

bool result_cost_is_time(const struct result *result)
{
    return result->seconds > 0 || unit_seconds(result->unit) > 0;
}

static double process_cost(const struct result *result, const struct numbers *samples, double share)
{
    double *costs = allocate(samples->count, sizeof *costs);
    size_t count = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const double value = samples->items[i];
        if (value > 0)
            costs[count++] =
                text_equal(result->clock, "case") ? value_cost(value, result->unit) : value;
    }
    const double cost = quantile(costs, count, share);
    free(costs);
    return cost;
}

double *result_process_costs(const struct result *result, double share, size_t *count)
{
    double *costs = allocate(result->samples.count, sizeof *costs);
    *count = 0;
    for (size_t i = 0; i < result->samples.count; i++) {
        const double cost = process_cost(result, &result->samples.items[i], share);
        if (cost > 0)
            costs[(*count)++] = cost;
    }
    if (!*count)
        costs[(*count)++] = result_cost(result);
    return costs;
}

double cost_value(double cost, const char *unit)
{
    const double seconds = unit_seconds(unit);
    return seconds > 0 ? cost / seconds : 1 / cost;
}
