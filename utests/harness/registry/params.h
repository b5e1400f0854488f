/* A variant's parameters, held as text in the normal form "width=128 height=64". */
#ifndef CLAFOUTIS_REGISTRY_PARAMS_H
#define CLAFOUTIS_REGISTRY_PARAMS_H

#include <stdbool.h>
#include <stdint.h>

/* Every value is exact as a double. */
#define LARGEST_PARAM (UINT64_C(1) << 53)

struct param {
    char name[32];
    uint64_t value;
};

/* Dies, naming `source`, unless `text` is NAME=NUMBER pairs with spaces or commas between. */
char *params_normalise(const char *text, const char *source);
/* Reads one parameter of a normal form and moves past it. False at the end. */
bool params_next(const char **params, struct param *param);
/* The last value given for `name`, or 0. */
uint64_t params_find(const char *params, const char *name);
/* `params` with the values that `overrides` gives for them. */
char *params_override(const char *params, const char *overrides);
/* How far apart two sizes are, as a sum of the logarithms of their ratios. */
double params_distance(const char *params, const char *others);
/* Puts each value in place of its "{name}". One that differs from `declared` and has no place is
 * added at the end, so that other work never goes by the declared name. */
char *params_expand(const char *pattern, const char *params, const char *declared);

#endif
