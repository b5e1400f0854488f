#include "judging.h"

#include "descriptions.h"
#include "result_checks.h"
#include "text.h"

#include <stdlib.h>

struct checks checks_with_outer_part(const struct result *result)
{
    struct checks checks = {0};
    for (size_t i = 0; i < result->checks.count; i++)
        checks_add(&checks, &result->checks.items[i]);
    const struct check *worst = checks_worst(&result->checks);
    struct check *outer = checks_entry(&checks, "");
    if (result->status == STATUS_PASS || (worst && worst->status == result->status))
        return checks;
    /* The supervisor gave the result its status without a check. */
    outer->status = result->status;
    outer->host_skip = result->host_skip;
    text_replace(&outer->message, text_copy(result->message));
    text_replace(&outer->observed, text_copy(result->observed));
    return checks;
}

bool is_local_skip(const struct check *check)
{
    return check->host_skip || (check->status == STATUS_SKIP && check->message &&
                                text_starts_with(check->message, TOO_LARGE_FOR_CARD));
}

struct finding {
    const struct listing *listing;
    const char *path;
};

/* The first listing that gives the check one of the statuses. A NULL `check` is any, and asks what
 * ran, which a borrowed list cannot say. */
static struct finding find(const struct expectations *expectations, const char *variant,
                           const char *check, int statuses)
{
    for (size_t list = 0; list < expectations->count; list++) {
        if (!check && expectations->lists[list].borrowed)
            continue;
        const struct fails_file *file = &expectations->lists[list].file;
        size_t count;
        const struct listing *listings = fails_file_find(file, variant, &count);
        for (size_t i = 0; i < count; i++)
            if (listings[i].statuses & statuses && (!check || listing_covers(&listings[i], check)))
                return (struct finding){&listings[i], file->path};
    }
    return (struct finding){0};
}

static const struct listing *flake_listing(const struct expectations *expectations,
                                           const char *variant, const char *check)
{
    return find(expectations, variant, check, STATUS_BIT(STATUS_FLAKE)).listing;
}

static bool may_flake(const struct expectations *expectations, const char *variant,
                      const char *check)
{
    return flake_listing(expectations, variant, check) ||
           patterns_match(&expectations->flakes, variant, check);
}

bool expectations_foresee(const struct expectations *expectations, const struct result *result)
{
    struct checks checks = checks_with_outer_part(result);
    bool foreseen = true;
    for (const struct check *check = checks.items; check < checks.items + checks.count; check++)
        if (status_is_failure(check->status))
            foreseen &=
                find(expectations, result->name, check->name, STATUS_BIT(check->status)).listing ||
                may_flake(expectations, result->name, check->name);
    checks_free(&checks);
    return foreseen;
}

static void set_fault(struct check *check, const struct listing *listing)
{
    text_replace(&check->fault, text_copy(listing ? fault_description(listing->comment) : NULL));
}

static void judge_failure(const struct expectations *expectations, const char *variant,
                          struct check *check)
{
    const struct listing *known =
        find(expectations, variant, check->name, STATUS_BIT(check->status)).listing;
    const char *listed_otherwise = find(expectations, variant, check->name, FAILURE_BITS).path;
    if (known || may_flake(expectations, variant, check->name)) {
        text_replace(&check->observed, text_copy(status_name(check->status)));
        check->status = known ? STATUS_EXPECTED_FAIL : STATUS_FLAKE;
        set_fault(check, known ? known : flake_listing(expectations, variant, check->name));
    } else if (listed_otherwise) {
        text_append(&check->message, "\n%s lists it with another status than this %s",
                    listed_otherwise, status_name(check->status));
    }
}

/* The file in which the check is one that ran, unless it is listed as a skip; or NULL. */
static const char *lost_according_to(const struct expectations *expectations,
                                     const struct result *result, const struct check *check)
{
    if (is_local_skip(check) ||
        find(expectations, result->name, check->name, STATUS_BIT(STATUS_SKIP)).listing)
        return NULL;
    const char *path = find(expectations, result->name, NULL, ~STATUS_BIT(STATUS_SKIP)).path;
    if (path || expectations->other_sizes)
        return path;
    char *whole_case = whole_case_name(result->name);
    path = find(expectations, whole_case, NULL, STATUS_BIT(STATUS_PASS)).path;
    free(whole_case);
    return path;
}

/* A fault has gone if its line covers a check that passed, and none that did anything else. A
 * variant that ended early has not shown that of the checks that it did not reach. */
