#include "board.h"

#include "call_text.h"
#include "extents.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PLACES = 32, SHOWN_BYTES = 200 };
enum { FREE, BEING_WRITTEN, POSTED };

struct place {
    atomic_int state;
    uint32_t function;
    uint64_t words[MAX_PARAMETERS];
    uint8_t lengths[MAX_PARAMETERS];
    char data[MAX_PARAMETERS][SHOWN_BYTES];
};

struct board {
    struct place *places;
    int file;
};

static _Thread_local struct place latest, latest_launch;

static struct board *map_board(int file)
{
    void *places =
        mmap(NULL, PLACES * sizeof(struct place), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (places == MAP_FAILED)
        return NULL;
    struct board *board = allocate(1, sizeof *board);
    *board = (struct board){places, file};
    return board;
}

struct board *board_create(char **path)
{
    const int file = memfd_create("clafoutis-calls", MFD_CLOEXEC);
    struct board *board =
        ftruncate(file, PLACES * sizeof(struct place)) == 0 ? map_board(file) : NULL;
    if (!board)
        die("cannot share memory with a worker: %s", strerror(errno));
    *path = text_format("/proc/%d/fd/%d", (int)getpid(), file);
    return board;
}

struct board *board_open(const char *path)
{
    return map_board(open(path, O_RDWR | O_CLOEXEC));
}

void board_destroy(struct board *board)
{
    munmap(board->places, PLACES * sizeof(struct place));
    close(board->file);
    free(board);
}

/* A case may overstate the length of a list on purpose, for the driver to refuse. */
__attribute__((no_sanitize("address"))) static void
copy_unchecked(char *to, const volatile char *from, size_t length)
{
    for (size_t i = 0; i < length; i++)
        to[i] = from[i];
}

static bool is_shown(enum role role)
{
    return role == ROLE_OBJECTS || role == ROLE_SIZES || role == ROLE_TEXT ||
           role == ROLE_PROPERTIES || role == ROLE_FORMAT || role == ROLE_SHAPE;
}

int board_post(struct board *board, const struct call *call)
{
    int index = 0;
    for (int free = FREE;
         !atomic_compare_exchange_strong(&board->places[index].state, &free, BEING_WRITTEN);
         free = FREE)
        if (++index == PLACES)
            return -1;
    struct place *place = &board->places[index];
    place->function = call->function;
    memcpy(place->words, call->words, sizeof place->words);
    for (int i = 0; call_kind(call, i) != KIND_NOTHING; i++) {
        struct bytes data = call->data[i];
        if (is_shown(call_role(call, i)))
            data = (struct bytes){pointer_of(call->words[i]),
                                  extent_of_argument(call, i, (struct extent_context){0})};
        place->lengths[i] = data.length < SHOWN_BYTES ? data.length : SHOWN_BYTES;
        copy_unchecked(place->data[i], data.start, place->lengths[i]);
    }
    atomic_store_explicit(&place->state, POSTED, memory_order_release);
    memcpy(&latest, place, sizeof latest);
    if (call->function == CALL_clEnqueueNDRangeKernel)
        memcpy(&latest_launch, place, sizeof latest_launch);
    return index;
}

void board_remove(struct board *board, int place)
{
    atomic_store_explicit(&board->places[place].state, FREE, memory_order_release);
}

/* The call's data stays in the place. */
static bool read_place(const struct place *place, struct call *call)
{
    if (place->state != POSTED || place->function >= FUNCTION_COUNT)
        return false;
    *call = (struct call){.function = place->function};
    memcpy(call->words, place->words, sizeof call->words);
    for (int i = 0; i < MAX_PARAMETERS; i++)
        call->data[i] = (struct bytes){place->data[i], place->lengths[i] % (SHOWN_BYTES + 1)};
    return true;
}

bool board_latest_call(struct call *call)
{
    return read_place(&latest, call);
}

bool board_latest_launch(struct call *call)
{
    return read_place(&latest_launch, call);
}

void board_forget_latest(void)
{
    latest.state = latest_launch.state = FREE;
}

/* The watched process may still run, or may have scribbled on the board. */
char *board_text(const struct board *board)
{
    char *text = NULL;
    for (int index = 0; index < PLACES; index++) {
        struct place place;
        memcpy(&place, &board->places[index], sizeof place);
        struct call call;
        if (!read_place(&place, &call))
            continue;
        char *line = call_text(&call);
        text_append(&text, "%s%s", text ? "\n" : "", line);
        free(line);
    }
    return text;
}
