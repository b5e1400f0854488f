#include "symptom.h"

#include "grouping.h"
#include "result_checks.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* The first line of a crash or a hang ends with the call. The function that it also names may
 * change from commit to commit, so that is left out. */
static char *call_in_progress(const char *message)
{
    const char *call = strstr(message, ", during cl");
    const char *end = message + strcspn(message, "\n");
    return call && call < end ? text_first_line(call, end - call) : NULL;
}

static char *place_of(const struct check *check)
{
    if (!check->message)
        return NULL;
    const size_t length = source_line_length(check->message);
    return length ? text_first_line(check->message, length) : call_in_progress(check->message);
}

struct symptom symptom_of(const struct breakage *breakage)
{
    const struct check *now = &breakage->now;
    return (struct symptom){text_copy(now->name), status_seen(now->status, now->observed),
                            place_of(now), breakage->vanished};
}

static enum mark mark_check(const struct symptom *symptom, const struct check *check)
{
    const enum status seen = status_seen(check->status, check->observed);
    if (seen == STATUS_PASS)
        return MARK_GOOD;
    char *place = place_of(check);
    const bool is_sought = seen == symptom->kind && text_equal(place, symptom->place);
    free(place);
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
