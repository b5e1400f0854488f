/* Reads a command line by a table of flags, and prints --help from the same table. */
#ifndef CLAFOUTIS_BASE_FLAGS_H
#define CLAFOUTIS_BASE_FLAGS_H

#include "words.h"

/* One of `value`, `values`, `given` and `setting` says where the flag goes. A row with only `help`
 * is a heading, and a table ends with {0}. */
struct flag {
    const char *name;
    const char *placeholder; /* for its argument, in --help */
    const char *help;
    const char **value;   /* the last argument given */
    struct words *values; /* every argument; they point into argv, and the list is to be freed */
    bool *given;          /* for a flag without an argument */
    const char **suffix;  /* letters that may follow the flag's own, as in -la */
    int *setting;         /* for one of several flags of which the last one given counts */
    int sets;             /* what it puts there */
    char letter;
    bool required;
    bool unavailable; /* left out of this program */
    bool unlisted;    /* left out of --help alone */
};

struct usage {
    const char *command;  /* after the program's name, or NULL */
    const char *synopsis; /* what follows that */
    const char *description;
    const char *epilogue; /* ends --help, or is NULL */
    size_t least_operands, most_operands;
    const char *operand; /* what one is, for the message that it is missing */
};

/* Returns the operands, which point into argv. Exits after --help or a mistake. */
struct words flags_parse(const struct usage *usage, const struct flag *flags, int argc,
                         char **argv);
/* The same, but passes over --help and mistakes, which it leaves to a later flags_parse. */
struct words flags_peek(const struct flag *flags, int argc, char **argv);

/* A flag's argument in percent, as a fraction; `fallback` for NULL. */
double flags_percent(const char *text, const char *flag, double fallback);

#endif
