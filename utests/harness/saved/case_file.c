#include "case_file.h"

#include "case_lines.h"
#include "extents.h"
#include "hash.h"
#include "list_file.h"
#include "text.h"

#include <errno.h>
#include <sys/stat.h>

enum { MAX_LINES = 4096 };

char *case_file_locate(const struct saved_case *saved, const char *path)
{
    char *real = realpath(path, NULL);
    const size_t length = strlen(saved->folder);
    struct stat about;
    if (real && (strncmp(real, saved->folder, length) != 0 || real[length] != '/'))
        errno = EXDEV;
    else if (real && (stat(real, &about) != 0 || !S_ISREG(about.st_mode)))
        errno = EINVAL;
    else
        return real;
    free(real);
    return NULL;
}

/* The rest of the line names a file of `size` bytes; with 0, of up to a source's. */
static char *read_path(const struct saved_case *saved, struct case_line *line, size_t size)
{
    char *name = line_rest(line), *comment = strstr(name, " #");
    if (comment)
        *comment = '\0';
    name = text_trim(name);
    if (!*name)
        line_refuse(line, "the file's name is missing");
    char *path = text_format("%s/%s", saved->folder, name), *real = case_file_locate(saved, path);
    if (*name == '/' || text_starts_with(name, "../") || (!real && errno == EXDEV))
        line_refuse(line, "%s lies outside the case's folder", name);
    struct stat about;
    if (!real || stat(real, &about) != 0)
        line_refuse(line, "cannot read %s: %s", name,
                    errno == EINVAL ? "it is no plain file" : strerror(errno));
    if (size && (size_t)about.st_size != size)
        line_refuse(line, "%s has %jd bytes, but the memory has %zu", name, (intmax_t)about.st_size,
                    size);
    if (!size && about.st_size > MAX_SAVED_SOURCE)
        line_refuse(line, "%s is too large; the limit is %d MiB", name, MAX_SAVED_SOURCE >> 20);
    free(path);
    return real;
}

static void read_source(struct saved_case *saved, struct case_line *line)
{
    char *path = read_path(saved, line, 0);
    APPEND(saved->units, saved->unit_count, (struct saved_unit){.path = path});
}

static void read_spirv(struct saved_case *saved, struct case_line *line)
{
    read_source(saved, line);
    saved->units[saved->unit_count - 1].is_spirv = true;
}

static struct saved_unit *latest_unit(const struct saved_case *saved, const struct case_line *line)
{
    if (!saved->unit_count)
        line_refuse(line, "this line belongs after a 'source' or 'spirv' line");
    return &saved->units[saved->unit_count - 1];
}

static void add_options(char **options, struct case_line *line)
{
    const char *text = line_rest(line), *refused = saved_option_naming_files(text);
    if (refused)
        line_refuse(line,
                    "%.*s could name files outside the case's folder; #include finds "
                    "those inside it without an option",
                    (int)strcspn(refused, " \t"), refused);
    text_append(options, "%s%s", *options ? " " : "", text);
}

static void read_options(struct saved_case *saved, struct case_line *line)
{
    add_options(&latest_unit(saved, line)->options, line);
}

static void read_link(struct saved_case *saved, struct case_line *line)
{
    add_options(&saved->link_options, line);
}

static void read_constant(struct saved_case *saved, struct case_line *line)
{
    struct saved_unit *unit = latest_unit(saved, line);
    const cl_uint id = line_whole(line, "the constant's ID", 0, CL_UINT_MAX);
    const struct bytes value = line_hex(line);
    APPEND(unit->constants, unit->constant_count, (struct saved_constant){id, value});
}

static void read_uses(struct saved_case *saved, struct case_line *line)
{
    while (line_has_more(line))
        words_add(&saved->uses, line_word(line, "an extension"));
}

static void read_kernel(struct saved_case *saved, struct case_line *line)
{
    saved->kernel = text_copy(line_word(line, "the kernel's name"));
}

static size_t read_sizes(struct case_line *line, size_t sizes[3], size_t least)
{
    size_t count = 0;
    do
        sizes[count++] = line_whole(line, "a size", least, SIZE_MAX);
    while (count < 3 && line_has_more(line));
    return count;
}

static void read_global(struct saved_case *saved, struct case_line *line)
{
    saved->dimensions = read_sizes(line, saved->global, 1);
}

