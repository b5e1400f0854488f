#include "backtrace.h"

#include "files.h"
#include "text.h"

#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FRAMES = 256, MAX_SHOWN_FRAMES = 32, ONLY_THREAD = 1 };

struct unwinder {
    Dwfl *dwfl;
    const struct thread_copy *thread;
    struct snapshot_thread start;
    Dwarf_Addr addresses[MAX_FRAMES];
    size_t count;
};

/* libdw's own would open a GPU's device file, and attach to the process for a deleted library. */
static int open_library(Dwfl_Module *module, void **data, const char *path, Dwarf_Addr base,
                        char **opened_path, Elf **elf)
{
    (void)module, (void)data, (void)base, (void)elf;
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    *opened_path = text_copy(path);
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* Separate debug files take long to unpack, and libdw would ask a server for missing ones. */
/* NOLINTNEXTLINE(readability-non-const-parameter) */
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word crc, char **path)
{
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)crc, (void)path;
    return -1;
}

static pid_t next_thread(Dwfl *dwfl, void *unwinder, void **thread)
{
    (void)dwfl;
    const bool is_first = !*thread;
    *thread = unwinder;
    return is_first ? ONLY_THREAD : 0;
}

static bool read_stack(Dwfl *dwfl, Dwarf_Addr address, Dwarf_Word *word, void *argument)
{
    (void)dwfl;
    const struct thread_copy *thread = ((struct unwinder *)argument)->thread;
    const uint64_t offset = address - thread->state.stack_start;
    if (offset > sizeof thread->stack - sizeof *word)
        return false;
    memcpy(word, thread->stack + offset, sizeof *word);
    return true;
}

static bool set_registers(Dwfl_Thread *thread, void *argument)
{
    const struct snapshot_thread *start = &((struct unwinder *)argument)->start;
    dwfl_thread_state_register_pc(thread, start->pc);
    return dwfl_thread_state_registers(thread, 0, SNAPSHOT_REGISTERS, start->registers);
}

struct unwinder *unwinder_new(const char *maps)
{
    static const Dwfl_Callbacks finders = {open_library, .find_debuginfo = find_no_debug_file};
    static const Dwfl_Thread_Callbacks readers = {next_thread, .memory_read = read_stack,
                                                  .set_initial_registers = set_registers};
    struct unwinder *unwinder = allocate(1, sizeof *unwinder);
    Dwfl *dwfl = unwinder->dwfl = dwfl_begin(&finders);
    FILE *text = fmemopen((void *)maps, strlen(maps), "r");
    const bool is_ready = dwfl && text && dwfl_linux_proc_maps_report(dwfl, text) == 0 &&
                          dwfl_report_end(dwfl, NULL, NULL) == 0 &&
                          dwfl_attach_state(dwfl, NULL, ONLY_THREAD, &readers, unwinder);
    if (text)
        fclose(text);
    if (is_ready)
        return unwinder;
    unwinder_free(unwinder);
    return NULL;
}

void unwinder_free(struct unwinder *unwinder)
{
    if (unwinder)
        dwfl_end(unwinder->dwfl);
    free(unwinder);
}

static int add_frame(Dwfl_Frame *frame, void *argument)
{
    struct unwinder *unwinder = argument;
    Dwarf_Addr pc;
    bool was_interrupted;
    if (!dwfl_frame_pc(frame, &pc, &was_interrupted))
        return DWARF_CB_ABORT;
    /* A return address may belong to the next line, or the next function. */
    unwinder->addresses[unwinder->count++] = was_interrupted ? pc : pc - 1;
    return unwinder->count < MAX_FRAMES ? DWARF_CB_OK : DWARF_CB_ABORT;
}

/* After a call through a bad pointer there is no code to unwind, so this undoes the call. */
static void return_to_caller(struct unwinder *unwinder)
{
    struct snapshot_thread *start = &unwinder->start;
#if defined __x86_64__
    uint64_t *stack_pointer = &start->registers[SNAPSHOT_STACK_POINTER];
    read_stack(NULL, *stack_pointer, &start->pc, unwinder);
    *stack_pointer += sizeof start->pc;
    start->registers[SNAPSHOT_REGISTERS - 1] = --start->pc;
#elif defined __aarch64__
    enum { LINK_REGISTER = 30 };
    start->pc = start->registers[LINK_REGISTER] - 1;
#else
    (void)start;
#endif
}

struct frame {
    const char *path, *library; /* NULL outside any file */
    const char *function, *source;
    int line;
    uint64_t offset;
};

