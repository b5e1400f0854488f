/* Folders of saved cases, as cases of a runner. */
#ifndef CLAFOUTIS_REPLAY_SAVED_CASES_H
#define CLAFOUTIS_REPLAY_SAVED_CASES_H

#include "words.h"

enum saved_task {
    SAVED_CHECK,
    SAVED_WRITE_OUTPUTS, /* --write-outputs */
    SAVED_MARK_VARYING   /* --mark-varying */
};

/* Beside the cases that are linked in. Dies if the folder has none. */
void saved_cases_add(const char *folder);
/* In place of all others, unless there are no folders; here and in the workers that start later. */
void saved_cases_choose(const struct words *folders, enum saved_task task);
/* In a worker: what its supervisor has chosen. */
void saved_cases_inherit(void);

#endif
