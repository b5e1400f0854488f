/* Assertions, skips and named checks. An assertion that fails, or a skip, ends the named check that
 * it stands in, or else the variant. A failure may come from any thread. */
#ifndef CLAFOUTIS_API_CHECK_H
#define CLAFOUTIS_API_CHECK_H

#include "case.h"
#include "evidence.h"

/* Helpers report the line of the case that called them, which this records. A file of helpers
 * that defines OCL_HELPER_FILE before its includes leaves that line as it is. */
void ocl_at(const char *file, int line);
#ifdef OCL_HELPER_FILE
#define OCL_AT(call) call
#else
#define OCL_AT(call)                                                                               \
    __extension__({                                                                                \
        struct ocl_site ocl_outer __attribute__((cleanup(ocl_leave_site), unused)) =               \
            ocl_enter_site(__FILE__, __LINE__);                                                    \
        call;                                                                                      \
    })
#endif
/* A call's operands may call helpers from other lines, after which its own line comes back. */
struct ocl_site {
    const char *file;
    int line;
    bool in_call;
};
struct ocl_site ocl_enter_site(const char *file, int line);
void ocl_leave_site(const struct ocl_site *outer);

OCL_NORETURN void ocl_fail(const char *format, ...) OCL_PRINTF(1);
OCL_NORETURN void ocl_skip(const char *format, ...) OCL_PRINTF(1);
/* For want of this machine's memory, speed or tools. Unlike other skips, it is no lost feature. */
OCL_NORETURN void ocl_skip_for_machine(const char *format, ...) OCL_PRINTF(1);
/* For want of the card's own memory. That is a loss between two runs on one card, but not against
 * expectations, which serve many. */
OCL_NORETURN void ocl_skip_for_card(const char *format, ...) OCL_PRINTF(1);
#define OCL_FAIL(...) OCL_AT(ocl_fail(__VA_ARGS__))

/* Makes the case a skip if it returns without creating an OpenCL object or launching a kernel. */
void ocl_skip_on_return(const char *format, ...) OCL_PRINTF(1);

/* Names the combination being tried. A failure shows the latest. */
void ocl_trying(const char *format, ...) OCL_PRINTF(1);

/* For cases in a language with destructors: `unwind` leaves the case in place of the harness's
 * jump, and the case's function then returns. It holds until the case ends. */
void ocl_set_unwinder(void (*unwind)(void));

/* A named check, with a result of its own:
 *
 *     OCL_CHECK("width%d", width) { ... }
 *
 * A failure, skip, crash or hang in the block ends this check alone. The variant then runs again
 * from its start, and passes over the checks that have a result. So no block may depend on what
 * another did; each has random input of its own. Leave a block only by its end, a failure or a
 * skip.
 *
 * A name has letters, digits, '_' and '-', and is unique in its variant. Inside another block it
 * becomes "outer.inner". Use checks on the case's thread. */
#define OCL_CHECK(...)                                                                             \
    for (int ocl_nesting = OCL_AT(ocl_check_begin(__VA_ARGS__)); ocl_nesting;                      \
         ocl_nesting = OCL_AT(ocl_check_end(ocl_nesting)))
int ocl_check_begin(const char *format, ...) OCL_PRINTF(1);
int ocl_check_end(int depth);

/* Every assertion sets this, so that a benchmark that checks nothing can be refused. */
extern bool ocl_has_asserted;
#define OCL_ASSERTING() __atomic_store_n(&ocl_has_asserted, true, __ATOMIC_RELAXED)

