/* Host memory that ends at a page which cannot be touched, so that a driver which reads or writes
 * one byte too many crashes. It is unmapped before the case's objects are released. */
#ifndef CLAFOUTIS_LIB_GUARDED_H
#define CLAFOUTIS_LIB_GUARDED_H

#include "utests/utest_helper.h"

/* Filled with poison. */
void *ocl_guarded(size_t bytes) __attribute__((returns_nonnull));
void *ocl_guarded_copy(const void *contents, size_t bytes) __attribute__((returns_nonnull));
const char *ocl_guarded_text(const char *text) __attribute__((returns_nonnull));

/* An array of these values: OCL_GUARDED(cl_event, first, second). */
#define OCL_GUARDED(type, ...)                                                                     \
    ((type *)ocl_guarded_copy((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))
#define OCL_SIZES(...) OCL_GUARDED(size_t, __VA_ARGS__)

#endif
