/* The steps of an attempt in its worker, and the one place to which a failure or a skip jumps. */
#ifndef CLAFOUTIS_WORKER_STEPS_H
#define CLAFOUTIS_WORKER_STEPS_H

#include "utests/api/check.h"

enum outcome_kind { OUTCOME_PASS, OUTCOME_SKIP, OUTCOME_FAIL };

struct outcome {
    enum outcome_kind kind;
    char *message;
    bool due_to_machine; /* a skip that says nothing about the driver's features */
};

struct worker_attempt {
    const struct ocl_variant *variant;
    const char *name, *params;
    uint64_t seed;
    bool named_exactly, is_generated;
    enum ocl_form via; /* the run's */
    /* Reports a failure on a thread that cannot jump, and does not return. */
    void (*abandon)(const struct outcome *outcome);
};

/* `attempt` must outlive the variant's steps. */
void steps_begin(const struct worker_attempt *attempt);
/* Runs set-up, the case or clean-up, until it returns, fails or skips. */
void steps_run(void (*step)(void));
/* The first failure since steps_begin, else the first skip. */
const struct outcome *steps_outcome(void);
const struct worker_attempt *steps_attempt(void);
/* A failure's message, to be freed: the case's line, the cause, and what it was trying. */
char *steps_locate(const char *cause);

/* The case went on working, so it did not mean its ocl_skip_on_return. */
void steps_note_progress(void);
/* Whether the case is a skip if it returns now. */
bool steps_is_skipping(void);

#endif
