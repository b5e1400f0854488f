/* Evidence tells --dump which answer of the driver's is wrong, and what would be right, so that a
 * reproducer can judge any driver. The OCL_ASSERT macros find it by themselves; a helper that
 * compares in its own way gives it just before it fails. Without --dump, none of this does
 * anything.
 */
#ifndef CLAFOUTIS_API_EVIDENCE_H
#define CLAFOUTIS_API_EVIDENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ocl_tally;
enum { OCL_MAX_RANGES = 12 };

struct ocl_evidence {
    const void *actual; /* where a read, a mapping or a query put it */
    size_t size;        /* 1, 2, 4 or 8 bytes */
    bool is_float;
    int count;
    struct ocl_range {
        uint64_t low, high; /* its bits, as an unsigned integer */
    } allowed[OCL_MAX_RANGES];
    uint64_t ignored;  /* bits that count as 0 */
    const void *least; /* in place of ranges: another answer, which this one must not be under */
};

/* The check whose reproducer is being made, "" for the part outside any, or else NULL. */
const char *ocl_dumped_check(void);
/* It is for that tally's first wrong element; with NULL, for the failure that follows. */
void ocl_give_evidence(const struct ocl_tally *tally, const struct ocl_evidence *evidence);
/* The same for an integer that must lie in one range. */
void ocl_give_range(const struct ocl_tally *tally, const void *actual, size_t size, uint64_t low,
                    uint64_t high);
/* The same for the latest answer or read of up to 8 bytes, if it was `actual`. */
void ocl_give_answer(const struct ocl_tally *tally, uint64_t actual, uint64_t low, uint64_t high);
/* The call, whose text starts with its name, gave `actual` for one of two statuses. */
void ocl_give_status(const char *call, int32_t actual, int32_t expected, int32_t other);
/* The latest such call gave CL_SUCCESS, where any error would be right. */
void ocl_give_acceptance(const char *call);
/* The latest such call returned an object where NULL is right, or NULL where one is `due`. */
void ocl_give_object(const char *call, bool due);
/* This answer to a query, without its spaces, must hold that text of up to 1,000 bytes. */
void ocl_give_text(const struct ocl_tally *tally, const char *answer, const char *text);
/* The callback that was set with this user data must come once; an event's, with such a status. */
void ocl_give_callback(const void *user_data, int32_t lowest, int32_t highest);
/* This address in a mapping must be that one in the host memory which the object uses. */
void ocl_give_address(const void *actual, const void *expected);
/* The latest call that waits has returned, though it depends on a user event that was not set. */
void ocl_give_early_return(void);
/* What the kernels print must hold this text, of up to 1,000 bytes. A '\n' at its start also
 * matches the start of the output. */
void ocl_give_printed(const struct ocl_tally *tally, const char *text);

/* A premise is what a driver must be like for the evidence to hold; on any other, the reproducer
 * gives no verdict. The latest one stands until a check ends. */
void ocl_premise_platform_version(int major, int minor);
void ocl_premise_extension(const char *name);
/* The device's answer to this query of a bit-field has none of these bits. */
void ocl_premise_without_bits(uint32_t query, uint64_t bits);

/* Finds the answer that a false condition reads, and the values that make it true, by changing the
 * driver's output and evaluating it again until this returns false. */
bool ocl_probe_condition(const char *condition, bool holds) __attribute__((cold));
/* A condition with a call is never evaluated again. GCC must see that for calls that free, or it
 * warns of a use after free. */
#define OCL_PROBE(text, condition)                                                                 \
    __extension__({                                                                                \
        if (!__builtin_strstr(text, "close") && !__builtin_strstr(text, "realloc"))                \
            for (bool ocl_holds = false; ocl_probe_condition(text, ocl_holds);)                    \
                ocl_holds = (condition) ? true : false;                                            \
    })

/* Finds the memory that an expression reads, by changing the driver's output and evaluating it
 * again until this returns false. */
bool ocl_seek_evidence(const struct ocl_tally *tally, const char *expression, long double value,
                       long double expected, double tolerance) __attribute__((cold));
#define OCL_SEEK_EVIDENCE(tally, text, actual, tolerance)                                          \
    for (long double ocl_again = ocl_actual;                                                       \
         ocl_seek_evidence(tally, text, ocl_again, ocl_expected, tolerance);)                      \
    ocl_again = (actual)

#endif