static void read_like_global(struct saved_case *saved, struct case_line *line, size_t sizes[3],
                             size_t least)
{
    if (read_sizes(line, sizes, least) != saved->dimensions)
        line_refuse(line, "this line needs a 'global' line above it, with as many sizes");
}

static void read_local(struct saved_case *saved, struct case_line *line)
{
    read_like_global(saved, line, saved->local, 1);
}

static void read_offset(struct saved_case *saved, struct case_line *line)
{
    read_like_global(saved, line, saved->offset, 0);
}

static struct saved_memory *find_memory(const struct saved_case *saved, const char *name)
{
    for (size_t i = 0; i < saved->memory_count; i++)
        if (strcasecmp(saved->memories[i].name, name) == 0)
            return &saved->memories[i];
    return NULL;
}

static struct saved_memory *named_memory(const struct saved_case *saved, struct case_line *line)
{
    const char *name = line_word(line, "the memory's name");
    struct saved_memory *memory = find_memory(saved, name);
    if (!memory)
        line_refuse(line, "no line above declares a memory named '%s'", name);
    return memory;
}

static void read_layout(struct case_line *line, struct element_layout *layout)
{
    const char *type = line_word(line, "the type");
    if (!layout_from_text(type, layout))
        line_refuse(line, "'%s' is no type; expected one like float or uint4", type);
}

static double read_image(struct saved_memory *image, struct case_line *line)
{
    image->image_type = line_constant(line, IMAGE_TYPES, "a type of image");
    image->access = line_takes(line, "read_only")    ? CL_MEM_READ_ONLY
                    : line_takes(line, "write_only") ? CL_MEM_WRITE_ONLY
                                                     : CL_MEM_READ_WRITE;
    image->format.image_channel_order = line_constant(line, CHANNEL_ORDERS, "a channel order");
    image->format.image_channel_data_type = line_constant(line, CHANNEL_TYPES, "a channel type");
    double bytes = (double)extents_format_size(image->format);
    if (!bytes)
        line_refuse(line, "a saved case cannot hold this format");
    for (int i = 0; i < 3; i++)
        bytes *= (double)(image->region[i] = line_whole(line, "each of three sizes", 1, INT32_MAX));
    const cl_image_desc shape = saved_image_description(image->image_type, image->region);
    if ((image->region[1] > 1 && !shape.image_height && !shape.image_array_size) ||
        (image->region[2] > 1 && !shape.image_depth &&
         !(shape.image_height && shape.image_array_size)))
        line_refuse(line, "a size that this type of image lacks must be 1");
    return bytes;
}

static void read_memory(struct saved_case *saved, struct case_line *line, enum memory_kind kind)
{
    const char *name = line_word(line, "the memory's name");
    struct element_layout type = {0};
    if (name[strspn(name, NAME_CHARACTERS)] || find_memory(saved, name) ||
        layout_from_text(name, &type))
        line_refuse(line, "'%s' is taken, or has more than letters, digits, '_' and '-'", name);
    struct saved_memory memory = {text_copy(name), kind, .tolerance = -1};
    if (kind != MEMORY_IMAGE && !line_takes(line, "auto"))
        read_layout(line, &memory.layout);
    const double bytes = kind == MEMORY_IMAGE
                             ? read_image(&memory, line)
                             : (double)ocl_max(1, memory.layout.stride) *
                                   (double)line_whole(line, "the count", 1, UINT64_MAX);
    if (bytes > (double)ocl_min(MAX_SAVED_MEMORY - 1, SIZE_MAX) + 1)
        line_refuse(line, "%s is too large; the limit is %d GiB", name,
                    (int)(MAX_SAVED_MEMORY >> 30));
    memory.bytes = (size_t)bytes;
    memory.fill = !line_has_more(line) || line_takes(line, "zero") ? FILL_ZERO
                  : line_takes(line, "random")                     ? FILL_RANDOM
                  : line_takes(line, "index")                      ? FILL_INDEX
                                                                   : FILL_FILE;
    if (memory.fill == FILL_FILE)
        memory.fill_path = read_path(saved, line, memory.bytes);
    APPEND(saved->memories, saved->memory_count, memory);
}

static void read_part(const struct saved_memory *memory, struct case_line *line,
                      struct saved_argument *argument)
{
    if (memory->kind == MEMORY_IMAGE || !line_has_more(line))
        return;
    const bool is_buffer = memory->kind == MEMORY_BUFFER;
    argument->offset = line_whole(line, "the offset", 0, memory->bytes - is_buffer);
    if (is_buffer)
        argument->size =
            line_whole(line, "the sub-buffer's size", 1, memory->bytes - argument->offset);
}

