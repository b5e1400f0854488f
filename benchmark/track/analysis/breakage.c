#include "breakage.h"

#include "lookup.h"
#include "text.h"

struct check result_as_check(const struct result *result)
{
    return (struct check){.status = result->status,
                          .message = result->message,
                          .observed = result->observed,
                          .host_skip = result->host_skip};
}

static enum status seen(const struct check *check)
{
    return status_seen(check->status, check->observed);
}

static bool is_worse(const struct check *before, const struct check *after)
{
    if (seen(after) == STATUS_PASS)
        return false;
    if (seen(before) == STATUS_PASS)
        return !after->host_skip;
    if (after->status == STATUS_SKIP || after->status == STATUS_EXPECTED_FAIL)
        return false;
    if (before->status == STATUS_FLAKE)
        return status_is_failure(after->status);
    /* A crash or a hang where there was only a wrong result. */
    return before->status == STATUS_SKIP ||
           (seen(before) == STATUS_FAIL && seen(after) != STATUS_FAIL);
}

static bool note_if_worse(const struct check *before, const struct check *after,
                          struct breakage *found)
{
    const bool worse = is_worse(before, after);
    if (worse)
        *found = (struct breakage){.was = before->status, .now = *after};
    return worse;
}

static struct lookup index_checks(const struct checks *checks)
{
    struct lookup index = {0};
    for (size_t i = 0; i < checks->count; i++)
        lookup_add(&index, checks->items[i].name, i);
    return index;
}

static bool find_worse_check(const struct checks *before, const struct checks *after,
                             bool flakes_are_listed, struct breakage *found)
{
    struct lookup index = index_checks(before);
    bool worse = false;
    for (size_t i = 0; i < after->count && !worse; i++) {
        const struct check *check = &after->items[i];
        if (check->status == STATUS_FLAKE && flakes_are_listed)
            continue;
        const size_t place = lookup_find(&index, check->name);
        /* What happens outside the named checks need not be listed if it passes. */
        const struct check unlisted = {.status = *check->name ? STATUS_SKIP : STATUS_PASS};
        worse =
            note_if_worse(place == LOOKUP_ABSENT ? &unlisted : &before->items[place], check, found);
    }
    lookup_free(&index);
    return worse;
}

/* A case that goes through what the driver offers makes no check for what it no longer offers. */
static bool find_vanished_check(const struct checks *before, const struct checks *after,
                                struct breakage *found)
{
    struct lookup index = index_checks(after);
    bool vanished = false;
    for (size_t i = 0; i < before->count && !vanished; i++) {
        const struct check *check = &before->items[i];
        vanished = *check->name && seen(check) == STATUS_PASS &&
                   lookup_find(&index, check->name) == LOOKUP_ABSENT;
        if (vanished)
            *found = (struct breakage){
                check->status, {.name = check->name, .status = STATUS_SKIP}, .vanished = true};
    }
    lookup_free(&index);
    return vanished;
}

static bool lacked_host_resources(const struct result *result)
{
    for (size_t i = 0; i < result->checks.count; i++)
        if (result->checks.items[i].host_skip)
            return true;
    return result->host_skip;
}

bool breakage_find(const struct result *before, const struct result *after,
                   struct common_ground ground, struct breakage *found)
{
    const bool by_check = before->checks.count && after->checks.count;
    const struct check old_whole = result_as_check(before), new_whole = result_as_check(after);
    if (by_check &&
        find_worse_check(&before->checks, &after->checks, !result_fails_run(after), found))
        return true;
    if (after->status == STATUS_FLAKE && after->tolerated)
        return false;
    /* Of several faulty checks, the one that gives a result its status depends on expectations. */
    if (!(by_check && status_is_faulty(before->status)) &&
        note_if_worse(&old_whole, &new_whole, found))
        return true;
    if (ground.same_cases && !lacked_host_resources(after) &&
        find_vanished_check(&before->checks, &after->checks, found))
        return true;

    /* Without both runs' checks, only the expectations can tell a new fault from an old one. */
    const bool is_unlisted = !by_check && ground.faults_known &&
                             before->status == STATUS_EXPECTED_FAIL &&
                             status_is_failure(after->status);
    if (is_unlisted)
        *found = (struct breakage){.was = before->status, .now = new_whole};
    return is_unlisted;
}

char *breakage_describe(const struct breakage *breakage)
{
    const struct check *now = &breakage->now;
    char *text = now->name && *now->name ? text_format("check %s: ", now->name) : NULL;
    text_append(&text, "was %s, now %s", status_name(breakage->was),
                breakage->vanished ? "not made" : status_name(now->status));
    if (now->message)
        text_append(&text, ": %s", now->message);
    return text;
}
