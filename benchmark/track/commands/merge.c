#include "commands.h"

#include "figures.h"
#include "hash.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct part {
    const char *path;
    struct run run;
};

static void require_equal(const struct part *a, const void *x, const struct part *b, const void *y,
                          const struct shape *shape, const char *what)
{
    if (!codec_equal(shape, x, y))
        die("%s does not belong with %s: its %s is %s, not %s", b->path, a->path, what,
            codec_show(shape, y), codec_show(shape, x));
}

#define REQUIRE_SAME(a, b, member, shape)                                                          \
    require_equal(a, &(a)->run.about->member, b, &(b)->run.about->member, &(shape), #member)

/* Not by fingerprint, which differs between copies of one build. */
static void require_same_driver(const struct part *a, const struct part *b)
{
    /* Builds of one source in two folders differ in their debug information alone. */
    if (*a->run.about->driver.code && *b->run.about->driver.code)
        REQUIRE_SAME(a, b, driver.code, label_shape);
    else
        REQUIRE_SAME(a, b, driver.build, label_shape);
    REQUIRE_SAME(a, b, driver.settings, words_shape);
    REQUIRE_SAME(a, b, baseline.driver.build, label_shape);
    REQUIRE_SAME(a, b, threshold, number_shape);
    for (size_t i = 0; i < run_device_count(&a->run) || i < run_device_count(&b->run); i++) {
        const struct device *x = run_device(&a->run, i), *y = run_device(&b->run, i);
        require_equal(a, &x->hardware, b, &y->hardware, &label_shape, "hardware");
        require_equal(a, &x->platform, b, &y->platform, &label_shape, "platform");
        require_equal(a, &x->driver_version, b, &y->driver_version, &label_shape, "driver_version");
    }
}

static bool was_strict(const struct part *part)
{
    const struct named_texts *environment = &part->run.about->driver.environment;
    return !text_equal(named_texts_find(environment, "OCL_STRICT_CONFORMANCE"), "0");
}

/* Without their folders, which differ between the checkouts of CI jobs. To be freed. */
static char *expectation_names(const struct part *part)
{
    const struct words *paths = &part->run.about->expectations;
    char *names = text_copy(paths->count ? "" : "none");
    for (size_t i = 0; i < paths->count; i++)
        text_append(&names, "%s%s", i ? " " : "", basename(paths->items[i]));
    return names;
}

/* What decides whether a result passes. */
static void require_same_rules(const struct part *a, const struct part *b)
{
    REQUIRE_SAME(a, b, seed, signed_shape);
    REQUIRE_SAME(a, b, via, label_shape);
    if (was_strict(a) != was_strict(b))
        die("%s does not belong with %s: only one of them ran with OCL_STRICT_CONFORMANCE=0",
            b->path, a->path);
    if (*a->run.about->expectations_hash && *b->run.about->expectations_hash) {
        REQUIRE_SAME(a, b, expectations_hash, label_shape);
        return;
    }
    char *x = expectation_names(a), *y = expectation_names(b);
    require_equal(a, &x, b, &y, &label_shape, "list of expectations");
    free(x);
    free(y);
}

static void require_match(const struct part *a, const struct part *b)
{
    REQUIRE_SAME(a, b, runner, label_shape);
    REQUIRE_SAME(a, b, version, label_shape);
    REQUIRE_SAME(a, b, shard.count, size_shape);
    REQUIRE_SAME(a, b, shard.selection, label_shape);
    /* A shard that had no case to run may never have seen a driver. */
    if (a->run.count && b->run.count) {
        require_same_driver(a, b);
        require_same_rules(a, b);
    }
    if (text_equal(b->run.about->runner, "benchmark_run") &&
        !text_equal(a->run.about->host.name, b->run.about->host.name))
        warning("%s and %s were measured on different hosts, but will be filed under one", a->path,
                b->path);
    const char *notice = run_early_end(&b->run);
    if (notice)
        die("%s: %s", b->path, notice);
}

static size_t shard_index(const struct part *part)
{
    return part->run.about->shard.index;
}

static int by_shard(const void *a, const void *b)
{
    return (shard_index(a) > shard_index(b)) - (shard_index(a) < shard_index(b));
}

/* Sorts the parts too. */
static void require_every_shard_once(struct part *parts, size_t count)
{
    qsort(parts, count, sizeof *parts, by_shard);
    const size_t shards = parts->run.about->shard.count;
    for (size_t i = 0; i < count; i++) {
        const size_t index = shard_index(&parts[i]);
        if (index < 1 || index > shards)
            die("%s: there is no shard %zu/%zu", parts[i].path, index, shards);
        if (i && index == shard_index(&parts[i - 1]))
            die("shard %zu/%zu is repeated: %s and %s", index, shards, parts[i - 1].path,
                parts[i].path);
    }
    size_t present = 0;
    while (present < count && shard_index(&parts[present]) == present + 1)
        present++;
    if (count < shards)
        die("shard %zu/%zu is missing (%zu of %zu were given)", present + 1, shards, count, shards);
}

/* Files that are not shards can still be joined, unless they overlap. */
static void require_distinct_names(const struct part *parts, size_t count)
{
    struct lookup owners = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < parts[i].run.count; j++) {
            const struct result *result = &parts[i].run.results[j];
            char *key = result_key(result->name, result->device);
            const size_t owner = lookup_add(&owners, key, i);
            free(key);
            if (owner != i)
                die("%s is repeated: %s and %s", result->name, parts[owner].path, parts[i].path);
        }
    lookup_free(&owners);
}

