#include "program.h"

#include "constants.h"
#include "ending.h"
#include "extension_text.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char check_function[] =
    "\n#define CHECK(status) check(status, __LINE__)\n"
    "static void check(cl_int status, int line)\n"
    "{\n"
    "    if (status != CL_SUCCESS) {\n"
    "        fprintf(stderr, \"line %d: unexpected error %d\\n\", line, status);\n"
    "        exit(2);\n"
    "    }\n"
    "}\n";

static const char load_function[] =
    "\nstatic void load(void *memory, size_t size, const char *name)\n"
    "{\n"
    "    char path[4096];\n"
    "    snprintf(path, sizeof path, \"%.*s%s\", (int)(sizeof __FILE__ - sizeof \"repro.c\"), "
    "__FILE__, name);\n"
    "    FILE *file = fopen(path, \"rb\");\n"
    "    if (!file || (!fread(memory, 1, size, file) && size) || fclose(file) != 0) {\n"
    "        fprintf(stderr, \"cannot read %s\\n\", path);\n"
    "        exit(2);\n"
    "    }\n"
    "}\n";

static const char event_callback[] =
    "\nstatic _Atomic int calls, given;\n"
    "static void CL_CALLBACK note_call(cl_event event, cl_int status, void *data)\n"
    "{\n"
    "    given = status;\n"
    "    calls++;\n"
    "}\n";

static const char release_callback[] =
    "\nstatic _Atomic int calls;\n"
    "static void CL_CALLBACK note_call(void *object, void *data)\n"
    "{\n"
    "    calls++;\n"
    "}\n";

static const char output_functions[] =
    "\nstatic FILE *output;\n"
    "static int console;\n"
    "static void capture_output(void)\n"
    "{\n"
    "    if (!(output = tmpfile()) || (console = dup(1)) < 0 || dup2(fileno(output), 1) < 0)\n"
    "        exit(2);\n"
    "}\n"
    "\nstatic int has_printed(const char *expected)\n"
    "{\n"
    "    static char printed[1 << 24] = \"\\n\";\n"
    "    fflush(stdout);\n"
    "    dup2(console, 1);\n"
    "    rewind(output);\n"
    "    printed[1 + fread(printed + 1, 1, sizeof printed - 2, output)] = 0;\n"
    "    char *start = strdup(expected), *nearest;\n"
    "    while (!(nearest = strstr(printed, start)))\n"
    "        start[strlen(start) - 1] = 0;\n"
    "    nearest += *nearest == '\\n';\n"
    "    printf(\"expected: %s\\n\", expected + (*expected == '\\n'));\n"
    "    printf(\"actual:   %.*s\\n\", (int)strcspn(nearest, \"\\n\"), nearest);\n"
    "    return strcmp(start, expected) == 0;\n"
    "}\n";

static const char wait_functions[] =
    "\nstatic void still_waits(int number)\n"
    "{\n"
    "    _exit(write(1, \"actual:   it waits\\n\", 19) > 0 ? status_if_waiting : 2);\n"
    "}\n"
    "\nstatic void expect_to_wait(const char *call)\n"
    "{\n"
    "    printf(\"expected: %s waits, since a user event is not set\\n\", call);\n"
    "    fflush(stdout);\n"
    "    signal(SIGALRM, still_waits);\n"
    "    alarm(2);\n"
    "}\n";

static const char repeat_function[] =
    "#include <sys/wait.h>\n#include <time.h>\n#include <unistd.h>\n"
    "\n/* The fault comes and goes. Each round is a new process, with its heap shifted. */\n"
    "static void repeat_until_wrong(void)\n"
    "{\n"
    "    const time_t end = time(NULL) + 10;\n"
    "    for (int round = 0, outcome = 0; round < 40 && time(NULL) < end; round++) {\n"
    "        if (!calloc(1, 24 + 16 * round) || !fork())\n"
    "            return;\n"
    "        if (wait(&outcome) < 0 || outcome)\n"
    "            exit(WIFEXITED(outcome) && outcome ? WEXITSTATUS(outcome) : 2);\n"
    "    }\n"
    "}\n";

