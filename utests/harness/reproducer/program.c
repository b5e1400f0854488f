#include "program.h"

#include "constants.h"
#include "statements.h"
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
    "        printf(\"line %d: unexpected error %d\\n\", line, status);\n"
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
    "        printf(\"cannot read %s\\n\", path);\n"
    "        exit(2);\n"
    "    }\n"
    "}\n";

static const char main_start[] =
    "\nint main(int argc, char **argv)\n"
    "{\n"
    "    cl_platform_id platforms[64] = {0};\n"
    "    cl_device_id devices[64] = {0};\n"
    "    CHECK(clGetPlatformIDs(64, platforms, NULL));\n"
    "    cl_platform_id platform = platforms[argc > 1 ? atoi(argv[1]) & 63 : 0];\n"
    "    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, devices, NULL));\n"
    "    cl_device_id device = devices[argc > 2 ? atoi(argv[2]) & 63 : 0];\n"
    "    cl_int status;\n\n";

/* With every user event complete, a right driver finishes all its queues. */
static void finish_all_work(struct replay *replay)
{
    const struct trace *trace = replay->trace;
    for (size_t i = 0; i < trace->count; i++)
        if (trace->steps[i]->is_kept && trace->steps[i]->made_count &&
            trace->steps[i]->call.function == CALL_clCreateUserEvent)
            listing_add(&replay->listing, "clSetUserEventStatus(%s, CL_COMPLETE);",
                        trace->steps[i]->made[0]->name);
    for (size_t i = 0; i < trace->object_count; i++)
        if (trace->objects[i]->kind == KIND_QUEUE && trace->objects[i]->is_needed)
            listing_add(&replay->listing, "clFinish(%s);", trace->objects[i]->name);
}

static bool is_released(const struct trace *trace)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->steps[i]->is_kept && step_effect(trace->steps[i]) == EFFECT_COUNTS)
            return true;
    return false;
}

static void add_status_verdict(struct replay *replay)
{
    const struct evidence_note *note = &replay->trace->evidence;
    const bool has_other = note->other != note->expected;
    char *expected = constant_text(note->expected), *other = constant_text(note->other);
    listing_add(&replay->listing, "printf(\"expected: %s gives %s (%d)%s%s\\n\");",
                functions[replay->finding->step->call.function].name, expected, note->expected,
                has_other ? " or " : "", has_other ? other : "");
    listing_add(&replay->listing, "printf(\"actual:   %%d\\n\", actual);");
    listing_add(&replay->listing, "return actual == %s%s%s ? 0 : 1;", expected,
                has_other ? " || actual == " : "", has_other ? other : "");
    free(expected);
    free(other);
}

static bool shows_as_float(const struct ocl_evidence *value)
{
    return value->is_float && value->size >= sizeof(float);
}

static void append_value(char **text, const struct ocl_evidence *value, uint64_t bits)
{
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    if (!shows_as_float(value))
        text_append(text, "%#" PRIx64, bits);
    else if (value->size == sizeof(float))
        text_append(text, "%.9g", narrow.value);
    else
        text_append(text, "%.17g", wide.value);
}

