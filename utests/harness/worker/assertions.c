/* The messages of failed comparisons. */
#include "assertions.h"

#include "evidence.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool ocl_has_asserted;

struct number {
    char text[48];
};

/* With the digits that tell it from its neighbours in the narrowest type that holds it. */
static struct number show(long double value)
{
    struct number number;
    const int digits = value == truncl(value) && fabsl(value) <= 0x1p64L ? 20
                       : value == (float)value                           ? 9
                                                                         : 17;
    snprintf(number.text, sizeof number.text, "%.*Lg", digits, value);
    return number;
}

void ocl_fail_unequal(const char *what, long double actual, long double expected)
{
    ocl_fail("%s: expected %s, actual %s", what, show(expected).text, show(actual).text);
}

void ocl_tally_wrong(struct ocl_tally *tally, const char *format, ...)
{
    if (tally->wrong++)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(tally->first, sizeof tally->first, format, arguments);
    va_end(arguments);
}

void ocl_tally_element(struct ocl_tally *tally, const char *what, int dimensions, size_t x,
                       size_t y, size_t z, long double actual, long double expected)
{
    if (tally->wrong) {
        tally->wrong++;
        return;
    }
    char place[80];
    if (dimensions == 1)
        snprintf(place, sizeof place, "index %zu", x);
    else if (dimensions == 2)
        snprintf(place, sizeof place, "(%zu, %zu)", x, y);
    else
        snprintf(place, sizeof place, "(%zu, %zu, %zu)", x, y, z);
    ocl_tally_wrong(tally, "%.200s at %s: expected %s, actual %s", what, place, show(expected).text,
                    show(actual).text);
}

const char *tally_problem(const struct ocl_tally *tally, size_t total)
{
    OCL_ASSERTING();
    evidence_take_from(tally);
    return tally->wrong ? ocl_format("%s; %zu of %zu wrong", tally->first, tally->wrong, total)
                        : NULL;
}

void ocl_assert_tally(const struct ocl_tally *tally, size_t total)
{
    const char *problem = tally_problem(tally, total);
    if (problem)
        ocl_fail("%s", problem);
}

void ocl_assert_bytes(const char *what, const void *actual, const void *expected, size_t bytes)
{
    OCL_ASSERTING();
    if (!bytes || memcmp(actual, expected, bytes) == 0)
        return;
    const unsigned char *got = actual, *wanted = expected;
    size_t first = 0, wrong = 0;
    while (got[first] == wanted[first] && first + 1 < bytes)
        first++;
    ocl_give_range(NULL, got + first, 1, wanted[first], wanted[first]);
    for (size_t i = first; i < bytes; i++)
        wrong += got[i] != wanted[i];
    ocl_fail("%s at byte %zu: expected 0x%02x, actual 0x%02x; %zu of %zu wrong", what, first,
             wanted[first], got[first], wrong, bytes);
}