static const char guard_function[] =
    "#include <sys/mman.h>\n#include <unistd.h>\n"
    "\n/* A copy that ends where a page begins that nothing may touch. */\n"
    "static void *guarded(const void *contents, size_t size)\n"
    "{\n"
    "    const size_t page = sysconf(_SC_PAGESIZE), room = (size / page + 1) * page;\n"
    "    char *start = mmap(0, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, "
    "0);\n"
    "    if (start == MAP_FAILED || mprotect(start + room, page, PROT_NONE) != 0)\n"
    "        exit(2);\n"
    "    return memcpy(start + room - size, contents, size);\n"
    "}\n";

static const char main_start[] =
    "    cl_platform_id platforms[64] = {0};\n"
    "    cl_device_id devices[64] = {0};\n"
    "    CHECK(clGetPlatformIDs(64, platforms, NULL));\n"
    "    cl_platform_id platform = platforms[argc > 1 ? atoi(argv[1]) & 63 : 0];\n"
    "    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, devices, NULL));\n"
    "    cl_device_id device = devices[argc > 2 ? atoi(argv[2]) & 63 : 0];\n"
    "    cl_int status;\n\n";

static void add_premise(struct listing *listing, const struct premise *premise)
{
    if (premise->platform_version) {
        listing_add(listing, "cl_version version = 0;");
        listing_add(listing, "clGetPlatformInfo(platform, CL_PLATFORM_NUMERIC_VERSION, sizeof "
                             "version, &version, NULL);");
        listing_add(listing, "if (version < CL_MAKE_VERSION(%u, %u, 0)) {",
                    CL_VERSION_MAJOR(premise->platform_version),
                    CL_VERSION_MINOR(premise->platform_version));
    } else if (*premise->extension) {
        listing_add(listing, "static char extensions[1 << 16];");
        listing_add(listing, "CHECK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof "
                             "extensions, extensions, NULL));");
        listing_add(listing, "if (!strstr(extensions, \"%.*s\")) {",
                    (int)strspn(premise->extension, NAME_CHARACTERS), premise->extension);
    } else if (premise->query) {
        char *query = constant_text(premise->query);
        listing_add(listing, "cl_bitfield offered;");
        listing_add(listing, "CHECK(clGetDeviceInfo(device, %s, sizeof offered, &offered, NULL));",
                    query);
        listing_add(listing, "if (offered & %#" PRIx64 ") {", (uint64_t)premise->absent_bits);
        free(query);
    } else {
        return;
    }
    listing_add(listing, "    printf(\"The rule does not apply to this driver: no verdict.\\n\");");
    listing_add(listing, "    return %d;", REPRO_NO_VERDICT);
    listing_add(listing, "}");
}

static void add_steps(struct replay *replay)
{
    const enum finding_kind kind = replay->finding->kind;
    add_premise(&replay->listing, &replay->trace->evidence.premise);
    if (kind == FINDING_CRASH || kind == FINDING_HANG) {
        listing_add(&replay->listing, "printf(\"expected: the calls return\\n\");");
        listing_add(&replay->listing, "fflush(stdout);");
    }
    if (kind == FINDING_HANG)
        listing_add(&replay->listing, "alarm(%d); /* a hang ends in SIGALRM */",
                    replay->finding->patience);
    if (kind == FINDING_PRINTED)
        listing_add(&replay->listing, "capture_output();");
    for (size_t i = 0; i < replay->trace->count; i++)
        if (replay->trace->steps[i]->is_kept)
            statements_add(replay, replay->trace->steps[i]);
}

