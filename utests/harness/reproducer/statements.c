#include "statements.h"

#include "call_text.h"
#include "extension_text.h"
#include "kernel_text.h"
#include "limit_text.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What stands in for memory of a size that no host has, and how much of an address is kept. */
enum { STAND_IN_BYTES = 4096, KEPT_ALIGNMENT = 128 };
/* Another driver's text may be longer than the recorded one. */
enum { TEXT_ROOM = 1 << 16 };

static bool is_finding(const struct writer *writer, int argument)
{
    const struct finding *finding = writer->replay->finding;
    return finding->kind == FINDING_VALUE && finding->wrong.step == writer->step &&
           finding->wrong.argument == argument;
}

/* Contents that nothing depends on are left as zeros. */
static bool contents_matter(const struct writer *writer, int index)
{
    const struct step *step = writer->step;
    const enum kind kind = call_kind(&step->call, index);
    if (kinds[kind].role == ROLE_OUTPUT)
        return is_finding(writer, index);
    if (kind == KIND_CONTENTS || kind == KIND_PIXELS)
        return step->made_count && step->made[0]->root->contents_are_needed;
    return step_effect(step) != EFFECT_WRITES || step->use_count < 2 ||
           step->uses[1].object->root->contents_are_needed;
}

static bool is_step_of(const struct writer *writer, enum finding_kind kind)
{
    return writer->replay->finding->kind == kind &&
           writer->replay->finding->wrong.step == writer->step;
}

/* A crash may come from going past the end of an argument, which shows only before a guard page. */
static char *guarded_if_crashing(struct writer *writer, const char *name, size_t length)
{
    if (!length || !is_step_of(writer, FINDING_CRASH))
        return text_format("(void *)%s", name);
    writer->replay->has_guards = true;
    return text_format("guarded(%s, %zu)", name, length);
}

static char *text_room_argument(struct writer *writer, int index)
{
    const char *name = listing_name(writer->listing, "answer");
    listing_add(writer->listing, "static char %s[%d];", name, TEXT_ROOM + 1);
    text_replace(&writer->arguments[index - 1], text_format("%d", TEXT_ROOM));
    return text_copy(name);
}

/* A driver passes over a null place, so the judged query needs a real one. */
static char *binary_place_argument(struct writer *writer)
{
    const char *name = listing_name(writer->listing, "size");
    listing_add(writer->listing, "size_t %s = 0;", name);
    listing_add(writer->listing,
                "clGetProgramInfo(%s, CL_PROGRAM_BINARY_SIZES, sizeof %s, &%s, NULL);",
                writer->arguments[0], name, name);
    return text_format("(void *[]){malloc(%s + 1)}", name);
}

static char *memory_argument(struct writer *writer, int index)
{
    const struct call *call = &writer->step->call;
    const enum kind kind = call_kind(call, index);
    const struct bytes data = call->data[index];
    if (step_object(writer->step, call->words[index]))
        return writer_name(writer, KIND_VALUE, call->words[index]);
    if (kind == KIND_ANSWER && is_step_of(writer, FINDING_TEXT))
        return text_room_argument(writer, index);
    if (kind == KIND_ANSWER && is_step_of(writer, FINDING_STATUS) &&
        call_asks_program(call, CL_PROGRAM_BINARIES) && data.length == sizeof(void *) &&
        bytes_number(data, data.length, 0))
        return binary_place_argument(writer);
    char *handle = kind == KIND_VALUE ? writer_handle_value(writer, data) : NULL;
    if (handle)
        return handle;
    const int skew =
        step_lends_memory(writer->step, index) ? (int)(call->words[index] % KEPT_ALIGNMENT) : -1;
    const char *name = writer_add_bytes(writer, kinds[kind].word,
                                        contents_matter(writer, index) ? data : (struct bytes){0},
                                        data.length ? data.length : STAND_IN_BYTES, skew);
    for (size_t i = 0; i < writer->step->made_count; i++)
        if (writer->step->made[i]->argument == index)
            snprintf(writer->step->made[i]->name, sizeof writer->step->made[i]->name,
                     "(*(char **)%s)", name);
    if (kind == KIND_FORMATS_OUT)
        return guarded_if_crashing(writer, name, data.length);
    return text_format("%s%s", strstr(kinds[kind].type, "void") ? "" : "(void *)", name);
}

