/* What a device offers, held against what the cases say that they cover. */
#ifndef CLAFOUTIS_SUPERVISOR_COVERAGE_H
#define CLAFOUTIS_SUPERVISOR_COVERAGE_H

#include "plan.h"

/* For --coverage: how many of the selected variants test each offer. Nothing is run. */
void coverage_print_table(const struct devices *devices, const struct selection *selection,
                          FILE *out);
/* Names the offers for which the finished plan had no variant, or only skips. It prints nothing
 * for a runner whose cases never say what they cover. */
void coverage_print_untested(const struct devices *devices, const struct plan *plan, FILE *out);

#endif
