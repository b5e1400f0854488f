/* Lines of JSON between the supervisor and a worker. docs/architecture.md lists the messages. */
#ifndef CLAFOUTIS_PROTOCOL_CHANNEL_H
#define CLAFOUTIS_PROTOCOL_CHANNEL_H

#include "messages.h"

struct channel {
    int socket;
    char *pending;
    size_t length;
    bool closed; /* by the other end */
};

/* If the other end has gone, the next receive shows it. */
void channel_send_request(const struct channel *channel, const struct request *request);
void channel_send_reply(const struct channel *channel, const struct reply *reply);
/* Waits for a request. False once the channel is closed. */
bool channel_receive_request(struct channel *channel, struct request *request);
/* Does not wait: false if no reply has come. One that is garbled becomes the outcome "crash". */
bool channel_receive_reply(struct channel *channel, struct reply *reply);
void channel_close(struct channel *channel);

#endif
