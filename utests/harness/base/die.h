/* Exit statuses, fatal errors, and allocation that cannot fail. */
#ifndef CLAFOUTIS_BASE_DIE_H
#define CLAFOUTIS_BASE_DIE_H

#include <stddef.h>

enum { EXIT_ALL_WELL = 0, EXIT_FOUND_FAULT = 1, EXIT_COULD_NOT_RUN = 2 };

#define PRINTF_LIKE(at) __attribute__((format(printf, at, at + 1)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Prints "program: message" and exits with EXIT_COULD_NOT_RUN. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);
void warning(const char *format, ...) PRINTF_LIKE(1);

/* Zeroed. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *resize(void *array, size_t count, size_t size) __attribute__((returns_nonnull));
/* Makes room for one more element in an array that only this function has sized. */
void *grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));
#define APPEND(array, count, ...)                                                                  \
    ((array) = grow(array, count, sizeof *(array)), (array)[count] = (__VA_ARGS__), (void)(count)++)

#endif