static struct check *fixed_check(const struct listing *listing, const struct checks *checks)
{
    struct check *passed = NULL;
    for (struct check *check = checks->items; check < checks->items + checks->count; check++) {
        const bool covered = listing_covers(listing, check->name);
        const bool passes = check->status == STATUS_PASS || check->status == STATUS_UNEXPECTED_PASS;
        const bool spoils = covered ? check->status != STATUS_SKIP || !*check->name : !*check->name;
        if (!passes && spoils)
            return NULL;
        if (!passed && covered && passes)
            passed = check;
    }
    return passed;
}

/* Whether a check still fails under any of the variant's lines for this fault. */
static bool fault_remains(const struct listing *listings, size_t count, const char *fault,
                          const struct checks *checks)
{
    for (const struct listing *listing = listings; listing < listings + count; listing++)
        for (size_t i = 0; text_equal(listing->comment, fault) && i < checks->count; i++)
            if (status_is_faulty(checks->items[i].status) &&
                listing_covers(listing, checks->items[i].name))
                return true;
    return false;
}

/* Returns whether that fails the run. */
static bool mark_fixed_faults(const struct expectations *expectations, const char *variant,
                              struct checks *checks)
{
    bool fails_run = false;
    for (const struct known_faults *list = expectations->lists;
         list < expectations->lists + expectations->count; list++) {
        size_t count;
        const struct listing *listings = fails_file_find(&list->file, variant, &count);
        for (size_t i = 0; i < count && !list->borrowed; i++) {
            struct check *check =
                listings[i].statuses & FAILURE_BITS ? fixed_check(&listings[i], checks) : NULL;
            if (!check || may_flake(expectations, variant, check->name))
                continue;
            if (!list->strict && fault_remains(listings, count, listings[i].comment, checks))
                continue;
            if (check->status == STATUS_PASS)
                text_append(&check->message, "%slisted as a fault in %s",
                            check->message ? "; " : "", list->file.path);
            check->status = STATUS_UNEXPECTED_PASS;
            set_fault(check, &listings[i]);
            fails_run |= list->strict;
        }
    }
    return fails_run;
}

/* Returns the message for the first skip that is a lost feature, to be freed, or NULL. */
static char *find_loss(const struct expectations *expectations, const struct result *result,
                       const struct checks *checks)
{
    for (const struct check *check = checks->items; check < checks->items + checks->count;
         check++) {
        const char *path =
            check->status == STATUS_SKIP ? lost_according_to(expectations, result, check) : NULL;
        const char *reason = check->message ? check->message : "";
        if (path)
            return text_format("%s%s%s%s; a lost feature: %s does not list this skip",
                               *check->name ? "check " : "", check->name, *check->name ? ": " : "",
                               reason, path);
    }
    return NULL;
}

static bool is_tolerated_flake(const struct expectations *expectations, const char *variant,
                               const struct check *check)
{
    const int observed = STATUS_BIT(status_from_name(check->observed));
    return may_flake(expectations, variant, check->name) ||
           find(expectations, variant, check->name, observed & FAILURE_BITS).listing;
}

/* A result keeps the part outside its checks only if there is something to say of it. */
static void replace_checks(struct result *result, struct checks *checks)
{
    checks_free(&result->checks);
    for (const struct check *check = checks->items; check < checks->items + checks->count; check++)
        if (*check->name || check->status != STATUS_PASS)
            checks_add(&result->checks, check);
    checks_free(checks);
}

void expectations_apply(const struct expectations *expectations, struct result *result)
{
    struct checks checks = checks_with_outer_part(result);
    bool is_red =
        result->status != STATUS_SKIP && mark_fixed_faults(expectations, result->name, &checks);
    for (struct check *check = checks.items; check < checks.items + checks.count; check++)
        if (status_is_failure(check->status))
            judge_failure(expectations, result->name, check);
        else if (check->status == STATUS_FLAKE)
            is_red |= !is_tolerated_flake(expectations, result->name, check);
    char *loss = find_loss(expectations, result, &checks);
    replace_checks(result, &checks);

    const struct check *worst = checks_worst(&result->checks);
    if (worst && worst->status != STATUS_PASS && worst->status != STATUS_SKIP)
        result_sum_up_checks(result);
    result->tolerated =
        !is_red && (result->status == STATUS_FLAKE || result->status == STATUS_UNEXPECTED_PASS);
    if (loss && !result_fails_run(result))
        text_replace(&result->message, text_copy(loss));
    result->regressed |= loss != NULL;
    free(loss);
}