static void add_value_verdict(struct replay *replay)
{
    static const char *const integers[] = {
        [1] = "cl_uchar", [2] = "cl_ushort", [4] = "cl_uint", [8] = "cl_ulong"};
    const struct ocl_evidence *value = &replay->trace->evidence.value;
    const struct object *handle = trace_object(replay->trace, value->allowed[0].low);
    struct listing *listing = &replay->listing;
    char *expected = NULL;
    listing_add(listing, "%s bits;", integers[value->size]);
    listing_add(listing, "memcpy(&bits, %s, sizeof bits);", replay->wrong_value);
    for (int i = 0; i < value->count; i++) {
        const struct ocl_range range = value->allowed[i];
        const char *start = i ? "right |=" : "int right =";
        text_append(&expected, i ? ", or " : "%s", "");
        if (handle) {
            const char *name = handle->creator ? handle->name : kinds[handle->kind].word;
            text_append(&expected, "%s", name);
            listing_add(listing, "%s bits == (size_t)%s;", start, name);
            continue;
        }
        append_value(&expected, value, range.low);
        if (range.low == range.high) {
            listing_add(listing, "%s bits == %#" PRIx64 ";", start, range.low);
            continue;
        }
        text_append(&expected, " to ");
        append_value(&expected, value, range.high);
        listing_add(listing, "%s bits >= %#" PRIx64 " && bits <= %#" PRIx64 ";", start, range.low,
                    range.high);
    }
    listing_add(listing, "printf(\"expected: %s\\n\");", expected);
    if (shows_as_float(value)) {
        listing_add(listing, "%s actual;", value->size == sizeof(float) ? "float" : "double");
        listing_add(listing, "memcpy(&actual, &bits, sizeof actual);");
        listing_add(listing,
                    "printf(\"actual:   %%.%dg (%%#llx)\\n\", actual, (unsigned long long)bits);",
                    value->size == sizeof(float) ? 9 : 17);
    } else {
        listing_add(listing, "printf(\"actual:   %%#llx\\n\", (unsigned long long)bits);");
    }
    listing_add(listing, "return right ? 0 : 1;");
    free(expected);
}

/* The case may have waited for the value by means that are not kept, such as polling. */
static bool may_be_pending(const struct step *step)
{
    const int blocking = call_find(&step->call, KIND_BOOL);
    return step_effect(step) != EFFECT_ASKS_ONLY && (blocking < 0 || !step->call.words[blocking]);
}

static void add_verdict(struct replay *replay, enum finding_kind kind)
{
    const bool stopped = kind == FINDING_CRASH || kind == FINDING_HANG;
    if ((stopped || (kind == FINDING_VALUE && may_be_pending(replay->finding->step))) &&
        !is_released(replay->trace))
        finish_all_work(replay);
    fputc('\n', replay->listing.body);
    if (kind == FINDING_STATUS) {
        add_status_verdict(replay);
    } else if (kind == FINDING_VALUE) {
        add_value_verdict(replay);
    } else {
        listing_add(&replay->listing, "printf(\"%s\\n\");",
                    stopped ? "actual:   they did"
                            : "These are the check's calls, but not its comparison: no verdict.");
        listing_add(&replay->listing, "return %d;", stopped ? REPRO_RIGHT : REPRO_NO_VERDICT);
    }
}

static void add_steps(struct replay *replay)
{
    const enum finding_kind kind = replay->finding->kind;
    if (kind == FINDING_CRASH || kind == FINDING_HANG) {
        listing_add(&replay->listing, "printf(\"expected: the calls return\\n\");");
        listing_add(&replay->listing, "fflush(stdout);");
    }
    if (kind == FINDING_HANG)
        listing_add(&replay->listing, "alarm(%d); /* a hang ends in SIGALRM */",
                    REPRO_PATIENCE_SECONDS);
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
    char *text =
        text_format("/* %s\n"
                    " * cc repro.c -lOpenCL -lm && ./a.out [PLATFORM [DEVICE]]\n"
                    " * It exits with 0 on a right driver, and with 2 if it cannot tell. */\n"
                    "#define CL_TARGET_OPENCL_VERSION 300\n"
                    "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n"
                    "#include <CL/cl.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include "
                    "<string.h>\n%s%s%s%s%s",
                    safe, replay->finding->kind == FINDING_HANG ? "#include <unistd.h>\n" : "",
                    check_function, replay->listing.files.count ? load_function : "",
                    replay->has_callbacks ? "\nstatic void do_nothing(void) {}\n" : "", main_start);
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
                            .trims_sources = cut == CUT_TIGHT};
    if (!replay.listing.body)
        die("out of memory");
    add_steps(&replay);
    const enum finding_kind kind = replay.lacks_objects ? FINDING_UNKNOWN : finding->kind;
    add_verdict(&replay, kind);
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
    free(text);
    free(body);
    return program;
}

void program_remove(struct program *program)
{
    for (size_t i = 0; i < program->files.count; i++)
        unlink(program->files.items[i]);
    words_free(&program->files);
    *program = (struct program){0};
}
