/* What a benchmark's result holds beside its figure. Start each from {0}. */
#ifndef CLAFOUTIS_RESULTS_DETAILS_H
#define CLAFOUTIS_RESULTS_DETAILS_H

#include "codec.h"
#include "words.h"

#include <stdint.h>

struct numbers {
    double *items;
    size_t count;
};

/* A list for each process. */
struct samples {
    struct numbers *items;
    size_t count;
};

struct parameter {
    char *name;
    uint64_t value;
};

struct parameters {
    struct parameter *items;
    size_t count;
};

struct sizes {
    size_t *items;
    size_t count;
};

struct launch_shape {
    struct sizes global, local;
};

struct launch {
    char *kernel;
    struct launch_shape shape;
};

struct launches {
    struct launch *items;
    size_t count;
};

/* The notes of a captured launch: its program, how long that ran, and for how many of its launches
 * this one stands. */
#define NOTE_APPLICATION "application"
#define NOTE_APPLICATION_SECONDS "application_seconds"
#define NOTE_LAUNCHES "launches"

struct details {
    size_t batch;               /* iterations in a sample */
    struct named_texts kernels; /* each source file's hash */
    struct launches launches;
    struct named_texts notes;
    bool unranked;
    char *baseline_status; /* in a comparison, if it changed: the old status, or "absent" */
    char *unknown;
};

extern const struct shape numbers_shape, samples_shape, parameters_shape, details_shape;

/* Adds a copy of one process's samples. */
void samples_add(struct samples *samples, const struct numbers *process);
struct samples samples_copy(const struct samples *samples);
void samples_free(struct samples *samples);

#endif
