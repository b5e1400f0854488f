/* Each captured kernel's share of its application's time. */
#ifndef CLAFOUTIS_RESULTS_SHARES_H
#define CLAFOUTIS_RESULTS_SHARES_H

#include "run.h"
#include "table.h"

/* Prints nothing for a run that timed no captured launch. */
void shares_print(const struct run *run, FILE *out, enum table_style style);

#endif
