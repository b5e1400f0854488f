/* When a single figure is said to have drifted, on seeded synthetic times. */
#include "draws.h"
#include "rate_drift.h"

#include <stdlib.h>

enum { WORKERS = 5, MOST_WORKERS = WORKERS + DRIFT_WORKERS - 1, SAMPLES = 8, RUNS = 2000 };

/* Each gives the true time of one of a worker's samples. */
static double level(size_t worker, size_t sample)
{
    (void)worker, (void)sample;
    return 1;
}

static double throttled_late(size_t worker, size_t sample)
{
    return level(worker, sample) * (worker < WORKERS - 1 ? 1 : 1.3);
}

static double sagging(size_t worker, size_t sample)
{
    return level(worker, sample) + 0.08 * (double)worker;
}

static double recovering(size_t worker, size_t sample)
{
    return level(worker, sample) * (worker < 2 ? 1.3 : 1);
}

static double heating_in_each_worker(size_t worker, size_t sample)
{
    return level(worker, sample) + 0.08 * (double)sample;
}

static double slow_start(size_t worker, size_t sample)
{
    return level(worker, sample) * (worker ? 1 : 2);
}

static double slow_spell(size_t worker, size_t sample)
{
    return level(worker, sample) * (worker == 3 || worker == 4 ? 2 : 1);
}

/* Workers differ by 3%, and one sample in twenty is disturbed. */
static double share_noted(double (*truth)(size_t worker, size_t sample), int sign)
{
    double noted = 0;
    for (int run = 0; run < RUNS; run++) {
        struct measurement measurement = {0};
        while (measurement.count <
               (rate_drift_is_in_doubt(&measurement) ? MOST_WORKERS : WORKERS)) {
            struct reading reading = {0};
            const double bias = 0.03 * draw_normal();
            for (size_t sample = 0; sample < SAMPLES; sample++)
                reading_add_sample(&reading, OWN_FIGURE,
                                   truth(measurement.count, sample) *
                                       exp(bias + 0.01 * draw_normal()) *
                                       (draw_unit() < 0.05 ? 1.5 : 1));
            measurement_add(&measurement, &reading);
        }
        struct result result = result_new("case", STATUS_PASS);
        rate_drift_note(&measurement, &result);
        noted += sign ? sign * result.drift > 0 : !isnan(result.drift);
        result_free(&result);
        measurement_free(&measurement);
    }
    return noted / RUNS;
}

int main(void)
{
    expect("level", "notices", share_noted(level, 0), 0, 0.01);
    expect("a slow first worker", "notices", share_noted(slow_start, 0), 0, 0.01);
    expect("a slow spell that passes", "notices", share_noted(slow_spell, 0), 0, 0.01);
    expect("30% slower from the last worker on", "notices", share_noted(throttled_late, 1), 0.8, 1);
    expect("8% slower with each worker", "notices", share_noted(sagging, 1), 0.8, 1);
    expect("faster after two workers", "notices", share_noted(recovering, -1), 0.8, 1);
    expect("8% slower with each sample", "notices", share_noted(heating_in_each_worker, 1), 0.7, 1);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