static struct frame name_frame(Dwfl *dwfl, Dwarf_Addr address)
{
    struct frame frame = {0};
    Dwfl_Module *module = dwfl_addrmodule(dwfl, address);
    Dwarf_Addr bias = 0, end = 0;
    const char *path = dwfl_module_info(module, NULL, NULL, &end, NULL, NULL, NULL, NULL);
    if (!path || address >= end || !dwfl_module_getelf(module, &bias))
        return frame;
    frame = (struct frame){path, basename(path), .offset = address - bias};
    GElf_Off into;
    GElf_Sym symbol;
    const char *name = dwfl_module_addrinfo(module, address, &into, &symbol, NULL, NULL, NULL);
    frame.function = name && into < symbol.st_size ? name : NULL;
    Dwfl_Line *line = dwfl_module_getsrc(module, address);
    frame.source = line ? dwfl_lineinfo(line, NULL, &frame.line, NULL, NULL, NULL) : NULL;
    return frame;
}

static void append_frame(char **text, const struct frame *frame)
{
    text_append(text, "\n  %s", frame->library ? frame->library : "code outside any library");
    if (frame->library && !frame->source)
        text_append(text, "+%#" PRIx64, frame->offset);
    if (frame->function)
        text_append(text, "  %.200s", frame->function);
    if (frame->source)
        text_append(text, "  %s:%d", basename(frame->source), frame->line);
}

/* These crash or wait on behalf of their caller. */
static bool is_system_library(const char *library)
{
    static const char *const prefixes[] = {"libc.so",   "libc-",    "libm.so",   "libpthread",
                                           "libstdc++", "libc++",   "libgcc_s",  "ld-linux",
                                           "libasan",   "libtsan.", "vgpreload_"};
    for (size_t i = 0; library && i < COUNT(prefixes); i++)
        if (text_starts_with(library, prefixes[i]))
            return true;
    return false;
}

/* A stripped library names few functions, and the nearest caller with a name then stands in. */
static char *place_of(const struct frame *frames, size_t count)
{
    const struct frame *frame = frames, *end = frames + count;
    while (frame < end && is_system_library(frame->library))
        frame++;
    if (frame == end)
        return count ? text_copy(frames->library) : NULL;
    if (!frame->library)
        return text_copy("generated code");
    char *place = text_copy(text_equal(frame->path, own_executable()) ? "the test's own code"
                                                                      : frame->library);
    const struct frame *named = frame;
    while (named < end && !named->function)
        named++;
    if (named < end && named->path == frame->path)
        text_append(&place, " (%s%.*s)", named == frame ? "" : "under ",
                    (int)strcspn(named->function, ".@"), named->function);
    return place;
}

struct backtrace backtrace_of(struct unwinder *unwinder, const struct thread_copy *thread)
{
    struct backtrace backtrace = {0};
    unwinder->thread = thread;
    unwinder->start = thread->state;
    unwinder->count = 0;
    if (thread->state.has_fault_address && thread->state.fault_address == thread->state.pc) {
        text_append(&backtrace.frames, "\n  a jump to an address without code");
        return_to_caller(unwinder);
    }
    /* It ends with an error wherever the copy of the stack or the unwinding tables end. */
    if (unwinder->start.pc)
        dwfl_getthread_frames(unwinder->dwfl, ONLY_THREAD, add_frame, unwinder);

    struct frame frames[MAX_SHOWN_FRAMES];
    size_t shown = 0, next = thread->state.is_in_exit_handler != 0;
    while (next < unwinder->count && shown < MAX_SHOWN_FRAMES) {
        const size_t first = next;
        while (next < unwinder->count && unwinder->addresses[next] == unwinder->addresses[first])
            next++;
        frames[shown] = name_frame(unwinder->dwfl, unwinder->addresses[first]);
        /* From here on it is the same for every case. */
        if (text_equal(frames[shown].function, "steps_run")) {
            next = unwinder->count;
            break;
        }
        append_frame(&backtrace.frames, &frames[shown++]);
        if (next - first > 1)
            text_append(&backtrace.frames, "  (%zu times%s)", next - first,
                        next == MAX_FRAMES ? " or more" : "");
    }
    if (next < unwinder->count)
        text_append(&backtrace.frames, "\n  ...");
    /* The loader jumps through the driver's table of entry points, and so leaves no frame. */
    const bool is_null_call =
        !thread->state.pc && shown && text_equal(frames->path, own_executable());
    backtrace.place =
        is_null_call ? text_copy("a null function, such as an entry point that the driver lacks")
                     : place_of(frames, shown);
    return backtrace;
}

void backtrace_free(struct backtrace *backtrace)
{
    free(backtrace->frames);
    free(backtrace->place);
}
