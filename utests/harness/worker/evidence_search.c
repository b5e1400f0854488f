/* Finds which of the driver's outputs an assertion's expression reads. Many elements may hold the
 * wrong value, so it flips a bit in half of them at a time, and sees whether the value follows. */
#include "die.h"
#include "evidence_places.h"
#include "utests/api/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OUTPUTS = 512, MAX_CANDIDATES = 1 << 22 };

static const struct type {
    size_t size;
    enum { UNSIGNED, SIGNED, FLOAT } form;
} types[] = {{4, UNSIGNED}, {4, SIGNED},   {4, FLOAT},  {8, UNSIGNED}, {8, SIGNED},
             {8, FLOAT},    {2, UNSIGNED}, {2, SIGNED}, {1, UNSIGNED}, {1, SIGNED}};

static _Thread_local struct search {
    const struct type *type; /* NULL between searches */
    long double value;
    char **candidates;
    size_t count;
    size_t first, end, flipped; /* it is in [first, end), and [first, flipped) are changed */
} search;

static uint64_t sign_bit(const struct type *type)
{
    return 1ULL << (8 * type->size - 1);
}

static long double value_at(const struct type *type, const void *at)
{
    const uint64_t bits = bytes_number((struct bytes){at, type->size}, type->size, 0);
    union {
        float narrow;
        double wide;
    } real;
    memcpy(&real, at, type->size);
    if (type->form == FLOAT)
        return type->size == 4 ? real.narrow : real.wide;
    return type->form == SIGNED && bits & sign_bit(type) ? bits - 2.0L * sign_bit(type) : bits;
}

static bool is_same(long double a, long double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* A high bit, which shows the element's size, and turns a NaN into a number. */
static void flip(void)
{
    for (size_t i = search.first; i < search.flipped; i++)
        search.candidates[i][search.type->size - 1] ^= 0x40;
}

static int by_address(const void *a, const void *b)
{
    const uintptr_t left = *(const uintptr_t *)a, right = *(const uintptr_t *)b;
    return (left > right) - (left < right);
}

/* Outputs may overlap, and a bit that is flipped twice shows nothing. */
static void list_candidates(void)
{
    const size_t size = search.type->size;
    struct written output;
    size_t count = 0;
    for (size_t age = 0; age < MAX_OUTPUTS && tracing_written(age, &output); age++) {
        const size_t length = evidence_is_still_there(output, age) ? output.length : 0;
        for (size_t at = 0; at + size <= length && count < MAX_CANDIDATES; at += size)
            if (is_same(value_at(search.type, (char *)output.start + at), search.value))
                APPEND(search.candidates, count, (char *)output.start + at);
    }
    if (count)
        qsort(search.candidates, count, sizeof *search.candidates, by_address);
    search.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || search.candidates[i] != search.candidates[i - 1])
            search.candidates[search.count++] = search.candidates[i];
    search.first = 0;
    search.end = search.count;
}

/* Of a magnitude, rounded so that it stays inside the range of which it is one end. */
static uint64_t float_bits(size_t size, long double value, bool is_upper)
{
    const float narrow = (float)value;
    const double wide = (double)value;
    const long double rounded = size == 4 ? narrow : wide;
    const uint64_t bits =
        bytes_number((struct bytes){size == 4 ? (const void *)&narrow : &wide, size}, size, 0);
    return bits + (!is_upper && rounded < value) - (is_upper && rounded > value);
}

static void give(const struct ocl_tally *tally, const void *at, long double low, long double high)
{
    const struct type *type = search.type;
    const uint64_t sign = sign_bit(type);
    struct ocl_evidence evidence = {at, type->size, .is_float = type->form == FLOAT};
    struct ocl_range *range = evidence.allowed;
    if (evidence.is_float && high >= 0)
        *range++ = (struct ocl_range){float_bits(type->size, low > 0 ? low : 0, false),
                                      float_bits(type->size, fabsl(high), true)};
    if (evidence.is_float && low <= 0)
        *range++ = (struct ocl_range){sign | float_bits(type->size, high < 0 ? -high : 0, false),
                                      sign | float_bits(type->size, fabsl(low), true)};
    if (!evidence.is_float && high >= 0)
        *range++ = (struct ocl_range){(uint64_t)ceill(fmaxl(low, 0)),
                                      (uint64_t)fminl(high, 2.0L * sign - 1)};
    if (!evidence.is_float && low < 0)
        *range++ = (struct ocl_range){(uint64_t)(2.0L * sign + ceill(fmaxl(low, -1.0L * sign))),
                                      (uint64_t)(2.0L * sign + floorl(fminl(high, -1)))};
    evidence.count = (int)(range - evidence.allowed);
    ocl_give_evidence(tally, &evidence);
}

static uint64_t integer_bits(long double value)
{
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static bool end_search(void)
{
    free(search.candidates);
    search = (struct search){0};
    return false;
}

bool ocl_seek_evidence(const struct ocl_tally *tally, const char *expression, long double value,
                       long double expected, double tolerance)
{
    if (!search.type && (!ocl_dumped_check() || (tally && tally->wrong) || isnan(expected)))
        return false;
    if (evidence_has_effects(expression)) {
        if (!tolerance && value == truncl(value) && fabsl(value) + fabsl(expected) < 0x1p63L)
            ocl_give_answer(tally, integer_bits(value), integer_bits(expected),
                            integer_bits(expected));
        return false;
    }
    if (!search.type) {
        search = (struct search){types, .value = value};
        list_candidates();
    } else {
        const bool follows = !is_same(value, search.value);
        const bool is_last = search.end - search.first == 1;
        const bool found = is_last && follows &&
                           is_same(value, value_at(search.type, search.candidates[search.first]));
        flip();
        if (found) {
            give(tally, search.candidates[search.first], expected - tolerance,
                 expected + tolerance);
            return end_search();
        }
        *(follows && !is_last ? &search.end : &search.first) = search.flipped;
    }
    while (search.first == search.end) {
        if (++search.type == types + COUNT(types))
            return end_search();
        list_candidates();
    }
    search.flipped = search.first + (search.end - search.first + 1) / 2;
    flip();
    return true;
}
