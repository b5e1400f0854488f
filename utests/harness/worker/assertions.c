/* The messages of failed comparisons. */
#include "assertions.h"

#include "evidence.h"
#include "utests/api/memory.h"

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

#define POISON_NOTE " (the poison: probably never written)"

/* Poison has every bit set. Widening a NaN keeps those bits, and those of a float come first. */
static bool is_poison(const struct ocl_mismatch *mismatch)
{
    if (mismatch->integer_bytes)
        return mismatch->actual == -1 ||
               mismatch->actual == ldexpl(1, 8 * (int)mismatch->integer_bytes) - 1;
    const float narrow = (float)mismatch->actual;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits == UINT32_MAX;
}

struct comparison {
    char text[3 * sizeof(struct number) + 80];
};

static struct comparison show_mismatch(const struct ocl_mismatch *mismatch)
{
    struct number tolerance = {""};
    if (mismatch->tolerance != 0)
        snprintf(tolerance.text, sizeof tolerance.text, " within %g", mismatch->tolerance);
    struct comparison comparison;
    snprintf(comparison.text, sizeof comparison.text, "expected %s%s, actual %s%s",
             show(mismatch->expected).text, tolerance.text, show(mismatch->actual).text,
             is_poison(mismatch) ? POISON_NOTE : "");
    return comparison;
}

void ocl_fail_unequal(const char *what, const struct ocl_mismatch *mismatch)
{
    ocl_fail("%s: %s", what, show_mismatch(mismatch).text);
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
                       size_t y, size_t z, const struct ocl_mismatch *mismatch)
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
    ocl_tally_wrong(tally, "%.200s at %s: %s", what, place, show_mismatch(mismatch).text);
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
    size_t first = 0, wrong = 0, poisoned = 0;
    while (got[first] == wanted[first] && first + 1 < bytes)
        first++;
    ocl_give_range(NULL, got + first, 1, wanted[first], wanted[first]);
    for (size_t i = first; i < bytes; i++) {
        wrong += got[i] != wanted[i];
        poisoned += got[i] != wanted[i] && got[i] == OCL_POISON;
    }
    ocl_fail("%s at byte %zu: expected 0x%02x, actual 0x%02x%s; %zu of %zu wrong", what, first,
             wanted[first], got[first], poisoned == wrong ? POISON_NOTE : "", wrong, bytes);
}
