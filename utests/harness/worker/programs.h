#ifndef CLAFOUTIS_WORKER_PROGRAMS_H
#define CLAFOUTIS_WORKER_PROGRAMS_H

/* Releases the builds that cases share. */
void programs_release_kept(void);

#endif
