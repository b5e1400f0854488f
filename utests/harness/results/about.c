#include "about.h"

#include <stdlib.h>

static const struct member reference_members[] = {
    MEMBER(struct host_reference, compute, number_shape),
    MEMBER(struct host_reference, memory, number_shape),
    MEMBER(struct host_reference, unknown, unknown_shape),
};
static const struct shape reference_shape = {RECORD_OF(struct host_reference, reference_members)};

static const struct member host_members[] = {
    MEMBER(struct host, name, label_shape),        MEMBER(struct host, cpu, label_shape),
    MEMBER(struct host, cores, whole_shape),       MEMBER(struct host, memory, whole_shape),
    MEMBER(struct host, os, label_shape),          MEMBER(struct host, load_before, number_shape),
    MEMBER(struct host, load_after, number_shape), MEMBER(struct host, reference, reference_shape),
    MEMBER(struct host, unknown, unknown_shape),
};
const struct shape host_shape = {RECORD_OF(struct host, host_members)};

static const struct member driver_identity_members[] = {
    MEMBER(struct driver_identity, path, label_shape),
    MEMBER(struct driver_identity, fingerprint, label_shape),
    MEMBER(struct driver_identity, build, label_shape),
    MEMBER(struct driver_identity, code, label_shape),
    MEMBER(struct driver_identity, libraries, words_shape),
    MEMBER(struct driver_identity, settings, words_shape),
    MEMBER(struct driver_identity, environment, named_texts_shape),
    MEMBER(struct driver_identity, unknown, unknown_shape),
};
const struct shape driver_identity_shape = {
    RECORD_OF(struct driver_identity, driver_identity_members)};

static const struct member device_members[] = {
    MEMBER(struct device, name, label_shape),
    MEMBER(struct device, type, label_shape),
    MEMBER(struct device, vendor, label_shape),
    MEMBER(struct device, version, label_shape),
    MEMBER(struct device, driver_version, label_shape),
    MEMBER(struct device, platform, label_shape),
    MEMBER(struct device, platform_version, label_shape),
    MEMBER(struct device, compute_units, whole_shape),
    MEMBER(struct device, memory, whole_shape),
    MEMBER(struct device, index, label_shape),
    MEMBER(struct device, hardware, label_shape),
    MEMBER(struct device, library, label_shape),
    MEMBER(struct device, offers, words_shape),
    MEMBER(struct device, unknown, unknown_shape),
};
const struct shape device_shape = {RECORD_OF(struct device, device_members)};
const struct shape devices_shape = {LIST_OF(struct device, device_shape)};

static const struct member shard_members[] = {
    MEMBER(struct shard, index, size_shape),
    MEMBER(struct shard, count, size_shape),
    MEMBER(struct shard, selection, label_shape),
    MEMBER(struct shard, unknown, unknown_shape),
};
const struct shape shard_shape = {RECORD_OF(struct shard, shard_members)};

static const struct member baseline_members[] = {
    MEMBER(struct baseline, driver, driver_identity_shape),
    MEMBER(struct baseline, devices, devices_shape),
    MEMBER(struct baseline, host, host_shape),
    MEMBER(struct baseline, started, label_shape),
    MEMBER(struct baseline, unknown, unknown_shape),
};
const struct shape baseline_shape = {RECORD_OF(struct baseline, baseline_members)};

static const struct member about_members[] = {
    MEMBER(struct about, runner, label_shape),
    MEMBER(struct about, version, label_shape),
    MEMBER(struct about, id, label_shape),
    MEMBER(struct about, started, label_shape),
    MEMBER(struct about, command, label_shape),
    MEMBER(struct about, duration, number_shape),
    MEMBER(struct about, seed, signed_shape),
    MEMBER(struct about, via, label_shape),
    MEMBER(struct about, complete, answer_shape),
    MEMBER(struct about, ended_early, label_shape),
    MEMBER(struct about, shard, shard_shape),
    MEMBER(struct about, host, host_shape),
    MEMBER(struct about, driver, driver_identity_shape),
    MEMBER(struct about, devices, devices_shape),
    MEMBER(struct about, expectations, words_shape),
    MEMBER(struct about, expectations_hash, label_shape),
    MEMBER(struct about, baseline, baseline_shape),
    MEMBER(struct about, threshold, number_shape),
    MEMBER(struct about, paired, answer_shape),
    MEMBER(struct about, unknown, unknown_shape),
};
const struct shape about_shape = {RECORD_OF(struct about, about_members)};

struct about *about_new(void)
{
    struct about *about = allocate(1, sizeof *about);
    codec_blank(&about_shape, about);
    return about;
}

struct about *about_copy(const struct about *about)
{
    struct about *copy = allocate(1, sizeof *copy);
    codec_copy(&about_shape, copy, about);
    return copy;
}

void about_free(struct about *about)
{
    if (about)
        codec_free(&about_shape, about);
    free(about);
}

bool about_has_baseline(const struct about *about)
{
    return about->paired != ANSWER_UNKNOWN || !codec_is_blank(&baseline_shape, &about->baseline);
}

void devices_add(struct devices *devices, const struct device *device)
{
    struct device copy;
    codec_copy(&device_shape, &copy, device);
    APPEND(devices->items, devices->count, copy);
}

const struct device *devices_at(const struct devices *devices, size_t index)
{
    static struct device unknown;
    if (!unknown.name)
        codec_blank(&device_shape, &unknown);
    return index < devices->count ? &devices->items[index] : &unknown;
}
