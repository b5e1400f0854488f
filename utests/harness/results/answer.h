/* A yes or no that a results file may leave open. */
#ifndef CLAFOUTIS_RESULTS_ANSWER_H
#define CLAFOUTIS_RESULTS_ANSWER_H

#include <stdbool.h>

enum answer { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES };

static inline enum answer answer_of(bool yes)
{
    return yes ? ANSWER_YES : ANSWER_NO;
}

#endif