static void read_argument(struct saved_case *saved, struct case_line *line)
{
    struct saved_argument argument = {.kind = ARGUMENT_VALUE};
    if (line_takes(line, "bytes")) {
        argument.value = line_hex(line);
    } else if (line_takes(line, "local")) {
        argument.kind = ARGUMENT_LOCAL;
        argument.size = line_whole(line, "the size", 1, INT32_MAX);
    } else if (line_takes(line, "null")) {
        argument.value = (struct bytes){allocate(1, sizeof(cl_mem)), sizeof(cl_mem)};
    } else if (line_takes(line, "sampler")) {
        argument.kind = ARGUMENT_SAMPLER;
        argument.addressing = line_constant(line, ADDRESSING_MODES, "an addressing mode");
        argument.filter = line_constant(line, FILTER_MODES, "a filter mode");
        argument.normalized = line_takes(line, "normalized");
    } else {
        const char *word = line_word(line, "the argument");
        const struct saved_memory *memory = find_memory(saved, word);
        struct element_layout type = {0};
        if (memory) {
            argument = (struct saved_argument){ARGUMENT_MEMORY, .memory = memory - saved->memories};
            read_part(memory, line, &argument);
        } else if (layout_from_text(word, &type)) {
            argument.value = line_values(line, &type);
        } else {
            line_refuse(line, "'%s' is neither a type nor a memory that a line above declares",
                        word);
        }
        layout_free(&type);
    }
    APPEND(saved->arguments, saved->argument_count, argument);
}

static void read_address(struct saved_case *saved, struct case_line *line)
{
    struct saved_memory *memory = named_memory(saved, line);
    memory->address = line_whole(line, "the address", 1, UINT64_MAX);
}

static void read_type(struct saved_case *saved, struct case_line *line)
{
    read_layout(line, &named_memory(saved, line)->layout);
}

static void read_expect(struct saved_case *saved, struct case_line *line)
{
    struct saved_memory *memory = named_memory(saved, line);
    if (memory->expect)
        line_refuse(line, "%s has an 'expect' line already", memory->name);
    memory->expect = line_takes(line, "unchanged") ? EXPECT_UNCHANGED
                     : line_takes(line, "varies")  ? EXPECT_VARIES
                                                   : EXPECT_FILE;
    if (memory->expect == EXPECT_FILE)
        memory->expect_path = read_path(saved, line, memory->bytes);
}

static void read_tolerance(struct saved_case *saved, struct case_line *line)
{
    const double tolerance = line_real(line, "the tolerance");
    *(line_has_more(line) ? &named_memory(saved, line)->tolerance : &saved->tolerance) = tolerance;
}

static void read_origin(struct saved_case *saved, struct case_line *line)
{
    saved->origin = text_copy(line_rest(line));
}

static void read_application(struct saved_case *saved, struct case_line *line)
{
    saved->launches = line_real(line, "the number of launches");
    saved->application_seconds = line_real(line, "the application's time");
    saved->application = text_copy(line_rest(line));
}

enum topic { OF_PROGRAM, OF_LAUNCH, OF_RESULT };
static const struct key {
    const char *word;
    void (*read)(struct saved_case *, struct case_line *);
    enum topic topic;
    bool repeats;
} keys[] = {
    {"source", read_source, OF_PROGRAM, true},
    {"spirv", read_spirv, OF_PROGRAM, true},
    {"options", read_options, OF_PROGRAM, true},
    {"constant", read_constant, OF_PROGRAM, true},
    {"link", read_link, OF_PROGRAM, false},
    {"uses", read_uses, OF_RESULT, true},
    {"kernel", read_kernel, OF_PROGRAM, false},
    {"global", read_global, OF_LAUNCH, false},
    {"local", read_local, OF_LAUNCH, false},
    {"offset", read_offset, OF_LAUNCH, false},
    {"arg", read_argument, OF_LAUNCH, true},
    {"address", read_address, OF_RESULT, true},
    {"type", read_type, OF_RESULT, true},
    {"expect", read_expect, OF_RESULT, true},
    {"tolerance", read_tolerance, OF_RESULT, true},
    {"from", read_origin, OF_RESULT, false},
    {"application", read_application, OF_RESULT, false},
};

