/* Scripts saved as .cl files that explain themselves, in ./clafoutis-failures/. */
#ifndef CLAFOUTIS_GENERATOR_REPRODUCER_H
#define CLAFOUTIS_GENERATOR_REPRODUCER_H

#include "script.h"

/* A seed has at most one file of each kind for each driver. */
enum reproducer_kind {
    WRONG_RESULT,
    STOPPED, /* saved before the driver sees it, so that a crash or a hang leaves it behind */
    SHRUNK,  /* the smallest so far that stops the driver */
    JOURNAL, /* how far that shrinking has come */
};

/* `findings` is comment text, each line starting " * "; NULL says that the driver stopped. Returns
 * words for a message: the file's path, or why it could not be written and then its text. */
const char *reproducer_save(const struct script *script, enum reproducer_kind kind,
                            const char *findings);
/* Also removes the folder, if that leaves it empty. */
void reproducer_remove(const struct script *script, enum reproducer_kind kind);
/* For reading and writing, from its start, until the case ends. It is created if need be. */
FILE *reproducer_journal(const struct script *script);

#endif
