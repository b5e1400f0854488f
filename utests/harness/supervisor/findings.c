#include "findings.h"

#include "console.h"
#include "dump.h"
#include "generated.h"
#include "grouping.h"
#include "result_checks.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { COMPARED_FRAMES = 8, LISTED_NAMES = 20 };
#define NO_GROUP SIZE_MAX

/* Seeds that failed in the same way, which before shrinking is all that is known of their cause. */
struct symptom {
    char *key;
    size_t taken; /* to be shrunk */
    size_t group; /* the first finding that came of them */
    struct bad_seed *waiting;
    size_t waiting_count;
};

/* A recorded finding, and the other seeds that it stands for. */
struct finding_group {
    size_t job;
    char *key, *traits, *frames;
    struct words merged, unshrunk;
};

static char *key_of(const struct variant *variant, size_t device, const struct result *failure)
{
    struct cause cause = result_cause(failure);
    char *key = text_format("%zu %zu %s %s", device, variant->case_index, cause.kind, cause.key);
    cause_free(&cause);
    return key;
}

/* The top of a crash's backtrace, or NULL. */
static char *frames_of(const struct result *failure)
{
    static const char indent[] = "\n  ";
    const char *first = failure->status == STATUS_CRASH ? strstr(failure->message, indent) : NULL;
    const char *end = first;
    for (int i = 0; end && i < COMPARED_FRAMES && text_starts_with(end, indent); i++)
        end = strchrnul(end + 1, '\n');
    return first ? text_format("%.*s", (int)(end - first), first) : NULL;
}

/* A failure that lacks a trait which an earlier one needed has another cause, or shows it better.
 * And a common trait or two say nothing of a failure that needs many more. */
static bool have_like_traits(const char *earlier, const char *later)
{
    struct words first = words_distinct(earlier), second = words_distinct(later);
    size_t shared = 0;
    for (size_t i = 0; i < first.count; i++)
        shared += words_contain(&second, first.items[i]);
    const bool are_alike = shared == first.count && second.count <= 2 * shared;
    words_free(&first);
    words_free(&second);
    return are_alike;
}

/* Crashes at one address have one cause, whatever led there. Only a shrunk failure has traits. */
static size_t find_group(const struct findings *findings, const struct finding_group *like)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding_group *group = &findings->groups[i];
        const bool has_like_traits =
            group->traits && like->traits && have_like_traits(group->traits, like->traits);
        if (text_equal(group->key, like->key) &&
            (has_like_traits || (like->frames && text_equal(group->frames, like->frames))))
            return i;
    }
    return NO_GROUP;
}

static struct finding_group group_of(const struct variant *variant, size_t device,
                                     const struct result *failure, const char *traits)
{
    return (struct finding_group){.key = key_of(variant, device, failure),
                                  .traits = text_copy(traits),
                                  .frames = frames_of(failure)};
}

static void group_free(struct finding_group *group)
{
    free(group->key);
    free(group->traits);
    free(group->frames);
    words_free(&group->merged);
    words_free(&group->unshrunk);
}

static void seed_free(struct bad_seed *seed)
{
    variant_free(&seed->variant);
    result_free(&seed->failure);
}

/* Frees the seed if it crashed where a finding did. */
static bool merge_by_frames(struct findings *findings, struct bad_seed *seed)
{
    struct finding_group like = group_of(&seed->variant, seed->device, &seed->failure, NULL);
    const size_t group = find_group(findings, &like);
    group_free(&like);
    if (group == NO_GROUP)
        return false;
    words_add(&findings->groups[group].merged, seed->variant.name);
    seed_free(seed);
    return true;
}

void findings_put_back(struct findings *findings, struct bad_seed *seed)
{
    struct symptom *symptom = &findings->symptoms[seed->symptom];
    APPEND(symptom->waiting, symptom->waiting_count, *seed);
}

void findings_add(struct findings *findings, const struct attempt *attempt)
{
    struct bad_seed seed = {variant_copy(attempt->job->variant), attempt->job->device,
                            .failure = result_copy(&attempt->result)};
    if (merge_by_frames(findings, &seed))
        return;
    char *key = key_of(&seed.variant, seed.device, &seed.failure);
    while (seed.symptom < findings->symptom_count &&
           !text_equal(findings->symptoms[seed.symptom].key, key))
        seed.symptom++;
    if (seed.symptom == findings->symptom_count)
        APPEND(findings->symptoms, findings->symptom_count,
               (struct symptom){text_copy(key), .group = NO_GROUP});
    free(key);
    findings_put_back(findings, &seed);
}

