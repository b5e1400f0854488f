/* The JSON of three other benchmark trackers. Each wants one direction to be better, so each
 * gets times, and only the results that have a figure. */
#include "formats.h"

#include "figures.h"
#include "table.h"
#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static void write_json(json_t *root, FILE *out)
{
    json_dumpf(root, out, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    fputc('\n', out);
    json_decref(root);
}

/* None of the formats has a place for the device, so the name holds it if there are several. */
static char *unique_name(const struct run *run, const struct result *result)
{
    if (run_device_count(run) == 1)
        return text_copy(result->name);
    char *device = run_device_label(run, result->device);
    char *name =
        text_format("%s [%s, %s]", result->name, device, run_device(run, result->device)->platform);
    free(device);
    return name;
}

struct range {
    double low, high;
};

static struct range cost_range(const struct result *result)
{
    size_t count;
    double *costs = result_process_costs(result, 0.5, &count);
    struct range range = {result_cost(result), result_cost(result)};
    for (size_t i = 0; i < count; i++)
        range = (struct range){fmin(range.low, costs[i]), fmax(range.high, costs[i])};
    free(costs);
    return range;
}

/* Each process is a repetition, which is what compare.py's U test counts. */
static void add_repetitions(json_t *benchmarks, const char *name, const struct result *result,
                            size_t family)
{
    size_t count;
    double *costs = result_process_costs(result, 0.5, &count);
    const struct cell label = cell_value(result->value, result->unit);
    for (size_t i = 0; i < count; i++) {
        const size_t samples = i < result->samples.count ? result->samples.items[i].count : 0;
        /* compare.py requires a cpu_time. */
        json_array_append_new(
            benchmarks,
            json_pack("{ss sI si ss ss sI sI si sI sf sf ss so}", "name", name, "family_index",
                      (json_int_t)family, "per_family_instance_index", 0, "run_name", name,
                      "run_type", "iteration", "repetitions", (json_int_t)count, "repetition_index",
                      (json_int_t)i, "threads", 1, "iterations",
                      (json_int_t)(samples ? samples : 1), "real_time", costs[i] * 1e9, "cpu_time",
                      costs[i] * 1e9, "time_unit", "ns", "label", json_printable(label.text)));
    }
    free(costs);
}

static const char *if_known(const char *text)
{
    return *text ? text : NULL;
}

void export_google_benchmark(const struct run *run, FILE *out)
{
    json_t *benchmarks = json_array();
    for (size_t i = 0; i < run->count; i++) {
        if (!result_has_figure(&run->results[i]))
            continue;
        char *name = unique_name(run, &run->results[i]);
        add_repetitions(benchmarks, name, &run->results[i], i);
        free(name);
    }
    const struct about *about = run->about;
    json_t *cores = about->host.cores ? json_integer((json_int_t)about->host.cores) : NULL;
    json_t *context =
        json_pack("{ss* ss* ss* so* si}", "date", if_known(about->started), "host_name",
                  if_known(about->host.name), "executable", if_known(about->runner), "num_cpus",
                  cores, "json_schema_version", 1);
    write_json(json_pack("{so so}", "context", context, "benchmarks", benchmarks), out);
}

static json_t *github_action_entry(const char *name, const struct result *result)
{
    const bool timed = result_cost_is_time(result);
    const double scale = timed ? 1e6 : 1;
    const struct range costs = cost_range(result);
    char *unit = timed ? text_copy("us") : text_format("1/(%s)", result->unit);
    char *range = text_format("± %.3g", (costs.high - costs.low) / 2 * scale);
    json_t *entry =
        json_pack("{ss ss sf ss* so}", "name", name, "unit", unit, "value",
                  result_cost(result) * scale, "range", costs.high > costs.low ? range : NULL,
                  "extra", json_printable(cell_value(result->value, result->unit).text));
    free(range);
    free(unit);
    return entry;
}

void export_github_action(const struct run *run, FILE *out)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < run->count; i++) {
        if (!result_has_figure(&run->results[i]))
            continue;
        char *name = unique_name(run, &run->results[i]);
        json_array_append_new(entries, github_action_entry(name, &run->results[i]));
        free(name);
    }
    write_json(entries, out);
}

static json_t *bencher_metric(double value, double low, double high)
{
    return json_pack("{sf so* so*}", "value", value, "lower_value",
                     low < high ? json_real(low) : NULL, "upper_value",
                     low < high ? json_real(high) : NULL);
}

/* "GB/s" becomes "rate-gb-per-s". */
static char *measure_slug(const char *unit)
{
    char *slug = text_copy("rate");
    for (const char *c = unit; *c; c++) {
        const bool starts_word = c == unit || !isalnum((unsigned char)c[-1]);
        if (*c == '/')
            text_append(&slug, "-per");
        else if (isalnum((unsigned char)*c))
            text_append(&slug, "%s%c", starts_word ? "-" : "", tolower(*c));
    }
    return slug;
}

static json_t *bencher_measures(const struct result *result)
{
    json_t *measures = json_object();
    if (result_cost_is_time(result)) {
        const struct range costs = cost_range(result);
        /* Bencher's own "latency" is in nanoseconds. */
        json_object_set_new(
            measures, "latency",
            bencher_metric(result_cost(result) * 1e9, costs.low * 1e9, costs.high * 1e9));
    }
    if (unit_seconds(result->unit) == 0) {
        char *slug = measure_slug(result->unit);
        json_object_set_new(measures, slug,
                            bencher_metric(result->value, result->value_low, result->value_high));
        free(slug);
    }
    if (result->verdict != VERDICT_NONE && !isnan(result->change))
        json_object_set_new(
            measures, "time-against-baseline",
            bencher_metric(1 + result->change, 1 + result->change_low, 1 + result->change_high));
    return measures;
}

/* Version 1 gives each name a list of entries, one for each set of parameters. Ours are in the
 * name. */
static void write_bencher(const struct run *run, int version, FILE *out)
{
    json_t *benchmarks = json_object();
    for (size_t i = 0; i < run->count; i++) {
        if (!result_has_figure(&run->results[i]))
            continue;
        char *name = unique_name(run, &run->results[i]);
        json_t *measures = bencher_measures(&run->results[i]);
        json_object_set_new(benchmarks, name,
                            version ? json_pack("[{so}]", "measures", measures) : measures);
        free(name);
    }
    write_json(benchmarks, out);
}

void export_bencher(const struct run *run, FILE *out)
{
    write_bencher(run, 1, out);
}

void export_bencher_v0(const struct run *run, FILE *out)
{
    write_bencher(run, 0, out);
}
