#include "figures.h"

#include "order.h"
#include "text.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool status_is_faulty(enum status status)
{
    return status_is_failure(status) || status == STATUS_EXPECTED_FAIL || status == STATUS_FLAKE;
}

char *result_key(const char *name, size_t device)
{
    return text_format("%zu %s", device, name);
}

static int severity(const struct result *result)
{
    return result_fails_run(result) + status_is_failure(result->status) +
           status_is_faulty(result->status) + (result->status != STATUS_SKIP);
}

static const struct result *member(const struct run *run, json_t *indices, size_t which)
{
    return &run->results[json_integer_value(json_array_get(indices, which))];
}

static struct result join_repeats(const struct run *run, json_t *indices)
{
    const size_t count = json_array_size(indices);
    const struct result *worst = member(run, indices, 0);
    for (size_t i = 1; i < count; i++)
        if (severity(member(run, indices, i)) > severity(worst))
            worst = member(run, indices, i);
    struct result joined = result_copy(worst);
    if (count == 1 || !result_has_figure(worst))
        return joined;

    double *values = allocate(count, sizeof *values);
    size_t figures = 0;
    json_decref(joined.samples);
    joined.samples = json_array();
    for (size_t i = 0; i < count; i++) {
        const struct result *repeat = member(run, indices, i);
        if (!result_has_figure(repeat) || !text_equal(repeat->unit, joined.unit))
            continue;
        values[figures++] = repeat->value;
        joined.value_low = fmin(joined.value_low, repeat->value_low);
        joined.value_high = fmax(joined.value_high, repeat->value_high);
        json_array_extend(joined.samples, repeat->samples);
    }
    joined.value = median(values, figures);
    joined.seconds *= value_cost(joined.value, joined.unit) / value_cost(worst->value, worst->unit);
    free(values);
    return joined;
}

struct run run_read_distinct(const char *path)
{
    struct run run = run_read(path);
    json_t *repeats = json_object(), *indices;
    for (size_t i = 0; i < run.count; i++) {
        char *key = result_key(run.results[i].name, run.results[i].device);
        if (!json_object_get(repeats, key))
            json_object_set_new(repeats, key, json_array());
        json_array_append_new(json_object_get(repeats, key), json_integer((json_int_t)i));
        free(key);
    }
    struct run distinct = {.about = json_incref(run.about)};
    const char *key;
    json_object_foreach(repeats, key, indices)
        run_add(&distinct, join_repeats(&run, indices));
    json_decref(repeats);
    run_free(&run);
    return distinct;
}

json_t *run_index(const struct run *run)
{
    json_t *index = json_object();
    for (size_t i = 0; i < run->count; i++) {
        char *key = result_key(run->results[i].name, run->results[i].device);
        json_object_set_new(index, key, json_integer((json_int_t)i));
        free(key);
    }
    return index;
}

struct result *run_find(const struct run *run, json_t *index, const char *name, size_t device)
{
    char *key = result_key(name, device);
    json_t *place = json_object_get(index, key);
    free(key);
    return place ? &run->results[json_integer_value(place)] : NULL;
}

size_t run_device_count(const struct run *run)
{
    const size_t count = json_array_size(run_member(run, "devices"));
    return count ? count : 1;
}

const char *run_hardware(const struct run *run, size_t device)
{
    const char *hardware = run_device_text(run, device, "hardware");
    return *hardware ? hardware : run_device_text(run, device, "name");
}

char *run_device_label(const struct run *run, size_t device)
{
    const char *hardware = run_hardware(run, device);
    const char *platform = run_device_text(run, device, "platform");
    size_t twins = 0;
    for (size_t other = 0; other < device; other++)
        twins += text_equal(run_hardware(run, other), hardware) &&
                 text_equal(run_device_text(run, other, "platform"), platform);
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

static double process_cost(const struct result *result, json_t *samples, double share)
{
    double *costs = allocate(json_array_size(samples), sizeof *costs);
    size_t count = 0, index;
    json_t *sample;
    json_array_foreach(samples, index, sample) {
        const double value = json_number_value(sample);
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
    double *costs = allocate(json_array_size(result->samples), sizeof *costs);
    *count = 0;
    size_t index;
    json_t *process;
    json_array_foreach(result->samples, index, process) {
        const double cost = process_cost(result, process, share);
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

static const char *without_prefix(const char *name)
{
    return text_without_prefix(name, "benchmark_");
}

bool name_is_selected(const char *name, const char *pattern)
{
    name = without_prefix(name);
    pattern = without_prefix(pattern);
    const bool is_its_phase = text_starts_with(name, pattern) && name[strlen(pattern)] == '.';
    return is_its_phase || fnmatch(pattern, name, FNM_LEADING_DIR) == 0;
}
