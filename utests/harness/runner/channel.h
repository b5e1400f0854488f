/* Lines of JSON between the supervisor and a worker. docs/architecture.md lists the messages. */
#ifndef CLAFOUTIS_RUNNER_CHANNEL_H
#define CLAFOUTIS_RUNNER_CHANNEL_H

#include <jansson.h>
#include <stdbool.h>

struct channel {
    int socket;
    char *pending;
    size_t length;
    bool closed; /* by the other end */
};

/* Takes over the message. If the other end has gone, the next receive shows it. */
void channel_send(const struct channel *channel, json_t *message);
/* The next message. NULL once the channel is closed, or if none has come and `wait` is false. */
json_t *channel_receive(struct channel *channel, bool wait);
void channel_close(struct channel *channel);

#endif
