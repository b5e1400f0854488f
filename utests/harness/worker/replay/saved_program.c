#include "saved_program.h"

#include "case_facts.h"
#include "files.h"
#include "hash.h"
#include "includes.h"
#include "program_forms.h"
#include "programs.h"
#include "text.h"

#include <errno.h>
#include <sys/stat.h>

enum { SPIRV_GENERATOR_WORD = 2 };

struct bytes saved_file_contents(const char *path)
{
    FILE *stream = fopen(path, "rbe");
    struct stat about;
    if (!stream || fstat(fileno(stream), &about) != 0)
        ocl_fail("cannot read %s: %s", path, strerror(errno));
    void *start = ocl_alloc(about.st_size + 1);
    const struct bytes contents = {start, fread(start, 1, about.st_size, stream)};
    fclose(stream);
    if (contents.length != (size_t)about.st_size || saved_data_is_damaged(path, contents))
        ocl_fail("%s is damaged: its contents do not give the hash in its name", path);
    return contents;
}

static char *find_in_folder(void *context, const char *name, const char *includer, char **path)
{
    const struct saved_case *saved = context;
    const char *beside = ocl_format("%.*s%s", (int)(basename(includer) - includer), includer, name);
    *path = *name == '/' ? NULL : case_file_locate(saved, beside);
    if (*path)
        return file_read(*path, MAX_SAVED_SOURCE, NULL);
    /* A condition may leave the line out, so only the compiler can tell whether it matters. */
    *path = text_copy(name);
    return text_format("#error \"the case's folder has no file %s\"", name);
}

/* Such as an #include of a macro, which could name any file. */
static const char *without_includes(const char *source)
{
    struct ocl_text text = {0};
    for (const char *name; (name = includes_next_left(source)); source = name)
        ocl_append(&text, "%.*serror \"only a plain name finds a file in the case's folder:\" ",
                   (int)(name - source), source);
    ocl_append(&text, "%s", source);
    return text.chars;
}

static struct bytes load_source(const struct saved_case *saved, const char *path)
{
    char *text = file_read(path, MAX_SAVED_SOURCE, NULL);
    if (!text)
        ocl_fail("cannot read %s: %s", path, strerror(errno));
    ocl_defer(free, text);
    char *whole = includes_inline(text, path, find_in_folder, (void *)saved);
    if (!whole)
        ocl_fail("%s is too large with the files that it includes", path);
    ocl_defer(free, whole);
    facts_add_kernel_file(basename(path), whole);
    const char *confined = without_includes(whole);
    return (struct bytes){confined, strlen(confined)};
}

struct bytes *saved_program_load(const struct saved_case *saved)
{
    struct bytes *texts = ocl_alloc(saved->unit_count * sizeof *texts);
    for (size_t i = 0; i < saved->unit_count; i++)
        texts[i] = saved->units[i].is_spirv ? saved_file_contents(saved->units[i].path)
                                            : load_source(saved, saved->units[i].path);
    return texts;
}

struct bytes *saved_program_salted(const struct saved_case *saved, const struct bytes *texts)
{
    struct bytes *salted = ocl_alloc(saved->unit_count * sizeof *salted);
    for (size_t i = 0; i < saved->unit_count; i++) {
        const uint32_t salt = random_fresh_seed();
        if (!saved->units[i].is_spirv) {
            /* A comment would not do: some caches go by the preprocessed text. */
            const char *text = ocl_format("%s\n__constant uint clafoutis_salt_%zu = %uu;\n",
                                          (const char *)texts[i].start, i, salt);
            salted[i] = (struct bytes){text, strlen(text)};
            continue;
        }
        uint32_t *words = ocl_alloc(texts[i].length + sizeof salt * (SPIRV_GENERATOR_WORD + 1));
        memcpy(words, texts[i].start, texts[i].length);
        words[SPIRV_GENERATOR_WORD] = salt;
        salted[i] = (struct bytes){words, texts[i].length};
    }
    return salted;
}

