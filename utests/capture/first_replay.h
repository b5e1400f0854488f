/* Replays the new cases on the driver that they came from, which marks the output that varies. */
#ifndef CLAFOUTIS_CAPTURE_FIRST_REPLAY_H
#define CLAFOUTIS_CAPTURE_FIRST_REPLAY_H

/* Says on standard error how that went. */
void first_replay(void);

#endif
