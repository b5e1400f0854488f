#include "measurement.h"

#include "hash.h"
#include "order.h"
#include "params.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* One unit for every time, so that a figure's unit never changes from run to run. */
#define TIME_UNIT "us"

/* In the order in which they become the figure. */
enum rate { RATE_FLOPS, RATE_OPERATIONS, RATE_ITEMS, RATE_BYTES, RATE_COUNT };
static const struct {
    const char *unit;
    double scale;
} rates[RATE_COUNT] = {{"GFLOP/s", 1e9}, {"GOP/s", 1e9}, {"Mitem/s", 1e6}, {"GB/s", 1e9}};

static double count_of(const struct work *work, enum rate rate)
{
    return (double[RATE_COUNT + 1]){work->flops, work->operations, work->items, work->bytes,
                                    1}[rate];
}

/* RATE_COUNT, which counts iterations, if the work declares nothing. */
static enum rate first_rate(const struct work *work)
{
    enum rate rate = 0;
    while (!(count_of(work, rate) > 0))
        rate++;
    return rate;
}

double work_amount(const struct work *work)
{
    return count_of(work, first_rate(work));
}

double work_rate(const struct work *work, double seconds, const char *unit)
{
    for (enum rate rate = 0; rate < RATE_COUNT; rate++) {
        const double count =
            rate == RATE_BYTES && work->traffic > 0 ? work->traffic : count_of(work, rate);
        if (text_equal(rates[rate].unit, unit) && count > 0)
            return count / rates[rate].scale / seconds;
    }
    return NAN;
}

void measurement_add(struct measurement *measurement, struct reading *reading)
{
    APPEND(measurement->items, measurement->count, *reading);
    *reading = (struct reading){0};
}

size_t measurement_batch(const struct measurement *measurement)
{
    return measurement->count ? measurement->items[measurement->count - 1].batch : 0;
}

double measurement_duration(const struct measurement *measurement)
{
    double duration = 0;
    for (size_t i = 0; i < measurement->count; i++)
        duration += measurement->items[i].duration;
    return duration;
}

/* Fills in the samples, the figure, its range and the spread, in the samples' own unit. */
static void summarise(struct result *result, const struct measurement *measurement,
                      const char *phase, enum statistic statistic)
{
    struct numbers workers = {0}, all = {0};
    for (size_t i = 0; i < measurement->count; i++) {
        const struct numbers *samples = reading_samples(&measurement->items[i], phase);
        if (!samples)
            continue;
        samples_add(&result->samples, samples);
        APPEND(workers.items, workers.count,
               reading_statistic(&measurement->items[i], phase, statistic));
        for (size_t j = 0; j < samples->count; j++)
            APPEND(all.items, all.count, samples->items[j]);
    }
    result->value = median(workers.items, workers.count);
    result->value_low = quantile(workers.items, workers.count, 0);
    result->value_high = quantile(workers.items, workers.count, 1);
    if (all.count > 1)
        result->spread =
            (quantile(all.items, all.count, 0.75) - quantile(all.items, all.count, 0.25)) /
            (2 * result->value);
    free(workers.items);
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

static void express_as_rate(struct result *result, const struct work *work, enum rate rate)
{
    const double amount = count_of(work, rate) / rates[rate].scale, shortest = result->value_low;
    result->unit = text_copy(rates[rate].unit);
    result->value = amount / result->value;
    result->value_low = amount / result->value_high;
    result->value_high = amount / shortest;
    if (rate != RATE_BYTES && work->bytes > 0)
        result->bandwidth = work->bytes / rates[RATE_BYTES].scale / result->seconds;
}

static void set_figure(struct result *result, const struct work *work)
{
    const char *own_unit = result->phase ? NULL : work->unit;
    result->clock = text_copy(own_unit ? "case" : "host");
    if (own_unit) {
        result->unit = text_copy(own_unit);
        result->seconds = unit_seconds(own_unit) > 0 ? value_cost(result->value, own_unit) : NAN;
        return;
    }
    result->seconds = result->value;
    if (result->phase || work->as_time || first_rate(work) == RATE_COUNT)
        express_as_time(result);
    else
        express_as_rate(result, work, first_rate(work));
}

/* Stored histories compare results by this, so what goes into it must not change. */
static char *work_hash(const struct facts *facts, const struct variant *variant)
{
    char *text = text_format("%s %s", variant->params, facts->identity);
    for (enum rate rate = 0; rate < RATE_COUNT; rate++)
        text_append(&text, " %.9g", count_of(&facts->work, rate));
    char *digits = hash_digits(hash_text(HASH_START, text));
    free(text);
    return digits;
}

static struct parameters parameters_of(const char *params)
{
    struct parameters all = {0};
    for (struct param param; params_next(&params, &param);)
        APPEND(all.items, all.count, (struct parameter){text_copy(param.name), param.value});
    return all;
}

static void describe_variant(struct result *result, const struct measurement *measurement,
                             const struct variant *variant)
{
    const struct reading *first = measurement->items;
    result->counts = text_copy(first->facts.work.counts);
    result->output = text_copy(first->output);
    result->duration = measurement_duration(measurement);
    codec_copy(&checks_shape, &result->checks, &first->checks);
    codec_copy(&details_shape, &result->details, &first->facts.details);
    result->details.batch = measurement_batch(measurement);
    result->details.unranked = variant->declared->unranked;
}

struct result measurement_result(const struct measurement *measurement,
                                 const struct variant *variant, const char *phase,
                                 enum statistic statistic)
{
    const struct facts *facts = &measurement->items->facts;
    struct result result = result_new(variant->name, STATUS_PASS);
    result.family = text_copy(variant->declared->name);
    result.params = parameters_of(variant->params);
    result.work = work_hash(facts, variant);
    if (text_equal(phase, OWN_FIGURE)) {
        describe_variant(&result, measurement, variant);
    } else {
        result.phase = text_copy(phase);
        text_append(&result.name, ".%s", phase);
        text_append(&result.family, ".%s", phase);
    }
    summarise(&result, measurement, phase, statistic);
    set_figure(&result, &facts->work);
    return result;
}

struct run measurement_results(const struct measurement *measurement, const struct variant *variant)
{
    struct run results = {0};
    const struct reading *first = measurement->items;
    for (size_t i = 0; i < first->series.count; i++)
        run_add(&results, measurement_result(measurement, variant, first->series.items[i].phase,
                                             STATISTIC_MEDIAN));
    return results;
}

void measurement_free(struct measurement *measurement)
{
    for (size_t i = 0; i < measurement->count; i++)
        reading_free(&measurement->items[i]);
    free(measurement->items);
}