static cl_program create_unit(const struct saved_unit *unit, struct bytes text)
{
    cl_program made;
    ocl_require_compiler();
    if (unit->is_spirv)
        made = ocl_program_from_spirv((struct ocl_module){text.start, text.length});
    else
        OCL_CALL2(clCreateProgramWithSource, made, ctx, 1, (const char **)&text.start, NULL);
    if (unit->constant_count)
        ocl_require_version(2, 2);
    for (size_t i = 0; i < unit->constant_count; i++)
        OCL_CALL(clSetProgramSpecializationConstant, made, unit->constants[i].id,
                 unit->constants[i].value.length, unit->constants[i].value.start);
    return made;
}

static bool is_plain(const struct saved_case *saved)
{
    return !saved->link_options && !saved->units->constant_count;
}

/* For what the ocl_build functions do not take: several units, or specialization constants. */
static struct build build_in_steps(const struct saved_case *saved, const struct bytes *texts)
{
    const enum ocl_form form = forms_current();
    const bool links = saved->link_options || form == OCL_VIA_LINKED;
    cl_program *objects = ocl_alloc(saved->unit_count * sizeof(cl_program));
    struct build build = {.call = links ? "clCompileProgram" : "clBuildProgram"};
    if (links)
        ocl_require_linker();
    for (size_t i = 0; i < saved->unit_count && build.status == CL_SUCCESS; i++) {
        const struct saved_unit *unit = &saved->units[i];
        const char *options = ocl_format("%s%s", unit->options ? unit->options : "",
                                         form == OCL_VIA_UNOPTIMIZED ? " -cl-opt-disable" : "");
        if (form == OCL_VIA_SPIRV && !unit->is_spirv)
            ocl_skip("--via spirv does not translate sources that are linked with others");
        program = objects[i] = create_unit(unit, texts[i]);
        build.status =
            links ? clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL)
                  : clBuildProgram(program, 1, &device, options, NULL, NULL);
    }
    if (links && build.status == CL_SUCCESS) {
        build.call = "clLinkProgram";
        cl_program linked = clLinkProgram(ctx, 1, &device, saved->link_options, saved->unit_count,
                                          objects, NULL, NULL, &build.status);
        for (size_t i = 0; linked && i < saved->unit_count; i++)
            OCL_CALL(clReleaseProgram, objects[i]);
        program = linked ? linked : program;
    }
    if (form == OCL_VIA_BINARY && build.status == CL_SUCCESS) {
        program = ocl_reloaded(program);
        build = (struct build){"clBuildProgram",
                               .status = clBuildProgram(program, 1, &device, NULL, NULL, NULL)};
    }
    return build;
}

/* A source may name an extension only under a condition, so it is the compiler that decides. */
void saved_program_require(const struct saved_case *saved, const struct bytes *texts)
{
    for (size_t i = 0; i < saved->unit_count; i++) {
        const char *options = saved->units[i].options;
        const char *standard = options ? strstr(options, "-cl-std=CL") : NULL;
        int major, minor;
        if (standard && sscanf(standard, "-cl-std=CL%1d.%1d", &major, &minor) == 2 && major > 1 &&
            !ocl_has_language(major, minor) && build_in_steps(saved, texts).status != CL_SUCCESS)
            ocl_require_language(major, minor);
    }
    for (size_t i = 0; i < saved->uses.count; i++)
        if (!ocl_has_extension(saved->uses.items[i])) {
            const struct build build = is_plain(saved) && !saved->units->is_spirv
                                           ? forms_build_source(texts->start, saved->units->options)
                                           : build_in_steps(saved, texts);
            if (build.status != CL_SUCCESS)
                ocl_require_extension(saved->uses.items[i]);
            return;
        }
}

void saved_program_build(const struct saved_case *saved, const struct bytes *texts, bool afresh)
{
    const char *options = saved->units->options;
    if (!is_plain(saved))
        programs_assert_built(build_in_steps(saved, texts), options);
    else if (saved->units->is_spirv)
        ocl_build_spirv(texts->start, texts->length, options);
    else if (afresh)
        ocl_build_afresh(texts->start, options);
    else
        ocl_build(texts->start, options);
}