/* Only where every use of the program is a kernel created by name. */
static struct words kernels_of_program(const struct writer *writer)
{
    const struct trace *trace = writer->replay->trace;
    const struct object *program = writer->step->made_count ? writer->step->made[0] : NULL;
    struct words kernels = {0};
    for (size_t i = 0; program && i < trace->count; i++) {
        const struct step *step = trace->steps[i];
        if (!step->is_kept || step_object(step, program->handle) != program)
            continue;
        if (step == writer->replay->finding->wrong.step ||
            (step->call.function != CALL_clCreateKernel &&
             step->call.function != CALL_clBuildProgram)) {
            words_free(&kernels);
            return (struct words){0};
        }
        if (step->call.function == CALL_clCreateKernel)
            APPEND(kernels.items, kernels.count,
                   strndup(step->call.data[1].start, step->call.data[1].length));
    }
    return kernels;
}

/* The pieces were recorded end to end, and are given as one. */
static char *source_argument(struct writer *writer, int index)
{
    struct bytes source = writer->step->call.data[index];
    if (!source.length)
        return text_copy("(const char *[]){NULL}");
    char *trimmed = strndup(source.start, source.length);
    struct words kernels = kernels_of_program(writer);
    if (writer->replay->trims_sources && kernels.count) {
        kernel_text_trim(trimmed, &kernels);
        source = (struct bytes){trimmed, strlen(trimmed)};
    }
    char *text = text_format("(const char *[]){%s}", listing_add_source(writer->listing, source));
    text_replace(&writer->arguments[index - 1], text_copy("1"));
    writer->arguments[index + 1] = text_copy("NULL");
    words_free(&kernels);
    free(trimmed);
    return text;
}

/* A binary that the driver gave is asked for again; any other is a constant. */
static char *binary_argument(struct writer *writer, int index)
{
    const struct bytes data = writer->step->call.data[index];
    const struct object *given = step_object(writer->step, binary_handle(data));
    /* Nothing was recorded, though it has a length. */
    if (!data.length && bytes_number(writer->step->call.data[index - 1], sizeof(size_t), 0))
        return text_copy("(const unsigned char *[]){NULL}");
    if (!given) {
        char *binary = guarded_if_crashing(
            writer, listing_add_bytes(writer->listing, "binary", data, data.length + 1, -1),
            data.length);
        text_replace(&binary, text_format("(const unsigned char *[]){%s}", binary));
        return binary;
    }
    text_replace(&writer->arguments[index - 1], text_format("&%s_size", given->name));
    return text_format("(const unsigned char *[]){%s}", given->name);
}

static void add_binary_query(struct writer *writer, struct object *binary)
{
    char *program = writer_name(writer, KIND_PROGRAM, writer->step->call.words[0]);
    const char *name = listing_name(writer->listing, "binary");
    snprintf(binary->name, sizeof binary->name, "%s", name);
    listing_add(writer->listing, "size_t %s_size;", name);
    listing_add(
        writer->listing,
        "CHECK(clGetProgramInfo(%s, CL_PROGRAM_BINARY_SIZES, sizeof(size_t), &%s_size, NULL));",
        program, name);
    listing_add(writer->listing, "unsigned char *%s = malloc(%s_size);", name, name);
    listing_add(writer->listing,
                "CHECK(clGetProgramInfo(%s, CL_PROGRAM_BINARIES, sizeof %s, &%s, NULL));", program,
                name, name);
    free(program);
}

static char *new_objects_argument(struct writer *writer, int index)
{
    const struct step *step = writer->step;
    const struct kind_info *kind = &kinds[call_kind(&step->call, index)];
    const int type_length = (int)strlen(kind->type) - 2;
    const bool is_one = kind->extent == EXTENT_ONE;
    const char *name = listing_name(writer->listing, kind->word);
    if (is_one)
        listing_add(writer->listing, "%.*s %s = 0;", type_length, kind->type, name);
    else
        listing_add(writer->listing, "%.*s %s[%zu];", type_length, kind->type, name,
                    step->call.data[index].length / kind->element + 1);
    for (size_t i = 0; i < step->made_count; i++)
        if (step->made[i]->argument == index)
            snprintf(step->made[i]->name, sizeof step->made[i]->name, is_one ? "%s" : "%s[%d]",
                     name, step->made[i]->element);
    return text_format("%s%s", is_one ? "&" : "", name);
}

static char *number_argument(struct writer *writer, int index)
{
    const struct call *call = &writer->step->call;
    const struct kind_info *kind = &kinds[call_kind(call, index)];
    const char *name = listing_name(writer->listing, kind->word);
    listing_add(writer->listing, "%.*s %s = %#" PRIx64 ";", (int)strlen(kind->type) - 2, kind->type,
                name,
                is_finding(writer, index) ? bytes_number(call->data[index], kind->element, 0) : 0);
    return text_format("&%s", name);
}