/* Nothing in the title can end the comment or join the next line to it. */
static char *heading(const struct replay *replay, const char *title)
{
    char *safe = text_copy(title);
    for (char *at = safe; *at; at++)
        if (!strchr(NAME_CHARACTERS " ./:,", *at))
            *at = '_';
    const struct finding *finding = replay->finding;
    char *text = text_format(
        "/* %s\n"
        " * cc repro.c -lOpenCL -lm && ./a.out [PLATFORM [DEVICE]]\n"
        " * It exits with 0 on a right driver, and with 2 if it cannot tell. */\n"
        "#define CL_TARGET_OPENCL_VERSION 300\n"
        "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n"
        "#include <CL/cl.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n",
        safe);
    if (finding->kind == FINDING_HANG || finding->kind == FINDING_CALLBACK ||
        finding->kind == FINDING_PRINTED || finding->kind == FINDING_EARLY_RETURN)
        text_append(&text, "#include <unistd.h>\n");
    if (finding->kind == FINDING_EARLY_RETURN)
        text_append(&text, "#include <signal.h>\n\nenum { status_if_waiting = %d };%s",
                    ending_status_if_right(finding), wait_functions);
    if (finding->kind == FINDING_PRINTED)
        text_append(&text, "%s", output_functions);
    if (finding->comes_and_goes)
        text_append(&text, "%s", repeat_function);
    if (replay->has_guards)
        text_append(&text, "%s", guard_function);
    extension_append_heading(&text, replay);
    text_append(&text, "%s%s", check_function, replay->listing.files.count ? load_function : "");
    if (replay->has_idle_callbacks)
        text_append(&text, "\nstatic void do_nothing(void) {}\n");
    if (finding->kind == FINDING_CALLBACK)
        text_append(&text, "%s",
                    finding->wrong.step->call.function == CALL_clSetEventCallback
                        ? event_callback
                        : release_callback);
    text_append(&text, "\nint main(int argc, char **argv)\n{\n%s%s",
                finding->comes_and_goes ? "    repeat_until_wrong();\n" : "", main_start);
    free(safe);
    return text;
}

struct program program_write(struct trace *trace, const struct finding *finding, enum cut cut,
                             const char *folder, const char *title)
{
    char *body = NULL;
    size_t length = 0;
    struct replay replay = {{folder, .body = open_memstream(&body, &length)},
                            trace,
                            finding,
                            .trims_sources = cut == CUT_TIGHT,
                            .is_unfaithful = trace->has_gap && finding_needs_contents(finding)};
    if (!replay.listing.body)
        die("out of memory");
    add_steps(&replay);
    const enum finding_kind kind = replay.is_unfaithful ? FINDING_UNKNOWN : finding->kind;
    ending_add(&replay, kind);
    fclose(replay.listing.body);

    char *text = heading(&replay, title), *path = text_format("%s/repro.c", folder);
    text_append(&text, "%s}\n", body);
    struct program program = {replay.listing.files, .can_judge = kind != FINDING_UNKNOWN};
    for (const char *at = text; *at; at++)
        program.lines += *at == '\n';
    FILE *file = fopen(path, "w");
    const bool written = file && fputs(text, file) >= 0;
    program.is_damaged = !file || fclose(file) != 0 || !written || replay.listing.is_damaged;
    APPEND(program.files.items, program.files.count, path);
    words_free(&replay.listing.variables);
    free(replay.wrong_value);
    free(replay.least_value);
    free(text);
    free(body);
    return program;
}

void program_add_comment(struct program *program, const char *comment)
{
    FILE *file = fopen(program->files.items[program->files.count - 1], "a");
    const bool written = file && fprintf(file, "/* %s */\n", comment) > 0;
    program->is_damaged |= !file || fclose(file) != 0 || !written;
    program->lines++;
}

void program_remove(struct program *program)
{
    for (size_t i = 0; i < program->files.count; i++)
        unlink(program->files.items[i]);
    words_free(&program->files);
    *program = (struct program){0};
}
