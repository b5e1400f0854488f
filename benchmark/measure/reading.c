#include "reading.h"

#include "order.h"
#include "text.h"

#include <math.h>

static const struct shape series_shape = {MAP_OF(struct series, samples, numbers_shape)};
static const struct member reading_members[] = {
    MEMBER(struct reading, series, series_shape),
    MEMBER(struct reading, facts, facts_shape),
    MEMBER(struct reading, checks, checks_shape),
    MEMBER(struct reading, output, text_shape),
    MEMBER(struct reading, batch, size_shape),
    MEMBER(struct reading, duration, amount_shape),
    MEMBER(struct reading, iteration_cost, amount_shape),
    MEMBER(struct reading, cold_start, amount_shape),
};
const struct shape reading_shape = {RECORD_OF(struct reading, reading_members)};

static struct numbers *find_samples(const struct reading *reading, const char *phase)
{
    for (size_t i = 0; i < reading->series.count; i++)
        if (text_equal(reading->series.items[i].phase, phase))
            return &reading->series.items[i].samples;
    return NULL;
}

void reading_add_sample(struct reading *reading, const char *phase, double value)
{
    if (!find_samples(reading, phase))
        APPEND(reading->series.items, reading->series.count,
               (struct series){.phase = text_copy(phase)});
    struct numbers *samples = find_samples(reading, phase);
    APPEND(samples->items, samples->count, value);
}

void reading_drop_samples(struct reading *reading)
{
    codec_free(&series_shape, &reading->series);
}

const struct numbers *reading_samples(const struct reading *reading, const char *phase)
{
    return find_samples(reading, phase);
}

double reading_statistic(const struct reading *reading, const char *phase, enum statistic statistic)
{
    const struct numbers *samples = find_samples(reading, phase);
    if (!samples)
        return NAN;
    if (statistic != STATISTIC_MEAN)
        return quantile(samples->items, samples->count, statistic == STATISTIC_MEDIAN ? 0.5 : 0.25);
    double sum = 0;
    for (size_t i = 0; i < samples->count; i++)
        sum += samples->items[i];
    return sum / (double)samples->count;
}

void reading_free(struct reading *reading)
{
    codec_free(&reading_shape, reading);
}
