#include "measurement.h"

#include "hash.h"
#include "order.h"
#include "params.h"
#include "result_checks.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* One unit for every time, so that a figure's unit never changes from run to run. */
#define TIME_UNIT "us"

/* In the order in which they become the figure. */
static const struct rate {
    size_t count; /* where it is in struct work */
    const char *unit;
    double scale;
} rates[] = {{offsetof(struct work, flops), "GFLOP/s", 1e9},
             {offsetof(struct work, operations), "GOP/s", 1e9},
             {offsetof(struct work, items), "Mitem/s", 1e6},
             {offsetof(struct work, bytes), "GB/s", 1e9}};
#define BYTE_RATE (&rates[COUNT(rates) - 1])

static double work_count(const struct measurement *measurement, size_t offset)
{
    return *(const double *)((const char *)&measurement->facts.work + offset);
}

/* Set if the case times itself. */
static const char *own_unit(const struct measurement *measurement)
{
    return measurement->facts.work.unit;
}

void measurement_add(struct measurement *measurement, const struct trial *trial)
{
    if (!measurement->processes++) {
        series_entry(&measurement->series, "");
        codec_copy(&facts_shape, &measurement->facts, &trial->attempt.facts);
        codec_copy(&checks_shape, &measurement->checks, &trial->attempt.result.checks);
        measurement->output = text_copy(trial->attempt.result.output);
    }
    for (size_t i = 0; i < trial->series.count; i++) {
        const struct series *series = &trial->series.items[i];
        samples_add(series_entry(&measurement->series, series->phase), series->samples.items);
    }
}

double measurement_cost(const struct measurement *measurement, const struct trial *trial,
                        const char *phase, double share)
{
    const struct samples *samples = series_find(&trial->series, phase);
    const double value =
        samples ? quantile(samples->items->items, samples->items->count, share) : NAN;
    return own_unit(measurement) && !*phase ? value_cost(value, own_unit(measurement)) : value;
}

/* Fills in the median of the processes' medians, their range and the spread, as the samples are. */
static void summarise(struct result *result, const struct samples *processes)
{
    struct numbers medians = {0}, all = {0};
    for (size_t i = 0; i < processes->count; i++) {
        const struct numbers *samples = &processes->items[i];
        APPEND(medians.items, medians.count, median(samples->items, samples->count));
        for (size_t j = 0; j < samples->count; j++)
            APPEND(all.items, all.count, samples->items[j]);
    }
    result->samples = samples_copy(processes);
    result->value = median(medians.items, medians.count);
    result->value_low = quantile(medians.items, medians.count, 0);
    result->value_high = quantile(medians.items, medians.count, 1);
    if (all.count > 1)
        result->spread =
            (quantile(all.items, all.count, 0.75) - quantile(all.items, all.count, 0.25)) /
            (2 * result->value);
    free(medians.items);
    free(all.items);
}

static void express_as_time(struct result *result)
{
    const double scale = 1 / unit_seconds(TIME_UNIT);
    result->unit = text_copy(TIME_UNIT);
    result->value *= scale;
    result->value_low *= scale;
    result->value_high *= scale;
}

static void express_as_rate(struct result *result, const struct rate *rate, double count)
{
    const double work = count / rate->scale, shortest = result->value_low;
    result->unit = text_copy(rate->unit);
    result->value = work / result->value;
    result->value_low = work / result->value_high;
    result->value_high = work / shortest;
}

static const struct rate *rate_of_figure(const struct measurement *measurement)
{
    const bool as_time = measurement->facts.work.as_time;
    for (size_t i = 0; !as_time && i < COUNT(rates); i++)
        if (work_count(measurement, rates[i].count) > 0)
            return &rates[i];
    return NULL;
}

static void set_figure(struct result *result, const struct measurement *measurement)
{
    const char *unit = result->phase ? NULL : own_unit(measurement);
    result->clock = text_copy(unit ? "case" : "host");
    if (unit) {
        result->unit = text_copy(unit);
        result->seconds = unit_seconds(unit) > 0 ? value_cost(result->value, unit) : NAN;
        return;
    }
    result->seconds = result->value;
    const struct rate *rate = result->phase ? NULL : rate_of_figure(measurement);
    if (rate)
        express_as_rate(result, rate, work_count(measurement, rate->count));
    else
        express_as_time(result);
    if (rate && rate != BYTE_RATE && work_count(measurement, BYTE_RATE->count) > 0)
        result->bandwidth =
            work_count(measurement, BYTE_RATE->count) / BYTE_RATE->scale / result->seconds;
}

static char *work_hash(const struct measurement *measurement, const struct variant *variant)
{
    char *text = text_format("%s %s", variant->params, measurement->facts.identity);
    for (size_t i = 0; i < COUNT(rates); i++)
        text_append(&text, " %.9g", work_count(measurement, rates[i].count));
    char *digits = hash_digits(hash_text(HASH_START, text));
    free(text);
    return digits;
}

static struct parameters list_params(const char *params)
{
    struct parameters list = {0};
    for (struct param param; params_next(&params, &param);)
        APPEND(list.items, list.count, (struct parameter){text_copy(param.name), param.value});
    return list;
}

struct run measurement_results(const struct measurement *measurement, const struct variant *variant)
{
    struct run results = {0};
    for (size_t i = 0; i < measurement->series.count; i++) {
        const char *phase = measurement->series.items[i].phase;
        struct result *result = run_add(&results, result_new(variant->name, STATUS_PASS));
        result->family = text_copy(variant->declared->name);
        result->params = list_params(variant->params);
        result->work = work_hash(measurement, variant);
        if (*phase) {
            result->phase = text_copy(phase);
            text_append(&result->name, ".%s", phase);
            text_append(&result->family, ".%s", phase);
        } else {
            result->counts = text_copy(measurement->facts.work.counts);
            codec_copy(&checks_shape, &result->checks, &measurement->checks);
            codec_copy(&details_shape, &result->details, &measurement->facts.details);
            result->details.batch = measurement->batch;
            result->details.unranked = variant->declared->unranked;
            result->output = text_copy(measurement->output);
            result->duration = measurement->duration;
        }
        summarise(result, &measurement->series.items[i].samples);
        set_figure(result, measurement);
    }
    return results;
}

double measurement_rate(const struct measurement *measurement, double seconds, const char *unit)
{
    for (const struct rate *rate = rates; rate < rates + COUNT(rates); rate++) {
        const double traffic = rate == BYTE_RATE ? measurement->facts.work.traffic : 0;
        const double count = traffic > 0 ? traffic : work_count(measurement, rate->count);
        if (text_equal(rate->unit, unit) && count > 0)
            return count / rate->scale / seconds;
    }
    return NAN;
}

void measurement_free(struct measurement *measurement)
{
    series_list_free(&measurement->series);
    codec_free(&facts_shape, &measurement->facts);
    checks_free(&measurement->checks);
    free(measurement->output);
}
