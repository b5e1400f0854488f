/* Decides whether a build of the driver is good or bad, by running a runner on it. */
#ifndef CLAFOUTIS_TRACK_JUDGE_H
#define CLAFOUTIS_TRACK_JUDGE_H

#include "symptom.h"

struct judge {
    char *runner;
    const char *selection; /* as for -c */
    char *const *options;  /* the user's, for the runner */
    size_t option_count;
    char *good_driver;
    double max_time;  /* for a first comparison */
    double threshold; /* NaN leaves it to judge_learn */

    /* Set by judge_learn. */
    char *target, *target_variant; /* the one result that decides, and the variant that gives it */
    size_t target_device;
    bool seeks_failure;
    struct symptom symptom;
    int quick_runs, thorough_runs; /* how often a build must pass to be good */
};

enum care { CARE_QUICK, CARE_THOROUGH };

struct judgement {
    enum mark mark;
    char *reason; /* to be freed */
};

/* The path of the runner named, or else of the sibling that has the selection; to be freed. */
char *judge_find_runner(const struct judge *judge, const char *name);

/* Finds what is wrong with the bad build and not with the good one, and returns it in words, to be
 * freed. Dies if nothing is. */
char *judge_learn(struct judge *judge, const char *bad_driver);

struct judgement judge_driver(const struct judge *judge, const char *driver, enum care care);
void judge_free(struct judge *judge);

#endif
