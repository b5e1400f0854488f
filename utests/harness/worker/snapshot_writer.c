#include "snapshot_writer.h"

#include "snapshot.h"
#include "text.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SMALLEST_PAGE = 4096, RED_ZONE_BYTES = 128, PATIENCE_MILLISECONDS = 2000 };

static struct snapshot_header unshared, *header = &unshared;
/* The file is opened afresh for each thread, since a case may have closed any descriptor. */
static char *file_path;
static const char *noted_file;
static atomic_bool crash_is_claimed;

bool snapshot_open(const char *path)
{
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    void *shared = mmap(NULL, sizeof *header, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (shared == MAP_FAILED)
        return false;
    file_path = text_copy(path);
    header = shared;
    header->pid = getpid();
    return true;
}

void snapshot_clear(void)
{
    header->line = 0;
    header->crash_signal = 0;
    header->trying[0] = '\0';
    crash_is_claimed = false;
}

void snapshot_note_site(const struct ocl_site *site)
{
    if (site->file && site->file != noted_file) {
        const size_t length = strlen(site->file), most = sizeof header->file - 1;
        snprintf(header->file, sizeof header->file, "%s",
                 site->file + (length > most ? length - most : 0));
        noted_file = site->file;
    }
    header->line = site->line;
    header->is_in_line = site->in_call;
}

void snapshot_note_trying(const char *text)
{
    memcpy(header->trying, text, strnlen(text, sizeof header->trying - 1) + 1);
}

/* Through the kernel, which refuses memory that cannot be read, and past any sanitizer. */
static bool write_at(int file, long offset, const void *bytes, size_t count)
{
    return lseek(file, offset, SEEK_SET) == offset &&
           syscall(SYS_write, file, bytes, count) == (long)count;
}

static void copy_maps(int file)
{
    const int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    char piece[1024];
    long length = 0;
    for (ssize_t got; (got = read(maps, piece, sizeof piece)) > 0; length += got)
        if (length + got >= SNAPSHOT_MAPS_BYTES ||
            !write_at(file, SNAPSHOT_MAPS_OFFSET + length, piece, got))
            break;
    write_at(file, SNAPSHOT_MAPS_OFFSET + length, "", 1);
    close(maps);
}

/* An exhausted stack begins with pages that are not there. */
static void copy_stack(int file, long offset, uintptr_t start)
{
    bool has_begun = false;
    for (long at = 0; at < SNAPSHOT_STACK_BYTES; at += SMALLEST_PAGE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        const bool copied = write_at(file, offset + at, (void *)(start + at), SMALLEST_PAGE);
        if (has_begun && !copied)
            return;
        has_begun = copied;
    }
}

static void take_registers(struct snapshot_thread *thread, const ucontext_t *context)
{
#if defined __x86_64__
    static const int order[SNAPSHOT_REGISTERS] = {
        REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
        REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    for (int i = 0; i < SNAPSHOT_REGISTERS; i++)
        thread->registers[i] = context->uc_mcontext.gregs[order[i]];
    thread->pc = context->uc_mcontext.gregs[REG_RIP];
#elif defined __aarch64__
    for (int i = 0; i < SNAPSHOT_STACK_POINTER; i++)
        thread->registers[i] = context->uc_mcontext.regs[i];
    thread->registers[SNAPSHOT_STACK_POINTER] = context->uc_mcontext.sp;
    thread->pc = context->uc_mcontext.pc;
#else
    (void)thread, (void)context;
#endif
}

static void write_thread(int slot, struct snapshot_thread thread, const ucontext_t *context)
{
    thread.id = gettid();
    take_registers(&thread, context);
    thread.stack_start =
        (thread.registers[SNAPSHOT_STACK_POINTER] - RED_ZONE_BYTES) / SMALLEST_PAGE * SMALLEST_PAGE;
    const int file = open(file_path, O_WRONLY | O_CLOEXEC);
    if (slot <= SNAPSHOT_CRASH_SLOT + 1)
        copy_maps(file);
    copy_stack(file, snapshot_slot_offset(slot) + (long)sizeof thread, thread.stack_start);
    write_at(file, snapshot_slot_offset(slot), &thread, sizeof thread);
    close(file);
}

void snapshot_write_crash(int signal, const siginfo_t *info, const ucontext_t *context)
{
    /* A child that the case or the driver has forked shares the file. */
    if (header->pid != getpid())
        return;
    if (!atomic_exchange(&crash_is_claimed, true)) {
        const bool has_address = (signal == SIGSEGV || signal == SIGBUS) && info &&
                                 info->si_code > 0 && info->si_code != SI_KERNEL;
        const struct snapshot_thread thread = {.is_in_exit_handler = signal == SNAPSHOT_EXIT,
                                               .has_fault_address = has_address,
                                               .fault_address =
                                                   has_address ? (uintptr_t)info->si_addr : 0};
        write_thread(SNAPSHOT_CRASH_SLOT, thread, context);
        header->crash_signal = signal;
    }
    /* A kernel crashes on many threads at once, and the first to go on would end them all. */
    for (int i = 0; i < PATIENCE_MILLISECONDS && !header->crash_signal; i++)
        poll(NULL, 0, 1);
}

bool snapshot_write_hung_thread(const ucontext_t *context)
{
    if (!header->wants_threads || header->pid != getpid())
        return false;
    const int slot = ++header->threads_begun;
    if (slot <= SNAPSHOT_MAX_THREADS)
        write_thread(slot, (struct snapshot_thread){0}, context);
    header->threads_done++;
    return true;
}
