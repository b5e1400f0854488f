#include "channel.h"

#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_BYTES = 16 << 10, MAX_MESSAGE_BYTES = 16 << 20 };

static void send_line(const struct channel *channel, json_t *message)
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

void channel_send_request(const struct channel *channel, const struct request *request)
{
    send_line(channel, codec_write(&request_shape, request));
}

void channel_send_reply(const struct channel *channel, const struct reply *reply)
{
    send_line(channel, codec_write(&reply_shape, reply));
}

/* NULL if no line has come; JSON's null for one that does not parse. */
static json_t *receive_line(struct channel *channel, bool wait)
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
    return message ? message : json_null();
}

/* Takes over `line`. A message that does not fit the shape is left zeroed. */
static bool decode(json_t *line, const struct shape *shape, void *message)
{
    char *problem = codec_read(shape, message, line);
    const bool fits = !problem;
    if (!fits)
        codec_free(shape, message);
    free(problem);
    json_decref(line);
    return fits;
}

bool channel_receive_request(struct channel *channel, struct request *request)
{
    json_t *line = receive_line(channel, true);
    return line && decode(line, &request_shape, request);
}

bool channel_receive_reply(struct channel *channel, struct reply *reply)
{
    json_t *line = receive_line(channel, false);
    if (!line)
        return false;
    /* Stray JSON must not read as an outcome whose members are all blank, which is a pass. */
    const bool has_kind = json_object_get(line, "kind") != NULL;
    if (decode(line, &reply_shape, reply) && has_kind)
        return true;
    reply_free(reply);
    reply->lost = true;
    reply->check.status = STATUS_CRASH;
    reply->check.message =
        text_copy("the worker's report is garbled: something overwrote its memory or descriptor");
    return true;
}

void channel_close(struct channel *channel)
{
    close(channel->socket);
    free(channel->pending);
}
