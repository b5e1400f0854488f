/* What a run was run on, as docs/file-formats.md describes it. What a file does not say is "", 0 or
 * NaN, so no string is NULL; change one with text_replace. Each `unknown` holds the members that a
 * later release or another tool added, so that they are written back. */
#ifndef CLAFOUTIS_RESULTS_ABOUT_H
#define CLAFOUTIS_RESULTS_ABOUT_H

#include "answer.h"
#include "codec.h"
#include "words.h"

#include <stdint.h>

/* Seconds for two fixed jobs that use no driver. */
struct host_reference {
    double compute, memory;
    char *unknown;
};

struct host {
    char *name, *cpu, *os;
    uint64_t cores, memory;
    double load_before, load_after;
    struct host_reference reference;
    char *unknown;
};

struct driver_identity {
    char *path;        /* as given to --driver */
    char *fingerprint; /* of its files as they lie on this machine */
    char *build;       /* the same without file times, so that it survives a copy */
    char *code;        /* for a shard: the same without debug information and build IDs */
    struct words libraries;
    struct words settings; /* from --env */
    struct named_texts environment;
    char *unknown;
};

struct device {
    char *name, *type, *vendor, *version, *driver_version, *platform, *platform_version;
    uint64_t compute_units, memory;
    char *index;         /* "P:D" */
    char *hardware;      /* a name that lasts across driver releases */
    char *library;       /* the file that was loaded for its platform */
    struct words offers; /* its versions, OpenCL C features and extensions */
    char *unknown;
};

struct devices {
    struct device *items;
    size_t count;
};

struct shard {
    size_t index, count; /* both 0 if the run is no shard */
    char *selection;
    char *unknown;
};

/* The other side of a comparison. Only a stored run has its own host and time. */
struct baseline {
    struct driver_identity driver;
    struct devices devices;
    struct host host;
    char *started;
    char *unknown;
};

struct about {
    char *runner, *version, *id, *started, *command;
    double duration;
    int64_t seed; /* -1 if the file does not say */
    char *via;    /* the form that --via named */
    enum answer complete;
    char *ended_early; /* why, in words, if it is not complete */
    struct shard shard;
    struct host host;
    struct driver_identity driver;
    struct devices devices;
    struct words expectations;
    char *expectations_hash; /* of the known faults, skips and flakes that applied */
    struct baseline baseline;
    double threshold;
    enum answer paired;
    char *unknown;
};

extern const struct shape about_shape, host_shape, driver_identity_shape, device_shape,
    devices_shape, shard_shape, baseline_shape;

struct about *about_new(void);
struct about *about_copy(const struct about *about);
/* `about` may be NULL. */
void about_free(struct about *about);
bool about_has_baseline(const struct about *about);

/* Adds a copy. */
void devices_add(struct devices *devices, const struct device *device);
/* A device of which nothing is known, if `index` is past the end. */
const struct device *devices_at(const struct devices *devices, size_t index);

#endif