static char *callback_argument(struct writer *writer, int index)
{
    const struct finding *finding = writer->replay->finding;
    const enum kind kind = call_kind(&writer->step->call, index);
    if (finding->kind == FINDING_CALLBACK && finding->wrong.step == writer->step)
        return text_copy(kind == KIND_ON_EVENT ? "note_call" : "(void *)note_call");
    writer->replay->has_idle_callbacks = true;
    writer->replay->is_unfaithful |= kind == KIND_NATIVE && finding->kind == FINDING_VALUE;
    return text_copy("(void *)do_nothing");
}

static char *places_argument(const struct writer *writer, int index)
{
    const struct call *call = &writer->step->call;
    const int block = call_find(call, KIND_BLOCK);
    char *text = text_copy("(const void *[]){");
    for (size_t i = 0; i < call->data[index].length / sizeof(void *); i++)
        text_append(&text, "(char *)%s + %" PRIu64 ", ", writer->arguments[block],
                    bytes_number(call->data[index], sizeof(void *), i) - call->words[block]);
    text_append(&text, "NULL}");
    return text;
}

static char *argument(struct writer *writer, int index)
{
    const struct call *call = &writer->step->call;
    const enum role role = call_role(call, index);
    if (role == ROLE_STATUS_OUT)
        return text_copy(!call->words[index] && is_step_of(writer, FINDING_OBJECT) ? "NULL"
                                                                                   : "&status");
    char *text = argument_text(call, index, (struct namer){writer_name, writer, limit_text});
    if (text)
        return text;
    switch (role) {
    case ROLE_SOURCE:
        return source_argument(writer, index);
    case ROLE_BINARY:
        return binary_argument(writer, index);
    case ROLE_NEW_OBJECTS:
        return new_objects_argument(writer, index);
    case ROLE_NUMBER_OUT:
        return number_argument(writer, index);
    case ROLE_CALLBACK:
        return callback_argument(writer, index);
    case ROLE_USER_DATA:
        return text_copy(call->words[index - 1] ? "NULL" : "&status");
    case ROLE_PLACES:
        return places_argument(writer, index);
    case ROLE_UPDATES:
        return extension_updates_text(writer, index);
    case ROLE_NOTIFIER:
        return text_copy("NULL");
    default:
        return memory_argument(writer, index);
    }
}

/* The pitches of an image's mapping are the driver's to choose, so they are kept in variables. */
static char *place_in_mapping(const struct object *mapping, const char *z, const char *y)
{
    const struct layout layout = mapping->creator->mapping;
    char *place = text_copy(mapping->name);
    if (layout.slices > 1)
        text_append(&place, " + %s * %s_slice_pitch", z, mapping->name);
    if (layout.rows > 1)
        text_append(&place, " + %s * %s_row_pitch", y, mapping->name);
    return place;
}

static void add_host_writes(struct writer *writer, int index)
{
    const struct call *call = &writer->step->call;
    const struct object *mapping = step_object(writer->step, call->words[index]);
    if (!call->data[index].length || !mapping || !object_is_address(mapping) ||
        !mapping->root->contents_are_needed)
        return;
    const struct layout layout = mapping->creator->mapping;
    const size_t length = call->data[index].length;
    const char *name = writer_add_bytes(writer, "written", call->data[index], length, -1);
    if (layout.rows * layout.slices <= 1) {
        listing_add(writer->listing, "memcpy(%s, %s, %zu);", writer->arguments[index], name,
                    length);
        return;
    }
    char *place = place_in_mapping(mapping, "z", "y");
    listing_add(writer->listing, "for (size_t z = 0; z < %zu; z++)", layout.slices);
    listing_add(writer->listing, "    for (size_t y = 0; y < %zu; y++)", layout.rows);
    listing_add(writer->listing, "        memcpy(%s, (char *)%s + z * %zu + y * %zu, %zu);", place,
                name, layout.slice_pitch, layout.row_pitch, layout.row);
    free(place);
}

