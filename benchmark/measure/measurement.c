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
static const struct rate {
    const char *count, *unit;
    double scale;
} rates[] = {{"flops", "GFLOP/s", 1e9},
             {"operations", "GOP/s", 1e9},
             {"items", "Mitem/s", 1e6},
             {"bytes", "GB/s", 1e9}};
#define BYTE_RATE (&rates[COUNT(rates) - 1])

struct numbers {
    double *items;
    size_t count;
};

static json_t *work_member(const struct measurement *measurement, const char *key)
{
    return json_object_get(json_object_get(measurement->facts, "work"), key);
}

static double work_count(const struct measurement *measurement, const char *key)
{
    return json_number_value(work_member(measurement, key));
}

/* Set if the case times itself. */
static const char *own_unit(const struct measurement *measurement)
{
    return json_string_value(work_member(measurement, "unit"));
}

void measurement_add(struct measurement *measurement, const struct trial *trial)
{
    if (!measurement->processes++) {
        measurement->samples = json_pack("{s[]}", "");
        measurement->facts = json_incref(trial->facts);
        measurement->output = text_copy(trial->result.output);
    }
    const char *phase;
    json_t *samples;
    json_object_foreach(trial->samples, phase, samples) {
        if (!json_object_get(measurement->samples, phase))
            json_object_set_new(measurement->samples, phase, json_array());
        json_array_append(json_object_get(measurement->samples, phase), samples);
    }
}

static void add_numbers(struct numbers *numbers, json_t *array)
{
    size_t index;
    json_t *number;
    json_array_foreach(array, index, number)
        APPEND(numbers->items, numbers->count, json_number_value(number));
}

static double quantile_of(json_t *array, double share)
{
    struct numbers numbers = {0};
    add_numbers(&numbers, array);
    const double value = quantile(numbers.items, numbers.count, share);
    free(numbers.items);
    return value;
}

double measurement_cost(const struct measurement *measurement, const struct trial *trial,
                        const char *phase, double share)
{
    const double value = quantile_of(json_object_get(trial->samples, phase), share);
    return own_unit(measurement) && !*phase ? value_cost(value, own_unit(measurement)) : value;
}

/* Fills in the median of the processes' medians, their range and the spread, as the samples are. */
static void summarise(struct result *result, json_t *processes)
{
    struct numbers medians = {0}, all = {0};
    size_t index;
    json_t *samples;
    json_array_foreach(processes, index, samples) {
        APPEND(medians.items, medians.count, quantile_of(samples, 0.5));
        add_numbers(&all, samples);
    }
    result->samples = json_incref(processes);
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
    const bool as_time = json_is_true(work_member(measurement, "as_time"));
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

static char *work_hash(const struct measurement *measurement, const struct choice *choice)
{
    char *text = text_format("%s %s", choice->params,
                             json_string_value(json_object_get(measurement->facts, "identity")));
    for (size_t i = 0; i < COUNT(rates); i++)
        text_append(&text, " %.9g", work_count(measurement, rates[i].count));
    char *digits = hash_digits(hash_text(HASH_START, text));
    free(text);
    return digits;
}

static json_t *params_to_json(const char *params)
{
    json_t *object = *params ? json_object() : NULL;
    for (struct param param; params_next(&params, &param);)
        json_object_set_new(object, param.name, json_integer((json_int_t)param.value));
    return object;
}

static json_t *details_of(const struct measurement *measurement)
{
    static const char *const sections[] = {"kernels", "launches", "notes"};
    json_t *details = json_pack("{sI}", "batch", (json_int_t)measurement->batch);
    for (size_t i = 0; i < COUNT(sections); i++)
        if (json_object_size(json_object_get(measurement->facts, sections[i])))
            json_object_set(details, sections[i], json_object_get(measurement->facts, sections[i]));
    return details;
}

struct run measurement_results(const struct measurement *measurement, const struct choice *choice)
{
    struct run results = {0};
    const char *phase;
    json_t *processes;
    json_object_foreach(measurement->samples, phase, processes) {
        struct result *result = run_add(&results, result_new(choice->name, STATUS_PASS));
        result->family = text_copy(choice->variant->name);
        result->params = params_to_json(choice->params);
        result->work = work_hash(measurement, choice);
        if (*phase) {
            result->phase = text_copy(phase);
            text_append(&result->name, ".%s", phase);
            text_append(&result->family, ".%s", phase);
        } else {
            result->counts = text_copy(json_string_value(work_member(measurement, "counts")));
            result->details = details_of(measurement);
            if (choice->variant->unranked)
                json_object_set_new(result->details, "unranked", json_true());
            result->output = text_copy(measurement->output);
            result->duration = measurement->duration;
        }
        summarise(result, processes);
        set_figure(result, measurement);
    }
    return results;
}

double measurement_rate(const struct measurement *measurement, double seconds, const char *unit)
{
    for (const struct rate *rate = rates; rate < rates + COUNT(rates); rate++) {
        const double traffic = rate == BYTE_RATE ? work_count(measurement, "traffic") : 0;
        const double count = traffic > 0 ? traffic : work_count(measurement, rate->count);
        if (text_equal(rate->unit, unit) && count > 0)
            return count / rate->scale / seconds;
    }
    return NAN;
}

void measurement_free(struct measurement *measurement)
{
    json_decref(measurement->samples);
    json_decref(measurement->facts);
    free(measurement->output);
}
