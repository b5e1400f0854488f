/* Writes a run for other tools. Each takes a run that is free of repeats. */
#ifndef CLAFOUTIS_TRACK_FORMATS_H
#define CLAFOUTIS_TRACK_FORMATS_H

#include "run.h"

void export_csv(const struct run *run, FILE *out);
void export_text(const struct run *run, FILE *out);
void export_markdown(const struct run *run, FILE *out);
void export_google_benchmark(const struct run *run, FILE *out);
void export_github_action(const struct run *run, FILE *out);
/* Bencher's metric format, in its versions 1 and 0. */
void export_bencher(const struct run *run, FILE *out);
void export_bencher_v0(const struct run *run, FILE *out);

#endif