bool findings_take_waiting(struct findings *findings, bool only_new, struct bad_seed *seed)
{
    struct symptom *best;
    do {
        best = NULL;
        for (size_t i = 0; i < findings->symptom_count; i++) {
            struct symptom *symptom = &findings->symptoms[i];
            if (symptom->waiting_count && (!best || symptom->taken < best->taken))
                best = symptom;
        }
        if (!best || (only_new && best->taken))
            return false;
        *seed = best->waiting[--best->waiting_count];
    } while (merge_by_frames(findings, seed));
    best->taken++;
    return true;
}

/* Takes over the group and the result. Returns the group's index. */
static size_t record(struct findings *findings, struct finding_group group,
                     const struct variant *variant, size_t device, struct result result)
{
    struct session *session = findings->session;
    group.job = session->plan.count;
    APPEND(session->plan.jobs, session->plan.count,
           (struct job){generated_keep(variant), .device = device});
    text_replace(&result.name, text_copy(variant->name));
    session_record_one(session, &session->plan.jobs[group.job], result);
    dump_check(session->options);
    dump_job(session, &session->plan.jobs[group.job]);
    APPEND(findings->groups, findings->count, group);
    return findings->count - 1;
}

static struct result result_of(const struct shrinker *shrinker)
{
    struct result result = result_copy(&shrinker->failure);
    char *outcome = shrinker_outcome(shrinker);
    for (size_t i = 0; i < result.checks.count; i++) {
        struct check *check = &result.checks.items[i];
        if (status_is_failure(check->status) && shrinker->is_confirmed)
            text_append(&check->message, "\n%s", outcome);
        else if (status_is_failure(check->status))
            check_mark_flake(check, "it passed when it was run again in a fresh worker");
    }
    result_sum_up_checks(&result);
    free(outcome);
    return result;
}

/* What fails only at times has no traits, and a race changes the details after a message's colon.
 * So only its generator, and how its message begins, tell it from others. */
static struct finding_group erratic_group_of(const struct bad_seed *seed)
{
    struct finding_group group = group_of(&seed->variant, seed->device, &seed->failure, "");
    text_replace(&group.key, text_format("%.*s in %s", (int)strcspn(group.key, ":"), group.key,
                                         seed->variant.declared->name));
    return group;
}

void findings_settle(struct findings *findings, struct bad_seed *seed,
                     const struct shrinker *shrinker)
{
    struct result result = result_of(shrinker);
    struct finding_group like =
        shrinker->is_confirmed && !shrinker->is_unstable
            ? group_of(&shrinker->smallest, seed->device, &result, shrinker->traits)
            : erratic_group_of(seed);
    size_t group = find_group(findings, &like);
    if (group == NO_GROUP) {
        group = record(findings, like, &shrinker->smallest, seed->device, result);
    } else {
        words_add(&findings->groups[group].merged, shrinker->smallest.name);
        group_free(&like);
        result_free(&result);
    }
    /* A flake says nothing of the seeds that failed like it. */
    struct symptom *symptom = &findings->symptoms[seed->symptom];
    if (!shrinker->is_confirmed)
        symptom->taken--;
    else if (symptom->group == NO_GROUP)
        symptom->group = group;
    seed_free(seed);
}

static void close_symptom(struct findings *findings, struct symptom *symptom)
{
    for (size_t i = 0; i < symptom->waiting_count; i++) {
        struct bad_seed *seed = &symptom->waiting[i];
        if (merge_by_frames(findings, seed))
            continue;
        if (symptom->group == NO_GROUP) {
            struct result result = result_copy(&seed->failure);
            text_append(&result.message, "\nthe run ended before it was shrunk");
            symptom->group = record(findings, group_of(&seed->variant, seed->device, &result, NULL),
                                    &seed->variant, seed->device, result);
        } else {
            words_add(&findings->groups[symptom->group].unshrunk, seed->variant.name);
        }
        seed_free(seed);
    }
    free(symptom->waiting);
    free(symptom->key);
}

static void list_others(struct result *result, const struct words *names, const char *what)
{
    if (!names->count)
        return;
    const struct words first = {names->items, ocl_min(names->count, LISTED_NAMES)};
    char *list = words_join(&first, ", ");
    fprintf(console_stream(), "%s\n    %zu more %s, such as %s\n", result->name, names->count, what,
            names->items[0]);
    text_append(&result->message, "\n%zu more %s: %s%s", names->count, what, list,
                first.count < names->count ? ", ..." : "");
    free(list);
}

void findings_close(struct findings *findings)
{
    for (size_t i = 0; i < findings->symptom_count; i++)
        close_symptom(findings, &findings->symptoms[i]);
    for (size_t i = 0; i < findings->count; i++) {
        struct finding_group *group = &findings->groups[i];
        struct result *result = findings->session->plan.jobs[group->job].done.results;
        list_others(result, &group->merged, "of like cause");
        list_others(result, &group->unshrunk, "failed in the same way and were not shrunk");
        group_free(group);
    }
    free(findings->symptoms);
    free(findings->groups);
}
