/* The tables and lines that describe a run, for the runners and benchmark_track alike. */
#ifndef CLAFOUTIS_RESULTS_SUMMARY_H
#define CLAFOUTIS_RESULTS_SUMMARY_H

#include "run.h"
#include "table.h"

/* The drivers and devices: both sides' if `about` has a "baseline". */
void summary_print_header(const struct run *run, FILE *out, enum table_style style);

/* The figures among results [first, end), with their ratios to the fastest method. */
void summary_print_figures(const struct run *run, size_t first, size_t end, FILE *out,
                           enum table_style style);

/* Every result's change, interval and verdict, or its message if it has none; slower ones first. */
void summary_print_comparison(const struct run *run, FILE *out, enum table_style style);

/* The counts of statuses and verdicts. */
void summary_print_totals(const struct run *run, FILE *out, enum table_style style);

#endif
