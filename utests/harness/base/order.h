/* Order statistics. */
#ifndef CLAFOUTIS_BASE_ORDER_H
#define CLAFOUTIS_BASE_ORDER_H

#include <stddef.h>

void sort_numbers(double *values, size_t count);
/* Interpolates between neighbours; `share` is from 0 to 1. Leaves `values` as they are.
 * NaN if there are none. */
double quantile(const double *values, size_t count, double share);
/* The same for at least one value, in ascending order. */
double quantile_of_sorted(const double *sorted, size_t count, double share);
double median(const double *values, size_t count);

#endif
