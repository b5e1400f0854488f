#include "recipes.h"

#include "build_options.h"
#include "files.h"
#include "handles.h"
#include "hash.h"
#include "includes.h"
#include "saved_words.h"
#include "text.h"
#include "tracing.h"

#include <stdlib.h>
#include <string.h>

struct program_record {
    struct bytes text; /* its source, followed by a null character, or its module */
    bool is_spirv;
    char *constants; /* as lines of a case */
    const struct recipe *recipe;
};

struct header_search {
    const struct call *call;
    struct words folders;
};

static struct handles programs = HANDLES_OF(struct program_record);
static struct handles recipes_by_hash = HANDLES_OF(const struct recipe *);
/* Of the binaries that the driver has given, by their hashes. */
static struct handles recipes_of_binaries = HANDLES_OF(const struct recipe *);

static const struct recipe foreign_binary = {
    .why_not = "its program was loaded as a binary; empty or turn off the application's cache"};
static const struct recipe built_in = {.why_not = "it is a built-in kernel"};
static const struct recipe unseen = {.why_not = "the recorder did not see its program being built"};
static const struct recipe too_large = {.why_not = "its source is too large"};
static const struct recipe names_files = {.why_not = "a build option other than -I names a file"};

/* The build that this thread is in. */
static _Thread_local struct draft building;
static _Thread_local const struct recipe *linking;

const struct recipe *recipe_of(cl_program built)
{
    const struct program_record *record = handles_find(&programs, (uintptr_t)built);
    return record && record->recipe ? record->recipe : &unseen;
}

void recipe_add_files(const struct recipe *recipe, struct draft *draft)
{
    for (size_t i = 0; i < recipe->file_count; i++)
        draft_add_data(draft, recipe->files[i].name, recipe->files[i].contents);
}

static struct bytes copy_of(struct bytes data)
{
    return (struct bytes){memcpy(allocate(data.length + 1, 1), data.start, data.length),
                          data.length};
}

static void add_file(struct recipe *recipe, const char *name, struct bytes contents)
{
    APPEND(recipe->files, recipe->file_count,
           (struct recipe_file){text_copy(name), copy_of(contents)});
}

/* Equal recipes become one, so that a program that builds in a loop does not fill the memory. */
static const struct recipe *keep(struct recipe made)
{
    const struct recipe *_Atomic *place =
        handles_find_or_add(&recipes_by_hash, hash_text(HASH_START, made.lines));
    const struct recipe *kept = *place;
    if (!kept) {
        kept = memcpy(allocate(1, sizeof made), &made, sizeof made);
        *place = kept;
        return kept;
    }
    for (size_t i = 0; i < made.file_count; i++) {
        free(made.files[i].name);
        free((void *)made.files[i].contents.start);
    }
    free(made.files);
    free(made.lines);
    words_free(&made.extensions);
    return kept;
}

static char *embedded_header(const struct call *call, const char *name)
{
    const int place = call_find(call, KIND_HEADER_NAMES);
    for (size_t i = 0;
         place >= 0 && call->words[place] && call->words[place - 1] && i < call->words[place - 2];
         i++) {
        const char *const *names = pointer_of(call->words[place]);
        const cl_program *headers = pointer_of(call->words[place - 1]);
        const struct program_record *header = handles_find(&programs, (uintptr_t)headers[i]);
        if (header && text_equal(names[i], name))
            return text_copy(header->text.start);
    }
    return NULL;
}

static char *find_header(void *context, const char *name, const char *includer, char **path)
{
    const struct header_search *search = context;
    const int folder = *name == '/' ? 0 : (int)(basename(includer) - includer);
    *path = text_format("%.*s%s", folder, includer, name);
    char *text = embedded_header(search->call, *path);
    if (!text)
        text = embedded_header(search->call, name);
    if (!text && folder)
        text = file_read(*path, MAX_SAVED_SOURCE, NULL);
    for (size_t i = 0; !text && i <= search->folders.count; i++) {
        text_replace(path, i < search->folders.count
                               ? text_format("%s/%s", search->folders.items[i], name)
                               : text_copy(name));
        text = file_read(*path, MAX_SAVED_SOURCE, NULL);
    }
    return text;
}

static void add_extension(struct words *extensions, const char *name)
{
    if (!words_contain(extensions, name))
        words_add(extensions, name);
}

static void find_extensions(struct words *extensions, const char *source)
{
    if (strstr(source, "double"))
        add_extension(extensions, "cl_khr_fp64");
    for (const char *at = source; (at = strstr(at, "cl_")); at++) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strspn(at, NAME_CHARACTERS), at);
        add_extension(extensions, name);
    }
}

static const struct recipe *compiled(const struct call *call, const struct program_record *record)
{
    struct header_search search = {.call = call};
    char *options =
        build_options_split(pointer_of(call->words[call_find(call, KIND_TEXT)]), &search.folders);
    char *source =
        record->is_spirv ? NULL : includes_inline(record->text.start, "", find_header, &search);
    const struct bytes text = source ? (struct bytes){source, strlen(source)} : record->text;
    const struct recipe *recipe = saved_option_naming_files(options) ? &names_files : NULL;
    if ((!record->is_spirv && !source) || text.length > MAX_SAVED_SOURCE)
        recipe = &too_large;
    if (!recipe) {
        char *name = saved_data_name(text, source ? "cl" : "spv");
        struct recipe made = {.lines = text_format("%s %s\n%s", source ? "source" : "spirv", name,
                                                   record->constants ? record->constants : "")};
        if (*options)
            text_append(&made.lines, "options %s\n", options);
        add_file(&made, name, text);
        find_extensions(&made.extensions, source ? source : "");
        recipe = keep(made);
        free(name);
    }
    words_free(&search.folders);
    free(source);
    free(options);
    return recipe;
}

