/* How often a comparison of stored runs is right, on seeded runs of 150 results. */
#include "comparison.h"
#include "order.h"
#include "rates.h"
#include "text.h"

#include <stdlib.h>

enum { RESULTS = 150, PROCESSES = 5, COMPARISONS = 300 };

/* Each is a standard deviation of a logarithm. */
struct machine {
    const char *device_type;
    double between_processes;
    double case_drift;    /* of one case between runs, which all its processes share */
    double machine_drift; /* of all cases and the reference alike */
    double burst_share;   /* of processes that another program slows, by up to 2 */
    double mode;          /* a third of the processes of every tenth case are this much slower */
};

static const struct machine quiet = {"gpu", 0.003, 0.003, 0.003, 0, 1};
static const struct machine shared = {"cpu", 0.04, 0.04, 0.03, 0.02, 1.2};
static const struct machine restless = {"cpu", 0.09, 0.07, 0.2, 0.1, 1.5};

static bool is_one_shot(size_t index)
{
    return index % 5 == 1;
}

static struct result measure(const struct machine *machine, size_t index, double level)
{
    char *name = text_format("case/%zu", index);
    struct result result = result_new(name, STATUS_PASS);
    free(name);
    const double noise = machine->between_processes * (is_one_shot(index) ? 1.5 : 1);
    level *= exp(machine->case_drift * normal());
    double medians[PROCESSES];
    for (size_t i = 0; i < PROCESSES; i++) {
        double time = level * exp(noise * normal());
        if (chance(machine->burst_share))
            time *= 1 + random_unit(&seed);
        if (index % 10 == 0 && chance(1.0 / 3))
            time *= machine->mode;
        medians[i] = time;
        samples_add(&result.samples,
                    &(struct numbers){(double[]){time, time}, is_one_shot(index) ? 1 : 2});
    }
    result.value = result.seconds = median(medians, PROCESSES);
    result.unit = text_copy("s");
    result.phase = is_one_shot(index) ? text_copy("phase") : NULL;
    return result;
}

/* The first `slowed` results take `factor` times as long. */
static struct run simulate(const struct machine *machine, size_t slowed, double factor)
{
    const double level = exp(machine->machine_drift * normal());
    const double reference = level * exp(machine->case_drift / 2 * normal());
    struct run run = {.about = about_new()};
    run.about->host.reference.compute = reference;
    devices_add(&run.about->devices, run_device(&run, 0));
    text_replace(&run.about->devices.items->type, text_copy(machine->device_type));
    for (size_t i = 0; i < RESULTS; i++)
        run_add(&run, measure(machine, i, i < slowed ? level * factor : level));
    return run;
}

struct tally {
    double alarms; /* comparisons with a verdict of slower or faster on an unchanged result */
    double found;  /* slowed results that were called slower */
    double same;   /* unchanged results that were called the same */
};

static struct tally compare_often(const struct machine *machine, size_t slowed, double factor)
{
    size_t alarms = 0, found = 0, same = 0;
    for (size_t i = 0; i < COMPARISONS; i++) {
        struct run old_run = simulate(machine, 0, 1), new_run = simulate(machine, slowed, factor);
        struct run comparison = comparison_of(&old_run, &new_run, DEFAULT_TOLERANCE);
        bool alarm = false;
        for (size_t j = 0; j < RESULTS; j++) {
            const enum verdict verdict = comparison.results[j].verdict;
            found += j < slowed && verdict == VERDICT_SLOWER;
            same += j >= slowed && verdict == VERDICT_SAME;
            alarm |= j >= slowed && (verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER);
        }
        alarms += alarm;
        run_free(&comparison);
        run_free(&new_run);
        run_free(&old_run);
    }
    return (struct tally){(double)alarms / COMPARISONS,
                          (double)found / fmax(1, (double)slowed * COMPARISONS),
                          (double)same / fmax(1, (double)(RESULTS - slowed) * COMPARISONS)};
}

int main(void)
{
    const struct tally calm = compare_often(&quiet, 0, 1);
    expect_rate("quiet GPU: false alarms", calm.alarms, 0, 0.05);
    expect_rate("quiet GPU: called the same", calm.same, 0.95, 1);
    expect_rate("quiet GPU: 15% slowdown found", compare_often(&quiet, 1, 1.15).found, 1, 1);
    expect_rate("quiet GPU: doubling of all found", compare_often(&quiet, RESULTS, 2).found, 1, 1);
    expect_rate("shared CPU: false alarms", compare_often(&shared, 0, 1).alarms, 0, 0.05);
    expect_rate("shared CPU: doubling of some found", compare_often(&shared, 10, 2).found, 0.99, 1);
    expect_rate("shared CPU: doubling of all found", compare_often(&shared, RESULTS, 2).found, 0.99,
                1);
    expect_rate("restless CPU: false alarms", compare_often(&restless, 0, 1).alarms, 0, 0.05);
    expect_rate("restless CPU: doubling found", compare_often(&restless, 10, 2).found, 0.5, 1);
    return failures > 0;
}
