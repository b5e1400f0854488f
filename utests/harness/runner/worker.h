/* The process that loads the driver and runs cases at the supervisor's request. */
#ifndef CLAFOUTIS_RUNNER_WORKER_H
#define CLAFOUTIS_RUNNER_WORKER_H

/* Followed by the socket's number and the device's index. */
#define WORKER_FLAG "--internal-worker"

/* Returns when the supervisor closes the channel. */
void worker_serve(int socket, const char *device_index);

#endif
