#include "snapshot_reader.h"

#include "clock.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A thread that blocks the signal, or is stuck in a kernel driver, never answers. */
enum { ANSWER_SECONDS = 1 };

struct snapshot snapshot_create(char **path)
{
    const int file = memfd_create("clafoutis-snapshot", MFD_CLOEXEC);
    const size_t bytes = sizeof(struct snapshot_header);
    void *header = ftruncate(file, (off_t)bytes) == 0
                       ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (header == MAP_FAILED)
        die("cannot share memory with a worker: %s", strerror(errno));
    *path = text_format("/proc/%d/fd/%d", (int)getpid(), file);
    return (struct snapshot){file, header};
}

void snapshot_destroy(struct snapshot *snapshot)
{
    munmap(snapshot->header, sizeof *snapshot->header);
    close(snapshot->file);
}

int snapshot_ask_threads(const struct snapshot *snapshot, pid_t group)
{
    const pid_t pid = snapshot->header->pid;
    char *path = text_format("/proc/%d/task", (int)pid);
    DIR *tasks = pid > 0 && getpgid(pid) == group ? opendir(path) : NULL;
    free(path);
    if (!tasks)
        return 0;
    snapshot->header->wants_threads = true;
    int count = 0;
    for (const struct dirent *task; (task = readdir(tasks));) {
        const pid_t thread = (pid_t)strtol(task->d_name, NULL, 10);
        count += thread > 0 && tgkill(pid, thread, SNAPSHOT_SIGNAL) == 0;
    }
    closedir(tasks);
    const double deadline = clock_now() + ANSWER_SECONDS;
    while (snapshot->header->threads_done < count && clock_now() < deadline)
        usleep(1000);
    return count;
}

bool snapshot_read_thread(const struct snapshot *snapshot, int slot, struct thread_copy *thread)
{
    memset(thread, 0, sizeof *thread);
    const ssize_t got = pread(snapshot->file, thread, sizeof *thread, snapshot_slot_offset(slot));
    return got >= (ssize_t)sizeof thread->state && thread->state.id;
}

struct unwinder *snapshot_unwinder(const struct snapshot *snapshot)
{
    enum { PIECE_BYTES = 64 << 10 };
    char *maps = allocate(SNAPSHOT_MAPS_BYTES + 1, 1);
    for (long at = 0; at < SNAPSHOT_MAPS_BYTES && (!at || maps[at - 1]); at += PIECE_BYTES)
        if (pread(snapshot->file, maps + at, PIECE_BYTES, SNAPSHOT_MAPS_OFFSET + at) < 0)
            break;
    struct unwinder *unwinder = unwinder_new(maps);
    free(maps);
    return unwinder;
}
