#include "commands.h"

#include "figures.h"
#include "hash.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

struct part {
    const char *path;
    struct run run;
};

static json_int_t shard_number(const struct part *part, const char *key)
{
    return json_integer_value(json_object_get(run_member(&part->run, "shard"), key));
}

static char *show(json_t *value)
{
    return value ? json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT) : text_copy("absent");
}

static void require_equal(const struct part *a, json_t *x, const struct part *b, json_t *y,
                          const char *what)
{
    if ((x || y) && !json_equal(x, y))
        die("%s does not belong with %s: its %s is %s, not %s", b->path, a->path, what, show(y),
            show(x));
}

/* Not by fingerprint, which differs between copies of one build. A shard that had no case to run
 * may never have seen a driver. */
static void require_same_driver(const struct part *a, const struct part *b)
{
    static const char *const members[] = {"driver.build", "driver.settings",
                                          "baseline.driver.build", "threshold"};
    static const char *const device_members[] = {"hardware", "platform", "driver_version"};
    if (!a->run.count || !b->run.count)
        return;
    for (size_t i = 0; i < COUNT(members); i++)
        require_equal(a, run_member(&a->run, members[i]), b, run_member(&b->run, members[i]),
                      members[i]);
    json_t *x = run_member(&a->run, "devices"), *y = run_member(&b->run, "devices");
    for (size_t device = 0; device < json_array_size(x) || device < json_array_size(y); device++)
        for (size_t i = 0; i < COUNT(device_members); i++)
            require_equal(a, json_object_get(json_array_get(x, device), device_members[i]), b,
                          json_object_get(json_array_get(y, device), device_members[i]),
                          device_members[i]);
}

static void require_match(const struct part *a, const struct part *b)
{
    static const char *const members[] = {"runner", "version", "shard.count", "shard.selection"};
    for (size_t i = 0; i < COUNT(members); i++)
        require_equal(a, run_member(&a->run, members[i]), b, run_member(&b->run, members[i]),
                      members[i]);
    require_same_driver(a, b);
    if (text_equal(run_text(&b->run, "runner"), "benchmark_run") &&
        !text_equal(run_text(&a->run, "host.name"), run_text(&b->run, "host.name")))
        warning("%s and %s were measured on different hosts, but will be filed under one", a->path,
                b->path);
    if (json_is_false(run_member(&b->run, "complete")))
        die("%s: that run ended early, so some of its results are missing", b->path);
}

static int by_shard(const void *a, const void *b)
{
    const json_int_t x = shard_number(a, "index"), y = shard_number(b, "index");
    return (x > y) - (x < y);
}

/* Sorts the parts too. */
static void require_every_shard_once(struct part *parts, size_t count)
{
    qsort(parts, count, sizeof *parts, by_shard);
    const json_int_t shards = shard_number(parts, "count");
    for (size_t i = 0; i < count; i++) {
        const json_int_t index = shard_number(&parts[i], "index");
        if (index < 1 || index > shards)
            die("%s: there is no shard %lld/%lld", parts[i].path, index, shards);
        if (i && index == shard_number(&parts[i - 1], "index"))
            die("shard %lld/%lld is repeated: %s and %s", index, shards, parts[i - 1].path,
                parts[i].path);
    }
    size_t present = 0;
    while (present < count && shard_number(&parts[present], "index") == (json_int_t)present + 1)
        present++;
    if ((json_int_t)count < shards)
        die("shard %zu/%lld is missing (%zu of %lld were given)", present + 1, shards, count,
            shards);
}

/* Files that are not shards can still be joined, unless they overlap. */
static void require_distinct_names(const struct part *parts, size_t count)
{
    json_t *owners = json_object();
    for (size_t i = 0; i < count; i++) {
        json_t *index = run_index(&parts[i].run), *place;
        const char *key;
        json_object_foreach(index, key, place) {
            json_t *owner = json_object_get(owners, key);
            if (owner)
                die("%s is repeated: %s and %s",
                    parts[i].run.results[json_integer_value(place)].name,
                    parts[json_integer_value(owner)].path, parts[i].path);
            json_object_set_new(owners, key, json_integer((json_int_t)i));
        }
        json_decref(index);
    }
    json_decref(owners);
}

static struct run join(const struct part *parts, size_t count, const struct part *model)
{
    struct run all = {.about = json_copy(model->run.about)};
    uint64_t id = HASH_START;
    double duration = 0;
    for (const struct part *part = parts; part < parts + count; part++) {
        id = hash_text(id, run_text(&part->run, "id"));
        duration += run_number(&part->run, "duration");
        for (size_t i = 0; i < part->run.count; i++)
            run_add(&all, result_copy(&part->run.results[i]));
    }
    json_object_del(all.about, "shard");
    json_object_del(all.about, "command");
    if (isfinite(duration))
        json_object_set_new(all.about, "duration", json_real(duration));
    char *digits = hash_digits(id);
    if (json_object_get(all.about, "id"))
        json_object_set_new(all.about, "id", json_string(digits));
    free(digits);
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
        refuse_to_overwrite(files.list[i], output);
        parts[i] = (struct part){files.list[i], run_read(files.list[i])};
    }
    struct part model = parts[0];
    for (size_t i = 0; i < files.count && !model.run.count; i++)
        model = parts[i];
    for (size_t i = 0; i < files.count; i++)
        require_match(&model, &parts[i]);
    if (run_member(&model.run, "shard"))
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
        "that is missing, repeated or incomplete, or that ran another selection, driver\n"
        "or device. Files that are not shards are joined if no name is in two of them.",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = merge,
};
