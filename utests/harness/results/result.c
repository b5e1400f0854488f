#include "result.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const status_names[STATUS_COUNT] = {
    "pass", "fail", "crash", "timeout", "skip", "expected_fail", "unexpected_pass", "flake"};
static const char *const verdict_names[VERDICT_COUNT] = {NULL, "slower", "faster", "same",
                                                         "unsure"};

const struct shape status_shape = {ENUM_OF(status_names)};
static const struct shape verdict_shape = {ENUM_OF(verdict_names)};

static const struct member check_members[] = {
    MEMBER(struct check, name, text_shape),      MEMBER(struct check, status, status_shape),
    MEMBER(struct check, message, text_shape),   MEMBER(struct check, observed, text_shape),
    MEMBER(struct check, host_skip, flag_shape), MEMBER(struct check, fault, text_shape),
};
const struct shape check_shape = {RECORD_OF(struct check, check_members), .abbreviated = true};
const struct shape checks_shape = {LIST_OF(struct check, check_shape)};

static const struct member result_members[] = {
    MEMBER(struct result, name, text_shape),
    MEMBER_ALWAYS(struct result, status, status_shape),
    MEMBER(struct result, verdict, verdict_shape),
    MEMBER_ALWAYS(struct result, device, size_shape),
    MEMBER(struct result, tolerated, flag_shape),
    MEMBER(struct result, regressed, flag_shape),
    MEMBER(struct result, area, text_shape),
    MEMBER(struct result, host_skip, flag_shape),
    MEMBER(struct result, fault, text_shape),
    MEMBER(struct result, value, number_shape),
    MEMBER(struct result, unit, text_shape),
    MEMBER(struct result, seconds, number_shape),
    MEMBER(struct result, change, number_shape),
    MEMBER(struct result, change_low, number_shape),
    MEMBER(struct result, change_high, number_shape),
    MEMBER(struct result, baseline_value, number_shape),
    MEMBER(struct result, value_low, number_shape),
    MEMBER(struct result, value_high, number_shape),
    MEMBER(struct result, spread, number_shape),
    MEMBER(struct result, drift, number_shape),
    MEMBER(struct result, bandwidth, number_shape),
    MEMBER(struct result, ceiling_share, number_shape),
    MEMBER(struct result, ceiling, text_shape),
    MEMBER(struct result, clock, text_shape),
    MEMBER(struct result, counts, text_shape),
    MEMBER(struct result, phase, text_shape),
    MEMBER(struct result, family, text_shape),
    MEMBER(struct result, work, text_shape),
    MEMBER(struct result, message, text_shape),
    MEMBER(struct result, output, text_shape),
    MEMBER(struct result, command, text_shape),
    MEMBER(struct result, observed, text_shape),
    MEMBER(struct result, duration, number_shape),
    MEMBER(struct result, checks, checks_shape),
    MEMBER(struct result, params, parameters_shape),
    MEMBER(struct result, details, details_shape),
    MEMBER(struct result, samples, samples_shape),
    MEMBER(struct result, baseline_samples, samples_shape),
};
const struct shape result_shape = {RECORD_OF(struct result, result_members)};

const char *status_name(enum status status)
{
    return status_names[status];
}

enum status status_from_name(const char *name)
{
    enum status status = 0;
    while (status < STATUS_COUNT && !text_equal(status_names[status], name))
        status++;
    return status;
}

bool status_is_failure(enum status status)
{
    return status == STATUS_FAIL || status == STATUS_CRASH || status == STATUS_TIMEOUT;
}

bool status_is_faulty(enum status status)
{
    return status_is_failure(status) || status == STATUS_EXPECTED_FAIL || status == STATUS_FLAKE;
}

enum status status_seen(enum status status, const char *observed)
{
    if (status == STATUS_UNEXPECTED_PASS)
        return STATUS_PASS;
    if (status != STATUS_EXPECTED_FAIL && status != STATUS_FLAKE)
        return status;
    return status_is_failure(status_from_name(observed)) ? status_from_name(observed) : STATUS_FAIL;
}

const char *verdict_name(enum verdict verdict)
{
    return verdict_names[verdict];
}

struct result result_new(const char *name, enum status status)
{
    struct result result;
    codec_blank(&result_shape, &result);
    result.name = text_copy(name);
    result.status = status;
    return result;
}

struct result result_copy(const struct result *result)
{
    struct result copy;
    codec_copy(&result_shape, &copy, result);
    return copy;
}

void result_free(struct result *result)
{
    codec_free(&result_shape, result);
    *result = result_new(NULL, STATUS_SKIP);
}

bool result_has_figure(const struct result *result)
{
    return result->unit && result->value > 0;
}

bool result_fails_run(const struct result *result)
{
    const bool is_red = status_is_failure(result->status) || result->status == STATUS_FLAKE ||
                        result->status == STATUS_UNEXPECTED_PASS;
    return (is_red && !result->tolerated) || result->regressed || result->verdict == VERDICT_SLOWER;
}

/* Of the first word of `unit`. */
static double word_seconds(const char *unit)
{
    static const struct {
        double seconds;
        const char *names[5];
    } units[] = {
        {1, {"s", "sec", "secs", "second", "seconds"}},
        {1e-3, {"ms", "msec", "msecs", "millisecond", "milliseconds"}},
        {1e-6, {"us", "usec", "µs", "microsecond", "microseconds"}},
        {1e-9, {"ns", "nsec", "nsecs", "nanosecond", "nanoseconds"}},
    };
    const size_t length = strcspn(unit, "/ ");
    for (size_t i = 0; i < COUNT(units); i++)
        for (size_t j = 0; j < COUNT(units[i].names); j++)
            if (strlen(units[i].names[j]) == length &&
                strncasecmp(unit, units[i].names[j], length) == 0)
                return units[i].seconds;
    return 0;
}

double unit_seconds(const char *unit)
{
    /* "ms/frame" is a time; "MS/s", megasamples a second, is not. */
    const char *slash = strchr(unit, '/');
    return slash && word_seconds(slash + strspn(slash, "/ ")) > 0 ? 0 : word_seconds(unit);
}

double value_cost(double value, const char *unit)
{
    const double seconds = unit_seconds(unit);
    return seconds > 0 ? value * seconds : 1 / value;
}

json_t *result_to_json(const struct result *result)
{
    return codec_write(&result_shape, result);
}

const char *result_missing_names(const struct result *result)
{
    for (size_t i = 0; i < result->checks.count; i++)
        if (!result->checks.items[i].name)
            return "one of its checks has no \"name\"";
    return result->name && *result->name ? NULL : "it has no \"name\"";
}

static char *problem_of(json_t *object, struct result *result)
{
    char *problem = codec_read(&result_shape, result, object);
    if (result_missing_names(result))
        text_replace(&problem, text_copy(result_missing_names(result)));
    else if (status_from_name(json_string_value(json_object_get(object, "status"))) == STATUS_COUNT)
        text_replace(&problem, text_format("%s has no known \"status\"", result->name));
    else if (problem)
        text_replace(&problem, text_format("%s: %s", result->name, problem));
    return problem;
}

char *result_from_json(json_t *object, struct result *result)
{
    char *problem = problem_of(object, result);
    if (problem)
        result_free(result);
    return problem;
}
