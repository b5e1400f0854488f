/* The statements that make one recorded call again. */
#ifndef CLAFOUTIS_REPRODUCER_STATEMENTS_H
#define CLAFOUTIS_REPRODUCER_STATEMENTS_H

#include "writer.h"

void statements_add(struct replay *replay, struct step *step);

#endif