static struct run join(const struct part *parts, size_t count, const struct part *model)
{
    struct run all = {.about = about_copy(model->run.about)};
    uint64_t id = HASH_START;
    double duration = 0;
    for (const struct part *part = parts; part < parts + count; part++) {
        id = hash_text(id, part->run.about->id);
        duration += part->run.about->duration;
        for (size_t i = 0; i < part->run.count; i++)
            run_add(&all, result_copy(&part->run.results[i]));
    }
    codec_free(&shard_shape, &all.about->shard);
    codec_blank(&shard_shape, &all.about->shard);
    text_replace(&all.about->command, text_copy(""));
    if (isfinite(duration))
        all.about->duration = duration;
    if (*all.about->id)
        text_replace(&all.about->id, hash_digits(id));
    return all;
}

static int merge(int argc, char **argv)
{
    const char *output = NULL;
    const struct flag flags[] = {
        {"output", "FILE", "The joined results; - is standard output", .letter = 'o',
         .value = &output, .required = true},
        {0},
    };
    const struct words files = parse_arguments(&merge_command, flags, argc, argv);
    struct part *parts = allocate(files.count, sizeof *parts);
    for (size_t i = 0; i < files.count; i++) {
        refuse_to_overwrite(files.items[i], output);
        parts[i] = (struct part){files.items[i], run_read(files.items[i])};
    }
    struct part model = parts[0];
    for (size_t i = 0; i < files.count && !model.run.count; i++)
        model = parts[i];
    for (size_t i = 0; i < files.count; i++)
        require_match(&model, &parts[i]);
    if (!codec_is_blank(&shard_shape, &model.run.about->shard))
        require_every_shard_once(parts, files.count);
    else
        require_distinct_names(parts, files.count);

    struct run all = join(parts, files.count, parts->run.count ? parts : &model);
    run_write(&all, output);
    run_free(&all);
    for (size_t i = 0; i < files.count; i++)
        run_free(&parts[i].run);
    free(parts);
    return EXIT_ALL_WELL;
}

const struct command merge_command = {
    .name = "merge",
    .summary = "Join the results of a run's shards",
    .usage = "-o ALL.json RUN.json...",
    .description =
        "Joins the files from '--shard 1/N' to '--shard N/N' into one. Refuses a shard\n"
        "that is missing, repeated or incomplete, or that ran another selection, driver,\n"
        "device, seed, expectations or conformance setting. Files that are not shards are\n"
        "joined if no name is in two of them.",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = merge,
};
