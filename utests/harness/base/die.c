#include "die.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void complain(const char *format, va_list arguments)
{
    fflush(stdout);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    exit(EXIT_COULD_NOT_RUN);
}

void warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

void *resize(void *array, size_t count, size_t size)
{
    void *memory = reallocarray(array, count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

void *grow(void *array, size_t count, size_t size)
{
    /* The capacity is the next power of two, so the count alone says when it is used up. */
    if (array && (count & (count - 1)))
        return array;
    return resize(array, 2 * count, size);
}
