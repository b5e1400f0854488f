/* The frame of the report, and the records of data inside it. */
#ifndef CLAFOUTIS_TRACK_PAGE_H
#define CLAFOUTIS_TRACK_PAGE_H

#include "result.h"

/* The files of page/, which the build embeds. */
extern const char page_markup[], page_style[], page_script[];

void page_begin(FILE *out);
/* Adds a record for page/model.js to read, and frees the value. */
void page_add(FILE *out, const char *kind, json_t *value);
void page_end(FILE *out);

/* A result without its bulk: the samples, the checks that passed, and the output and command
 * unless it went wrong. */
json_t *page_result(const struct result *result);

#endif
