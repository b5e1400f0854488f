/* The calls in progress, in memory that another process shares, so that they outlive a crash. */
#ifndef CLAFOUTIS_RECORDER_BOARD_H
#define CLAFOUTIS_RECORDER_BOARD_H

#include "calls.h"

struct board;

/* For the process that watches. `path`, to be freed, is how the watched one opens it. */
struct board *board_create(char **path);
/* The calls in progress as C, a line for each, to be freed; NULL if there are none. */
char *board_text(const struct board *board);
void board_destroy(struct board *board);

/* For the watched process; NULL if it cannot be opened. */
struct board *board_open(const char *path);
/* Copies the call with the start of its small arguments' data. Returns its place, or -1. */
int board_post(struct board *board, const struct call *call);
void board_remove(struct board *board, int place);

/* What this thread posted last, for a failure's message. It lasts until the thread's next call. */
bool board_latest_call(struct call *call);
bool board_latest_launch(struct call *call);
void board_forget_latest(void);

#endif
