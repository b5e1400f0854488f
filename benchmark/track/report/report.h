/* Writes one self-contained HTML page. The data is JSON, which the page's scripts draw. */
#ifndef CLAFOUTIS_TRACK_REPORT_H
#define CLAFOUTIS_TRACK_REPORT_H

#include "run.h"
#include "series.h"

/* For a run or a comparison that is free of repeats. */
void report_run(const struct run *run, FILE *out);
void report_history(const struct history_selection *selection, double threshold, FILE *out);

#endif