#define OCL_ASSERT(condition)                                                                      \
    ((condition)                                                                                   \
         ? OCL_ASSERTING()                                                                         \
         : (OCL_PROBE(#condition, condition), OCL_FAIL("assertion failed: %s", #condition)))
#define OCL_ASSERTM(condition, message)                                                            \
    ((condition) ? OCL_ASSERTING() : (OCL_PROBE(#condition, condition), OCL_FAIL("%s", message)))

/* The count of wrong elements, and a description of the first. Start from {0}. */
struct ocl_tally {
    size_t wrong;
    char first[2048];
};
void ocl_tally_wrong(struct ocl_tally *tally, const char *format, ...) OCL_PRINTF(2);
void ocl_assert_tally(const struct ocl_tally *tally, size_t total);
#define OCL_ASSERT_TALLY(tally, total) OCL_AT(ocl_assert_tally(tally, total))
/* A named check that fails if the tally holds a wrong element. The case goes on from here either
 * way, which is cheaper than a block. With a `total` of 0 there is no check. */
void ocl_check_tally(const struct ocl_tally *tally, size_t total, const char *format, ...)
    OCL_PRINTF(3);
#define OCL_CHECK_TALLY(tally, total, ...) OCL_AT(ocl_check_tally(tally, total, __VA_ARGS__))

void ocl_assert_bytes(const char *what, const void *actual, const void *expected, size_t bytes);
#define OCL_ASSERT_BYTES(actual, expected, bytes)                                                  \
    OCL_AT(ocl_assert_bytes(#actual, actual, expected, bytes))

/* A long double holds every integer and floating-point value of a case exactly. */
struct ocl_mismatch {
    long double actual, expected;
    double tolerance;
    size_t integer_bytes; /* of the actual value, to tell whether it is poison; 0 for a real */
};
#define OCL_MISMATCH(name, actual, tolerance)                                                      \
    const struct ocl_mismatch name = {                                                             \
        (long double)ocl_actual, (long double)ocl_expected, (double)(tolerance),                   \
        (__typeof__(+(actual)))0.5 != 0 ? 0 : sizeof(__typeof__(((void)0, (actual))))}
OCL_NORETURN void ocl_fail_unequal(const char *what, const struct ocl_mismatch *mismatch);
void ocl_tally_element(struct ocl_tally *tally, const char *what, int dimensions, size_t x,
                       size_t y, size_t z, const struct ocl_mismatch *mismatch)
    __attribute__((cold));

/* Before C++20, __typeof__ refuses an expression that holds a lambda. */
#ifdef __cplusplus
#define OCL_FOR_ITS_TYPE(actual) ocl_actual
#else
#define OCL_FOR_ITS_TYPE(actual) actual
#endif
#define OCL_ASSERT_EQUAL(actual, expected)                                                         \
    do {                                                                                           \
        const long double ocl_actual = (actual), ocl_expected = (expected);                        \
        OCL_ASSERTING();                                                                           \
        if (ocl_actual != ocl_expected) {                                                          \
            OCL_SEEK_EVIDENCE(NULL, #actual, actual, 0);                                           \
            OCL_MISMATCH(ocl_found, OCL_FOR_ITS_TYPE(actual), 0);                                  \
            OCL_AT(ocl_fail_unequal(#actual, &ocl_found));                                         \
        }                                                                                          \
    } while (0)

#define OCL_ASSERT_EACH(dimensions, x, width, y, height, z, depth, actual, expected, right,        \
                        tolerance)                                                                 \
    do {                                                                                           \
        struct ocl_tally ocl_tally = {0, ""};                                                      \
        const size_t ocl_width = (width), ocl_height = (height), ocl_depth = (depth);              \
        for (size_t z = 0; z < ocl_depth; z++)                                                     \
            for (size_t y = 0; y < ocl_height; y++)                                                \
                for (size_t x = 0; x < ocl_width; x++) {                                           \
                    __typeof__(+(actual)) ocl_actual = (actual);                                   \
                    __typeof__(+(expected)) ocl_expected = (expected);                             \
                    if (!(right)) {                                                                \
                        OCL_SEEK_EVIDENCE(&ocl_tally, #actual, actual, tolerance);                 \
                        OCL_MISMATCH(ocl_found, actual, tolerance);                                \
                        ocl_tally_element(&ocl_tally, #actual, dimensions, x, y, z, &ocl_found);   \
                    }                                                                              \
                }                                                                                  \
        OCL_ASSERT_TALLY(&ocl_tally, (ocl_width * ocl_height * ocl_depth));                        \
    } while (0)
#define OCL_IS_EQUAL (ocl_actual == ocl_expected)
#define OCL_IS_WITHIN(tolerance) (fabs((double)ocl_actual - ocl_expected) <= (tolerance))

/* These declare the index variables, which `actual`, `expected` and the absolute `tolerance` use.
 * A NaN never passes. */
#define OCL_ASSERT_EACH_EQUAL(i, count, actual, expected)                                          \
    OCL_ASSERT_EACH(1, i, count, ocl_y, 1, ocl_z, 1, actual, expected, OCL_IS_EQUAL, 0)
#define OCL_ASSERT_EACH_EQUAL_2D(x, width, y, height, actual, expected)                            \
    OCL_ASSERT_EACH(2, x, width, y, height, ocl_z, 1, actual, expected, OCL_IS_EQUAL, 0)
#define OCL_ASSERT_EACH_EQUAL_3D(x, width, y, height, z, depth, actual, expected)                  \
    OCL_ASSERT_EACH(3, x, width, y, height, z, depth, actual, expected, OCL_IS_EQUAL, 0)
#define OCL_ASSERT_EACH_NEAR(i, count, actual, expected, tolerance)                                \
    OCL_ASSERT_EACH(1, i, count, ocl_y, 1, ocl_z, 1, actual, expected, OCL_IS_WITHIN(tolerance),   \
                    tolerance)
#define OCL_ASSERT_EACH_NEAR_2D(x, width, y, height, actual, expected, tolerance)                  \
    OCL_ASSERT_EACH(2, x, width, y, height, ocl_z, 1, actual, expected, OCL_IS_WITHIN(tolerance),  \
                    tolerance)

#endif
