/* Runs other programs, and keeps a scratch folder that goes when this one ends. */
#ifndef CLAFOUTIS_TRACK_CHILD_H
#define CLAFOUTIS_TRACK_CHILD_H

/* A path in the scratch folder, to be freed. From the first call on, a signal to stop ends the
 * running child, and then this program by way of exit. */
char *scratch_path(const char *name);

struct child_exit {
    int status;   /* 128 plus the signal, if one ended it */
    char *output; /* both streams, trimmed and printable; to be freed */
};

/* `words` ends with NULL. `folder` may be NULL. */
struct child_exit child_run(const char *folder, const char *const *words);

/* The end of a text, from the start of its `count`th line from last. */
const char *last_lines(const char *text, int count);

#endif
