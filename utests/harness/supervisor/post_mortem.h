/* What the message of a crash or a hang says about where it happened. */
#ifndef CLAFOUTIS_SUPERVISOR_POST_MORTEM_H
#define CLAFOUTIS_SUPERVISOR_POST_MORTEM_H

#include "snapshot_reader.h"

/* Each adds to a message of one line. That line gets whose code it was and the call's name, by
 * which reports group failures; the details follow it. `calls` are those in progress, or NULL. */

/* `signal` is what killed the worker, or SNAPSHOT_EXIT. */
void post_mortem_of_crash(char **message, const struct snapshot *snapshot, const char *calls,
                          int signal);
/* The worker, in the process group `group`, cannot go on after this. */
void post_mortem_of_hang(char **message, const struct snapshot *snapshot, const char *calls,
                         pid_t group);

#endif
