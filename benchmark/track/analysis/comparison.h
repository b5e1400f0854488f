/* Compares two stored runs. */
#ifndef CLAFOUTIS_TRACK_COMPARISON_H
#define CLAFOUTIS_TRACK_COMPARISON_H

#include "drift.h"
#include "table.h"

/* The new run as a comparison with the old; each must be free of repeats. A result that appeared,
 * changed status or can have no verdict says so in its message. One that vanished is a skip.
 * Where the status differs, `details` has the old one, or "absent", as "baseline_status".
 * `about` gains "baseline", "threshold" and "paired": false. */
struct run comparison_of(const struct run *old_run, const struct run *new_run,
                         struct tolerance tolerance);

bool run_is_comparison(const struct run *run);

/* Prints any comparison's drivers, table and totals. The table leaves out the results of which
 * there is nothing to say, such as thousands of tests that passed both times. */
void comparison_print(const struct run *comparison, FILE *out, enum table_style style);

#endif
