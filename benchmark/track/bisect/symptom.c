#include "symptom.h"

#include "grouping.h"
#include "result_checks.h"
#include "text.h"

#include <stdlib.h>

static char *assertion_of(const struct check *check)
{
    const size_t length = check->message ? source_line_length(check->message) : 0;
    return length ? text_first_line(check->message, length) : NULL;
}

struct symptom symptom_of(const struct breakage *breakage)
{
    const struct check *now = &breakage->now;
    return (struct symptom){text_copy(now->name), status_seen(now->status, now->observed),
                            assertion_of(now), breakage->vanished};
}

static enum mark mark_check(const struct symptom *symptom, const struct check *check)
{
    const enum status seen = status_seen(check->status, check->observed);
    if (seen == STATUS_PASS)
        return MARK_GOOD;
    char *assertion = assertion_of(check);
    const bool is_sought = seen == symptom->kind && text_equal(assertion, symptom->assertion);
    free(assertion);
    return is_sought ? MARK_BAD : MARK_SKIP;
}

enum mark symptom_mark(const struct symptom *symptom, const struct result *result)
{
    const struct check whole = result_as_check(result);
    if (!symptom->check)
        return mark_check(symptom, &whole);
    const struct check *check = checks_find(&result->checks, symptom->check);
    if (check)
        return mark_check(symptom, check);

    /* What happens outside the named checks need not be listed if it passes. */
    const struct check *outside = checks_find(&result->checks, "");
    if (!*symptom->check)
        return result->checks.count ? MARK_GOOD : mark_check(symptom, &whole);
    const bool was_cut_short = status_is_faulty(outside ? outside->status : STATUS_PASS) ||
                               (!result->checks.count && status_is_faulty(result->status));
    return symptom->vanished && !was_cut_short ? MARK_BAD : MARK_SKIP;
}
