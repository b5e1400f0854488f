/* Named axes: loops, in the block after OCL_CASE, that declare a family of variants.
 *
 *     OCL_AXIS(type, ocl_types)
 *         OCL_AXIS_NUMBERS(width, 1, 2, 4)
 *             OCL_UTEST("{type}_by_{width}");
 *
 * "{type}" in a variant's name stands for that axis's label. A name of NULL is all the labels,
 * joined by '_'. The running case reads ocl_axis_row("type") and ocl_axis_value("width"). */
#ifndef CLAFOUTIS_API_AXES_H
#define CLAFOUTIS_API_AXES_H

#include "check.h"

/* Declares `axis` as a pointer to each row of an array in turn. The label is the row's `name`. */
#define OCL_AXIS(axis, table) OCL_AXIS_OF(axis, table, OCL_COUNT(table))
#define OCL_AXIS_OF(axis, rows, count)                                                             \
    OCL_AXIS_SCOPE(axis)                                                                           \
    for (__typeof__(&(rows)[0]) axis = (rows), ocl_first_##axis = axis;                            \
         axis < ocl_first_##axis + (count) &&                                                      \
         ocl_axis_move(axis->name, axis, axis - ocl_first_##axis);                                 \
         axis++)

/* Declares `axis` as each index of an array of strings in turn. The label is the string. */
#define OCL_AXIS_NAMES(axis, names)                                                                \
    OCL_AXIS_SCOPE(axis)                                                                           \
    for (int axis = 0;                                                                             \
         axis < (int)OCL_COUNT(names) && ocl_axis_move((names)[axis], (names)[axis], axis);        \
         axis++)

/* Declares `axis` as each of the numbers in turn. The label is the number. */
#define OCL_AXIS_NUMBERS(axis, ...)                                                                \
    OCL_AXIS_SCOPE(axis)                                                                           \
    for (long ocl_all_##axis[] = {__VA_ARGS__}, axis, *ocl_next_##axis = ocl_all_##axis;           \
         ocl_next_##axis < ocl_all_##axis + OCL_COUNT(ocl_all_##axis) &&                           \
         (axis = *ocl_next_##axis, ocl_axis_move(NULL, NULL, axis));                               \
         ocl_next_##axis++)

/* The running variant's row, or its string. */
const void *ocl_axis_row(const char *axis) __attribute__((returns_nonnull));
/* Its number, or the index of its row or string. */
long ocl_axis_value(const char *axis);
/* For a case whose variants do not all have the same axes. */
bool ocl_has_axis(const char *axis);

#define ocl_axis_row(axis) OCL_AT(ocl_axis_row(axis))
#define ocl_axis_value(axis) OCL_AT(ocl_axis_value(axis))

/* For the macros above. The clean-up closes the axis however its loop is left. */
bool ocl_axis_open(const char *axis);
bool ocl_axis_move(const char *label, const void *row, long value);
void ocl_axis_close(bool *unused);
#define OCL_AXIS_SCOPE(axis)                                                                       \
    for (bool ocl_in_##axis __attribute__((cleanup(ocl_axis_close))) = ocl_axis_open(#axis);       \
         ocl_in_##axis; ocl_in_##axis = false)

#endif