static char *address_of(const struct writer *writer, struct place value)
{
    const struct layout layout = writer->step->mapping;
    size_t rest = value.offset;
    if (value.argument >= 0)
        return text_format("(char *)%s + %zu", writer->arguments[value.argument], rest);
    char z[24], y[24];
    snprintf(z, sizeof z, "%zu", layout.slices > 1 ? rest / layout.slice_pitch : 0);
    rest %= layout.slices > 1 ? layout.slice_pitch : SIZE_MAX;
    snprintf(y, sizeof y, "%zu", layout.rows > 1 ? rest / layout.row_pitch : 0);
    rest %= layout.rows > 1 ? layout.row_pitch : SIZE_MAX;
    char *place = place_in_mapping(writer->step->made[0], z, y);
    text_append(&place, " + %zu", rest);
    return place;
}

/* The wait that is judged, or one for a semaphore before it: that may block as it is enqueued. */
static const struct step *first_that_may_wait(const struct replay *replay)
{
    const struct step *first = replay->finding->wrong.step;
    for (size_t i = replay->finding->end; i--;) {
        const struct step *step = replay->trace->steps[i];
        if (step->call.function == CALL_clCreateUserEvent)
            break;
        if (step->call.function == CALL_clEnqueueWaitSemaphoresKHR)
            first = step;
    }
    return first;
}

static void add_call(struct writer *writer, const char *call)
{
    struct step *step = writer->step;
    const struct finding *finding = writer->replay->finding;
    const enum kind result = functions[step->call.function].result;
    const bool is_judged = is_step_of(writer, FINDING_STATUS);
    const bool must_succeed = step->has_returned && step->status == CL_SUCCESS && !is_judged;
    if (finding->kind == FINDING_EARLY_RETURN && first_that_may_wait(writer->replay) == step)
        listing_add(writer->listing, "expect_to_wait(\"%s\");",
                    functions[finding->wrong.step->call.function].name);
    if (is_step_of(writer, FINDING_OBJECT)) {
        listing_add(writer->listing, "const void *actual = %s;", call);
    } else if (result == KIND_STATUS || result == KIND_NOTHING) {
        listing_add(writer->listing,
                    is_judged                               ? "status = %s;"
                    : must_succeed && result == KIND_STATUS ? "CHECK(%s);"
                                                            : "%s;",
                    call);
    } else if (!step->made_count || step->made[0]->argument >= 0) {
        listing_add(writer->listing, "%s;", call);
    } else {
        struct object *made = step->made[0];
        snprintf(made->name, sizeof made->name, "%s",
                 listing_name(writer->listing, kinds[result].word));
        listing_add(writer->listing, "%s %s%s = %s;",
                    object_is_address(made) ? "char" : kinds[result].type,
                    object_is_address(made) ? "*" : "", made->name, call);
        if (must_succeed && call_find(&step->call, KIND_STATUS_OUT) >= 0)
            listing_add(writer->listing, "CHECK(status);");
        if (step->mapping.rows > 1)
            listing_add(writer->listing, "const size_t %s_row_pitch = %s;", made->name,
                        writer->arguments[6] + 1);
        if (step->mapping.slices > 1)
            listing_add(writer->listing, "const size_t %s_slice_pitch = %s;", made->name,
                        writer->arguments[7] + 1);
    }
    if (is_judged)
        listing_add(writer->listing, "const cl_int actual = status;");
}

void statements_add(struct replay *replay, struct step *step)
{
    struct writer writer = {replay, &replay->listing, .step = step};
    const struct call *call = &step->call;
    if (step->made_count && step->made[0]->kind == KIND_BINARIES &&
        step != replay->finding->wrong.step) {
        add_binary_query(&writer, step->made[0]);
        return;
    }
    const int arity = call_arity(call), unmapped = call_find(call, KIND_MAPPING);
    for (int i = 0; i < arity; i++)
        if (!writer.arguments[i])
            writer.arguments[i] = argument(&writer, i);
    extension_declare(&writer);
    if (unmapped >= 0)
        add_host_writes(&writer, unmapped);
    char *text = text_format("%s(", functions[call->function].name);
    for (int i = 0; i < arity; i++)
        text_append(&text, "%s%s", writer.arguments[i], i + 1 < arity ? ", " : ")");
    add_call(&writer, text);
    const struct finding *finding = replay->finding;
    if ((finding->kind == FINDING_VALUE || finding->kind == FINDING_ADDRESS ||
         finding->kind == FINDING_TEXT) &&
        finding->wrong.step == step)
        replay->wrong_value = address_of(&writer, finding->wrong);
    if (finding->least.step == step)
        replay->least_value = address_of(&writer, finding->least);
    free(text);
    for (int i = 0; i < arity; i++)
        free(writer.arguments[i]);
}
