/* Running one variant, and the one place to which a failure or a skip jumps. */
#ifndef CLAFOUTIS_WORKER_EXECUTION_H
#define CLAFOUTIS_WORKER_EXECUTION_H

#include "utests/api/check.h"

enum outcome_kind { OUTCOME_PASS, OUTCOME_SKIP, OUTCOME_FAIL };

struct outcome {
    enum outcome_kind kind;
    char *message;
    bool due_to_machine; /* a skip that says nothing about the driver's features */
};

struct execution {
    const struct ocl_variant *variant;
    const char *name, *params;
    uint64_t seed;
    bool named_exactly;
    /* Reports a failure on a thread that cannot jump, and does not return. */
    void (*abandon)(const struct outcome *outcome);
};

/* `execution` must outlive the variant's steps. */
void execution_begin(const struct execution *execution);
/* Runs set-up, the case or clean-up, until it returns, fails or skips. */
void execution_step(void (*step)(void));
/* The first failure since execution_begin, else the first skip. */
const struct outcome *execution_outcome(void);
const struct execution *execution_current(void);
/* A failure's message, to be freed: the case's line, the cause, and what it was trying. */
char *execution_locate(const char *cause);

/* The case went on working, so it did not mean its ocl_skip_on_return. */
void execution_note_progress(void);
/* Whether the case is a skip if it returns now. */
bool execution_is_skipping(void);

#endif
