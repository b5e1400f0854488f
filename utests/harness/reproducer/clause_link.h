/* Where a clause stands in the published specifications. */
#ifndef CLAFOUTIS_REPRODUCER_CLAUSE_LINK_H
#define CLAFOUTIS_REPRODUCER_CLAUSE_LINK_H

#include <stdbool.h>

/* The address of the clause's first section, to be freed. A clause that names no document is of the
 * API, or with `is_of_language` of OpenCL C. An empty one gives the document itself. */
char *clause_link(const char *clause, bool is_of_language);

#endif