/* Returns what the line is about. */
static enum topic read_line(struct saved_case *saved, struct case_line *line, bool *seen)
{
    for (int kind = 0; kind < MEMORY_KIND_COUNT; kind++)
        if (line_takes(line, memory_kind_words[kind])) {
            read_memory(saved, line, kind);
            return OF_LAUNCH;
        }
    for (const struct key *key = keys; key < keys + COUNT(keys); key++)
        if (line_takes(line, key->word)) {
            if (seen[key - keys] && !key->repeats)
                line_refuse(line, "a case has only one '%s' line", key->word);
            seen[key - keys] = true;
            key->read(saved, line);
            return key->topic;
        }
    line_refuse(line, "no line starts with '%s'", line_word(line, "a word"));
}

static void read_format(struct case_line *line)
{
    if (!line_takes(line, "format"))
        line_refuse(line, "a case starts with the line 'format %d'", SAVED_FORMAT);
    const uint64_t format = line_whole(line, "the format", 1, UINT32_MAX);
    if (format > SAVED_FORMAT)
        line_refuse(line, "format %d is of a later Clafoutis; this one reads up to format %d",
                    (int)format, SAVED_FORMAT);
}

static void require_whole(const struct saved_case *saved)
{
    if (!saved->unit_count)
        die("%s: the case has no 'source' or 'spirv' line", saved->path);
    if (saved->kernel && !saved->dimensions)
        die("%s: the case has no 'global' line", saved->path);
    /* Only a launch has an origin, so this also finds a captured one that was cut off. */
    if (!saved->kernel &&
        (saved->origin || saved->dimensions || saved->argument_count || saved->memory_count))
        die("%s: the case has no 'kernel' line", saved->path);
}

struct saved_case case_file_read(const char *path)
{
    char *parent = text_format("%.*s.", (int)(basename(path) - path), path);
    struct saved_case saved = {text_copy(path), realpath(parent, NULL), .tolerance = -1};
    char *real = saved.folder ? case_file_locate(&saved, path) : NULL;
    if (!real)
        die("%s: a case must be a plain file, and no link out of its folder", path);
    struct list_file file = list_file_read(path, "a case");
    bool seen[COUNT(keys)] = {false};
    for (size_t i = 0, entries = 0; i < file.count; i++) {
        struct case_line line = {path, i + 1, file.lines[i]};
        if (!list_line_is_entry(line.rest))
            continue;
        const uint64_t hash = hash_text(HASH_START, line.rest);
        enum topic topic = OF_RESULT;
        if (++entries > MAX_LINES)
            line_refuse(&line, "the case is too large; the limit is %d lines", MAX_LINES);
        if (entries == 1)
            read_format(&line);
        else
            topic = read_line(&saved, &line, seen);
        if (line_has_more(&line))
            line_refuse(&line, "unexpected '%s' at the end of the line", line.rest);
        if (topic == OF_PROGRAM)
            saved.program_hash = random_mix(saved.program_hash + hash);
        if (topic != OF_RESULT)
            saved.work_hash = random_mix(saved.work_hash + hash);
    }
    require_whole(&saved);
    if (saved.unit_count > 1 && !saved.link_options)
        saved.link_options = text_copy("");
    list_file_free(&file);
    free(real);
    free(parent);
    return saved;
}

void case_file_free(struct saved_case *saved)
{
    for (size_t i = 0; i < saved->unit_count; i++) {
        struct saved_unit *unit = &saved->units[i];
        for (size_t k = 0; k < unit->constant_count; k++)
            free((void *)unit->constants[k].value.start);
        free(unit->constants);
        free(unit->path);
        free(unit->options);
    }
    for (size_t i = 0; i < saved->memory_count; i++) {
        layout_free(&saved->memories[i].layout);
        free(saved->memories[i].name);
        free(saved->memories[i].fill_path);
        free(saved->memories[i].expect_path);
    }
    for (size_t i = 0; i < saved->argument_count; i++)
        free((void *)saved->arguments[i].value.start);
    void *owned[] = {saved->path,      saved->folder,       saved->units,
                     saved->memories,  saved->link_options, saved->kernel,
                     saved->arguments, saved->application,  saved->origin};
    for (size_t i = 0; i < COUNT(owned); i++)
        free(owned[i]);
    words_free(&saved->uses);
}
