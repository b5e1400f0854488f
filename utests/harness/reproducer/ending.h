/* The end of a reproducer: it prints what was expected and what came, and exits accordingly. */
#ifndef CLAFOUTIS_REPRODUCER_ENDING_H
#define CLAFOUTIS_REPRODUCER_ENDING_H

#include "statements.h"

/* What the program exits with if it sees nothing wrong. */
int ending_status_if_right(const struct finding *finding);
void ending_add(struct replay *replay, enum finding_kind kind);

#endif
