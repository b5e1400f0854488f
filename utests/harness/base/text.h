/* Strings. Every char * returned here is the caller's to free. */
#ifndef CLAFOUTIS_BASE_TEXT_H
#define CLAFOUTIS_BASE_TEXT_H

#include "die.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* What the names of variants and checks are made of. */
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

/* NULL stays NULL. */
char *text_copy(const char *text);
char *text_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *text_vformat(const char *format, va_list arguments) __attribute__((returns_nonnull));
/* Adds to *text, which may be NULL. */
void text_append(char **text, const char *format, ...) PRINTF_LIKE(2);
/* Frees *text, and puts `replacement` there. */
void text_replace(char **text, char *replacement);

/* Its first line, cut between characters to at most `most` bytes. */
char *text_first_line(const char *text, size_t most) __attribute__((returns_nonnull));

/* Strips white space in place. */
char *text_trim(char *text);
bool text_starts_with(const char *text, const char *prefix);
const char *text_without_prefix(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* NULL equals only NULL. */
bool text_equal(const char *a, const char *b);

/* An environment variable, or `otherwise` if it is unset or empty. */
const char *text_from_environment(const char *name, const char *otherwise);

/* Valid UTF-8 that is safe in a terminal, JSON and XML: any other byte becomes "\xNN". */
char *text_printable(const char *bytes, size_t length) __attribute__((returns_nonnull));
/* The word as a POSIX shell must be given it. */
char *text_shell_word(const char *word) __attribute__((returns_nonnull));
/* Writes printable text as XML or HTML content or attribute value. */
void text_write_xml(FILE *out, const char *text);

/* Each dies with a message that names `what` unless the whole text is a number in the range. */
uint64_t text_to_whole(const char *text, const char *what, uint64_t least, uint64_t most);
double text_to_real(const char *text, const char *what, double least, double most);

/* The fewest single-character edits between two names. */
size_t text_distance(const char *a, const char *b);

#endif
