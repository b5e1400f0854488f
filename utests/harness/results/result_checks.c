#include "result_checks.h"

#include "text.h"

#include <stdlib.h>

void checks_add(struct checks *checks, const struct check *check)
{
    struct check copy;
    codec_copy(&check_shape, &copy, check);
    APPEND(checks->items, checks->count, copy);
}

struct check *checks_find(const struct checks *checks, const char *name)
{
    for (size_t i = 0; i < checks->count; i++)
        if (text_equal(checks->items[i].name, name))
            return &checks->items[i];
    return NULL;
}

struct check *checks_entry(struct checks *checks, const char *name)
{
    struct check *found = checks_find(checks, name);
    if (found)
        return found;
    APPEND(checks->items, checks->count, (struct check){.name = text_copy(name)});
    return &checks->items[checks->count - 1];
}

void checks_free(struct checks *checks)
{
    codec_free(&checks_shape, checks);
}

void check_mark_flake(struct check *check, const char *why)
{
    text_replace(&check->observed, text_copy(status_name(check->status)));
    check->status = STATUS_FLAKE;
    text_append(&check->message, "\n%s", why);
}

static int severity(const struct check *check)
{
    static const int by_status[STATUS_COUNT] = {
        [STATUS_PASS] = 1,          [STATUS_SKIP] = 2,
        [STATUS_EXPECTED_FAIL] = 3, [STATUS_UNEXPECTED_PASS] = 4,
        [STATUS_FLAKE] = 5,         [STATUS_FAIL] = 6,
        [STATUS_CRASH] = 7,         [STATUS_TIMEOUT] = 8};
    return check->status == STATUS_SKIP && *check->name ? 0 : by_status[check->status];
}

const struct check *checks_worst(const struct checks *checks)
{
    const struct check *worst = NULL;
    for (size_t i = 0; i < checks->count; i++)
        if (!worst || severity(&checks->items[i]) > severity(worst))
            worst = &checks->items[i];
    return worst;
}

void result_sum_up_checks(struct result *result)
{
    static const struct check pass = {.name = "", .status = STATUS_PASS};
    const struct check *worst = checks_worst(&result->checks);
    worst = worst ? worst : &pass;
    const bool names_check = *worst->name && worst->message && worst->status != STATUS_SKIP;
    result->status = worst->status;
    result->host_skip = worst->host_skip;
    text_replace(&result->fault, text_copy(worst->fault));
    text_replace(&result->observed, text_copy(worst->observed));
    text_replace(&result->message, names_check
                                       ? text_format("check %s: %s", worst->name, worst->message)
                                       : text_copy(worst->message));
}
