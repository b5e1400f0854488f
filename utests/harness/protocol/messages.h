/* What the supervisor and a worker tell each other. docs/architecture.md gives the order. A message
 * that is sent only borrows its strings and lists; one that is received owns them. */
#ifndef CLAFOUTIS_PROTOCOL_MESSAGES_H
#define CLAFOUTIS_PROTOCOL_MESSAGES_H

#include "about.h"
#include "facts.h"
#include "result.h"

/* Starts a worker's command line, followed by its socket's number and its kind of runner. */
#define WORKER_FLAG "--internal-worker"
#define WORKER_OF_UTESTS "utests"
#define WORKER_OF_BENCHMARKS "benchmarks"

/* A worker prints this as it enters a check, which places that reply in its output. */
#define OUTPUT_MARK "\x1e\x01\x1f"

enum request_kind { REQUEST_SET_UP, REQUEST_INVENTORY, REQUEST_OPEN, REQUEST_RUN, REQUEST_BATCH };

/* The first request to every worker. */
struct set_up {
    struct words libraries;   /* those that --driver names, in order */
    struct device device;     /* none for a worker that only takes the inventory */
    struct named_texts files; /* as in the inventory */
    char *kernel_cache;
    char *via;           /* the name of the run's form */
    char *board, *trace; /* the paths that the recorder writes to, or NULL */
    char *dumped_check;  /* with a trace: the check whose failure ends it */
    char *snapshot;      /* the path of the file that snapshot.h describes, or NULL */
    bool in_process;
    bool wants_code_hash;
};

struct assignment {
    size_t case_index, variant_index;
    char *name, *params;
    uint64_t seed;
    bool named_exactly;
    struct words finished_checks; /* to pass over */
};

struct batch {
    size_t iterations; /* 0 ends the measurement */
    bool poison_first;
};

struct request {
    enum request_kind kind;
    struct set_up set_up;
    struct assignment assignment;
    struct batch batch;
};

enum reply_kind {
    REPLY_OUTCOME, /* ends a request; the supervisor makes one up for a worker that has died */
    REPLY_SAMPLE,  /* the worker waits for the next batch */
    REPLY_OPENED,  /* it has a context */
    REPLY_CHECK_ENTERED, /* what runs from now on belongs to this check */
    REPLY_CHECK_ENDED,
    REPLY_LONG_ITERATION,
    REPLY_HANG, /* the case has seen the driver hang, and waits to be killed */
    REPLY_WRONG_DRIVER,
    REPLY_PARTS /* a generator has made its work */
};

struct inventory {
    struct words platforms;
    struct devices devices;
    struct driver_identity driver;
    struct named_texts files; /* the stamp of each of the driver's files */
    struct words load_errors; /* why any of the set-up's libraries is no driver */
};

struct reply {
    enum reply_kind kind;
    struct check check; /* an outcome is one without a name */
    bool lost;          /* with an outcome: the worker cannot go on */
    struct sample sample;
    double expected_seconds; /* of a long iteration */
    char *parts, *traits;    /* as in registry/parts.h and api/fuzz.h */
    struct facts facts;
    struct inventory inventory;
};

extern const struct shape request_shape, reply_shape, set_up_shape;

void request_free(struct request *request);
void reply_free(struct reply *reply);

#endif