/* A library among the inputs gives its own units. */
static const struct recipe *linked(const struct call *call)
{
    const int list = call_find(call, KIND_PROGRAMS);
    const cl_program *inputs = pointer_of(call->words[list]);
    const size_t count = inputs ? call->words[list - 1] : 0;
    struct words folders = {0};
    char *options =
        build_options_split(pointer_of(call->words[call_find(call, KIND_TEXT)]), &folders);
    const struct recipe *recipe = saved_option_naming_files(options) ? &names_files : NULL;
    for (size_t i = 0; i < count; i++)
        recipe = recipe_of(inputs[i])->why_not ? recipe_of(inputs[i]) : recipe;
    struct recipe made = {0};
    for (size_t i = 0; i < count && !recipe; i++) {
        const struct recipe *input = recipe_of(inputs[i]);
        const char *lines = input->lines ? input->lines : "", *link = strstr(lines, "\nlink ");
        text_append(&made.lines, "%.*s", link ? (int)(link + 1 - lines) : INT_MAX, lines);
        for (size_t k = 0; k < input->file_count; k++)
            add_file(&made, input->files[k].name, input->files[k].contents);
        for (size_t k = 0; k < input->extensions.count; k++)
            add_extension(&made.extensions, input->extensions.items[k]);
    }
    if (made.lines) {
        text_append(&made.lines, "link %s\n", options);
        recipe = keep(made);
    }
    words_free(&folders);
    free(options);
    return recipe ? recipe : &unseen;
}

static void begin_build(const struct recipe *recipe)
{
    draft_discard(&building);
    if (recipe->why_not)
        return;
    building = draft_begin(&(struct launch_identity){.name = "build"});
    recipe_add_files(recipe, &building);
    char *text = text_format("format %d\n%s", SAVED_FORMAT, recipe->lines);
    draft_add_text(&building, text);
    free(text);
}

static bool is_build(const struct call *call)
{
    return call->function == CALL_clBuildProgram || call->function == CALL_clCompileProgram;
}

void recipes_enter(const struct call *call)
{
    struct program_record *record = is_build(call) ? handles_find(&programs, call->words[0]) : NULL;
    if (record && record->text.start)
        begin_build(record->recipe = compiled(call, record));
    if (call->function == CALL_clLinkProgram)
        begin_build(linking = linked(call));
}

static struct bytes source_of(const struct call *call)
{
    struct bytes pieces = tracing_pieces(call, call_find(call, KIND_SOURCES));
    char *text = allocate(pieces.length + 1, 1), *end = text;
    /* A length may count the null character. */
    for (size_t i = 0; i < pieces.length; i++)
        if (((const char *)pieces.start)[i])
            *end++ = ((const char *)pieces.start)[i];
    free((void *)pieces.start);
    return (struct bytes){text, end - text};
}

static const struct recipe *recipe_of_binary(const struct call *call)
{
    const int list = call_find(call, KIND_BINARIES);
    const struct bytes binary = {*(const void **)pointer_of(call->words[list]),
                                 *(const size_t *)pointer_of(call->words[list - 1])};
    const struct recipe **known = handles_find(&recipes_of_binaries, saved_hash(binary));
    return known && *known ? *known : &foreign_binary;
}

static void note_binaries(const struct call *call)
{
    cl_program built = pointer_of(call->words[0]);
    const void *const *binaries = pointer_of(call->words[3]);
    size_t sizes[MAX_DEVICES] = {0};
    clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL);
    for (size_t i = 0; binaries && i < MAX_DEVICES; i++)
        if (sizes[i] && binaries[i])
            *(const struct recipe **)handles_find_or_add(
                &recipes_of_binaries, saved_hash((struct bytes){binaries[i], sizes[i]})) =
                recipe_of(built);
}

static void note_program(const struct call *call, uint64_t handle)
{
    struct program_record *record = handles_find_or_add(&programs, handle);
    const int module = call_find(call, KIND_MODULE);
    free((void *)record->text.start);
    free(record->constants);
    *record = (struct program_record){.is_spirv = module >= 0};
    if (module >= 0)
        record->text =
            copy_of((struct bytes){pointer_of(call->words[module]), call->words[module + 1]});
    else if (call->function == CALL_clCreateProgramWithSource)
        record->text = source_of(call);
    else if (call->function == CALL_clCreateProgramWithBinary)
        record->recipe = recipe_of_binary(call);
    else
        record->recipe = call->function == CALL_clLinkProgram ? linking : &built_in;
}

static void note_constant(const struct call *call)
{
    struct program_record *record = handles_find_or_add(&programs, call->words[0]);
    char *value = saved_hex((struct bytes){pointer_of(call->words[3]), call->words[2]});
    text_append(&record->constants, "constant %u %s\n", (cl_uint)call->words[1], value);
    free(value);
}

void recipes_leave(const struct call *call, uint64_t result, cl_int status)
{
    if (is_build(call) || call->function == CALL_clLinkProgram)
        draft_discard(&building);
    if (status != CL_SUCCESS)
        return;
    if (functions[call->function].result == KIND_PROGRAM)
        note_program(call, result);
    else if (call_asks_program(call, CL_PROGRAM_BINARIES))
        note_binaries(call);
    else if (call->function == CALL_clSetProgramSpecializationConstant)
        note_constant(call);
}
