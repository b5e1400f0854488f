#include "channel.h"

#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_BYTES = 16 << 10, MAX_MESSAGE_BYTES = 16 << 20 };

void channel_send(const struct channel *channel, json_t *message)
{
    char *line = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    text_append(&line, "\n");
    for (size_t sent = 0, length = strlen(line); sent < length;) {
        const ssize_t step = send(channel->socket, line + sent, length - sent, MSG_NOSIGNAL);
        if (step < 0 && errno != EINTR)
            break;
        sent += step > 0 ? step : 0;
    }
    free(line);
}

json_t *channel_receive(struct channel *channel, bool wait)
{
    char *end = NULL;
    while (!channel->length || !(end = memchr(channel->pending, '\n', channel->length))) {
        if (channel->closed)
            return NULL;
        channel->pending = resize(channel->pending, channel->length + READ_BYTES, 1);
        const ssize_t got = recv(channel->socket, channel->pending + channel->length, READ_BYTES,
                                 wait ? 0 : MSG_DONTWAIT);
        if (got < 0 && errno == EAGAIN)
            return NULL;
        channel->length += got > 0 ? got : 0;
        channel->closed =
            got == 0 || (got < 0 && errno != EINTR) || channel->length > MAX_MESSAGE_BYTES;
    }
    const size_t line = end - channel->pending + 1;
    json_t *message = json_loadb(channel->pending, line, 0, NULL);
    channel->length -= line;
    memmove(channel->pending, end + 1, channel->length);
    if (json_is_object(message))
        return message;
    json_decref(message);
    return json_pack(
        "{ss ss}", "status", "crash", "message",
        "the worker's report is garbled: something overwrote its memory or descriptor");
}

void channel_close(struct channel *channel)
{
    close(channel->socket);
    free(channel->pending);
}
