/* How a name on the command line matches "case/variant.phase", in every program. Letter case and a
 * leading "benchmark_" never matter. */
#ifndef CLAFOUTIS_BASE_NAMES_H
#define CLAFOUTIS_BASE_NAMES_H

#include <stdbool.h>

bool name_is_glob(const char *pattern);
/* Whether the name or glob matches the whole of `name`. */
bool name_matches(const char *pattern, const char *name);
/* Whether it matches the result's name, its variant's or its case's. */
bool name_selects(const char *pattern, const char *result_name);
/* Equal for two names of one variant, a phase's included. To be freed. */
char *name_key(const char *name);

#endif
