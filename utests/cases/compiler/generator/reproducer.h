/* Scripts saved as .cl files that explain themselves, in ./clafoutis-failures/. */
#ifndef CLAFOUTIS_GENERATOR_REPRODUCER_H
#define CLAFOUTIS_GENERATOR_REPRODUCER_H

#include "script.h"

/* A seed has a file of each kind on each driver. A suspect is saved before the driver sees it, so
 * that it stays behind after a crash or a hang. */
enum reproducer_kind { SUSPECT, WRONG_RESULT };

/* `findings` is comment text, each line starting " * ". Returns words for a failure message: the
 * file's path, or the reason that it could not be written followed by its text. */
const char *reproducer_save(const struct script *script, enum reproducer_kind kind,
                            const char *findings);
/* Also removes the folder, if that leaves it empty. */
void reproducer_remove(const struct script *script, enum reproducer_kind kind);

#endif
