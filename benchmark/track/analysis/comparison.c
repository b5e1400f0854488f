#include "comparison.h"

#include "breakage.h"
#include "figures.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

#define NO_DEVICE SIZE_MAX
#define VANISHED "vanished: was "

enum likeness { SAME_PLATFORM, SAME_HARDWARE, ANY_DEVICE, LIKENESS_COUNT };

static bool are_alike(const struct run *a, size_t i, const struct run *b, size_t j,
                      enum likeness likeness)
{
    if (likeness == ANY_DEVICE)
        return true;
    return text_equal(run_hardware(a, i), run_hardware(b, j)) &&
           (likeness == SAME_HARDWARE ||
            text_equal(run_device(a, i)->platform, run_device(b, j)->platform));
}

/* For each new device, the most similar old one that is left, or NO_DEVICE. */
static size_t *match_devices(const struct run *old_run, const struct run *new_run)
{
    const size_t old_count = run_device_count(old_run), new_count = run_device_count(new_run);
    size_t *matches = allocate(new_count, sizeof *matches);
    bool *taken = allocate(old_count, sizeof *taken);
    for (size_t j = 0; j < new_count; j++)
        matches[j] = NO_DEVICE;
    for (enum likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
        for (size_t j = 0; j < new_count; j++)
            for (size_t i = 0; i < old_count && matches[j] == NO_DEVICE; i++)
                if (!taken[i] && are_alike(old_run, i, new_run, j, likeness)) {
                    matches[j] = i;
                    taken[i] = true;
                }
    free(taken);
    return matches;
}

/* Puts `note`, which it frees, ahead of the result's own message. */
static void explain(struct result *result, char *note)
{
    if (result->message)
        text_append(&note, ": %s", result->message);
    free(result->message);
    result->message = note;
}

static void note_old_status(struct result *result, const char *status)
{
    text_replace(&result->details.baseline_status, text_copy(status));
}

/* A file that does not say is taken at its word that the runs are comparable. */
static bool known_to_differ(const char *a, const char *b)
{
    return a && b && *a && *b && !text_equal(a, b);
}

static bool have_like_units(const struct result *a, const struct result *b)
{
    return text_equal(a->unit, b->unit) || (unit_seconds(a->unit) > 0 && unit_seconds(b->unit) > 0);
}

static void require_comparable(const struct run *old_run, const struct run *new_run,
                               const size_t *matches)
{
    if (known_to_differ(old_run->about->runner, new_run->about->runner))
        die("cannot compare a run of %s with a run of %s", old_run->about->runner,
            new_run->about->runner);
    for (size_t i = 0; i < run_device_count(new_run); i++)
        if (matches[i] != NO_DEVICE &&
            known_to_differ(run_hardware(old_run, matches[i]), run_hardware(new_run, i)))
            die("cannot compare runs on different hardware: %s and %s",
                run_hardware(old_run, matches[i]), run_hardware(new_run, i));
}

/* Only what is newly broken fails a comparison, whatever the new run's own expectations said. */
static void judge_status(const struct result *before, struct result *after,
                         struct common_ground ground)
{
    struct breakage breakage;
    after->regressed = breakage_find(before, after, ground, &breakage);
    after->tolerated = !after->regressed && (after->tolerated || result_fails_run(after));
    if (before->status != after->status)
        note_old_status(after, status_name(before->status));
    if (after->regressed)
        text_replace(&after->message, breakage_describe(&breakage));
    else if (before->status != after->status)
        explain(after, text_format("was %s, now %s", status_name(before->status),
                                   status_name(after->status)));
}

/* A case may size its work by the device's compute units. Its rates still compare. */
static bool is_resized_for_device(const struct run *old_run, const struct result *before,
                                  const struct run *new_run, const struct result *after)
{
    return result_has_figure(after) && unit_seconds(after->unit) == 0 &&
           run_device(old_run, before->device)->compute_units !=
               run_device(new_run, after->device)->compute_units &&
           codec_equal(&parameters_shape, &before->params, &after->params) &&
           codec_equal(&named_texts_shape, &before->details.kernels, &after->details.kernels);
}

/* Whether the two figures can be compared; if not, the message says why. */
static bool prepare_pair(const struct result *before, struct result *after, bool resized)
{
    if (!result_has_figure(before) || !result_has_figure(after)) {
        if (before->status == after->status &&
            result_has_figure(before) != result_has_figure(after))
            explain(after, text_copy("only one run has a figure"));
        return false;
    }
    if (!have_like_units(before, after)) {
        explain(after, text_format("the unit was %s", before->unit));
        return false;
    }
    after->baseline_value = cost_value(value_cost(before->value, before->unit), after->unit);
    after->baseline_samples = samples_copy(&before->samples);
    if (!resized && known_to_differ(before->work, after->work)) {
        explain(after, text_copy("the case's own work differs"));
        return false;
    }
    return true;
}

/* A side may itself come from a comparison. */
static struct result without_verdict(const struct result *result)
{
    struct result copy = result_copy(result);
    copy.verdict = VERDICT_NONE;
    copy.change = copy.change_low = copy.change_high = copy.baseline_value = NAN;
    samples_free(&copy.baseline_samples);
    text_replace(&copy.details.baseline_status, NULL);
    return copy;
}

static struct run start_comparison(const struct run *old_run, const struct run *new_run,
                                   double threshold)
{
    const struct about *old = old_run->about;
    const struct baseline baseline = {old->driver, old->devices, old->host, old->started, NULL};
    struct run comparison = {.about = about_copy(new_run->about)};
    codec_free(&baseline_shape, &comparison.about->baseline);
    codec_copy(&baseline_shape, &comparison.about->baseline, &baseline);
    comparison.about->duration = NAN;
    comparison.about->threshold = threshold;
    comparison.about->paired = ANSWER_NO;
    for (size_t i = 0; i < new_run->count; i++)
        run_add(&comparison, without_verdict(&new_run->results[i]));
    return comparison;
}

static void add_vanished(struct run *comparison, const struct result *before, size_t device)
{
    struct result *gone = run_add(comparison, result_new(before->name, STATUS_SKIP));
    note_old_status(gone, status_name(before->status));
    gone->message = text_format(VANISHED "%s", status_name(before->status));
    gone->area = text_copy(before->area);
    gone->device = device;
}

/* For each old device, its index in the comparison, to which those that vanished are added. */
static size_t *place_old_devices(struct run *comparison, const struct run *old_run,
                                 const size_t *matches)
{
    const size_t new_count = run_device_count(comparison);
    size_t *places = allocate(run_device_count(old_run), sizeof *places);
    struct devices *devices = &comparison->about->devices;
    for (size_t i = 0; devices->count && i < run_device_count(old_run); i++) {
        while (places[i] < new_count && matches[places[i]] != i)
            places[i]++;
        if (places[i] == new_count) {
            places[i] = devices->count;
            devices_add(devices, run_device(old_run, i));
        }
    }
    return places;
}

struct run comparison_of(const struct run *old_run, const struct run *new_run,
                         struct tolerance tolerance)
{
    size_t *matches = match_devices(old_run, new_run), pair_count = 0, common_count = 0;
    require_comparable(old_run, new_run, matches);
    const struct common_ground ground = {
        .same_cases = text_equal(old_run->about->version, new_run->about->version),
        .faults_known = new_run->about->expectations.count > 0,
    };
    struct run comparison = start_comparison(old_run, new_run, tolerance.threshold);
    struct lookup old_index = run_index(old_run);
    struct pair *pairs = allocate(comparison.count, sizeof *pairs);
    bool *found = allocate(old_run->count, sizeof *found);

    for (size_t i = 0; i < comparison.count; i++) {
        struct result *after = &comparison.results[i];
        const struct result *before =
            run_find(old_run, &old_index, after->name, matches[after->device]);
        if (!before) {
            note_old_status(after, "absent");
            explain(after, text_copy("appeared"));
            after->tolerated = after->tolerated || after->status == STATUS_UNEXPECTED_PASS;
            continue;
        }
        found[before - old_run->results] = true;
        common_count++;
        judge_status(before, after, ground);
        if (prepare_pair(before, after, is_resized_for_device(old_run, before, new_run, after)))
            pairs[pair_count++] = (struct pair){before, after};
    }
    if (!common_count)
        die("cannot compare runs that have no result in common");
    drift_judge(old_run, new_run, pairs, pair_count, tolerance);
    size_t *places = place_old_devices(&comparison, old_run, matches);
    for (size_t i = 0; i < old_run->count; i++)
        if (!found[i])
            add_vanished(&comparison, &old_run->results[i], places[old_run->results[i].device]);

    free(places);
    free(found);
    free(pairs);
    lookup_free(&old_index);
    free(matches);
    return comparison;
}

bool run_is_comparison(const struct run *run)
{
    for (size_t i = 0; i < run->count; i++)
        if (run->results[i].verdict != VERDICT_NONE)
            return true;
    return about_has_baseline(run->about);
}

static bool has_vanished(const struct result *result)
{
    return result->details.baseline_status && result->status == STATUS_SKIP && result->message &&
           text_starts_with(result->message, VANISHED);
}

struct run run_read_own(const char *path)
{
    struct run run = run_read_distinct(path);
    size_t kept = 0;
    for (size_t i = 0; i < run.count; i++) {
        struct result *result = &run.results[i];
        /* Only a comparison tolerates a failure, because its baseline had it too. */
        result->tolerated = result->tolerated && !status_is_failure(result->status);
        if (has_vanished(result))
            result_free(result);
        else
            run.results[kept++] = *result;
    }
    run.count = kept;
    return run;
}
