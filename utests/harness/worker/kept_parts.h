/* Which parts of its work a generator keeps. */
#ifndef CLAFOUTIS_WORKER_KEPT_PARTS_H
#define CLAFOUTIS_WORKER_KEPT_PARTS_H

/* `ending` is that of the variant's name, as in parts.h, or "" to keep all. `announce` gets the
 * parts that the generator has asked about and kept, in the same form. */
void kept_parts_begin(const char *ending, void (*announce)(const char *parts, const char *traits));

#endif
