#include "order.h"

#include "die.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void sort_numbers(double *values, size_t count)
{
    if (count)
        qsort(values, count, sizeof *values, ascending);
}

double quantile_of_sorted(const double *sorted, size_t count, double share)
{
    const double place = share * (double)(count - 1);
    const double below = sorted[(size_t)floor(place)], above = sorted[(size_t)ceil(place)];
    return below + (place - floor(place)) * (above - below);
}

double quantile(const double *values, size_t count, double share)
{
    if (!count)
        return NAN;
    double *sorted = memcpy(allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    sort_numbers(sorted, count);
    const double value = quantile_of_sorted(sorted, count, share);
    free(sorted);
    return value;
}

double median(const double *values, size_t count)
{
    return quantile(values, count, 0.5);
}
