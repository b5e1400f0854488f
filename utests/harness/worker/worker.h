/* The process that loads the driver and runs cases at the supervisor's request. */
#ifndef CLAFOUTIS_WORKER_WORKER_H
#define CLAFOUTIS_WORKER_WORKER_H

/* Returns when the supervisor closes the socket. */
void worker_serve(int socket);
/* The same, as the whole of a process. */
_Noreturn void worker_main(int socket);

#endif
