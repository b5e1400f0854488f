/* An accepted case stays inside its memory and its folder. The input also serves as a source that
 * includes itself, and as a SPIR-V module. */
#include "case_file.h"
#include "files.h"
#include "fuzz.h"
#include "includes.h"
#include "text.h"

static char folder[] = "/tmp/clafoutis-fuzz-XXXXXX";

static void remove_folder(void)
{
    folder_remove(folder);
}

static char *put(const char *name, struct bytes contents)
{
    char *path = text_format("%s/%s", folder, name);
    remove(path);
    require(saved_write(path, contents));
    return path;
}

static char *find_itself(void *text, const char *name, const char *includer, char **path)
{
    (void)includer;
    *path = text_copy(*name == 'f' ? "one" : "other");
    return text_copy(text);
}

void parse(const char *path)
{
    if (text_ends_with(folder, "XXXXXX")) {
        require(mkdtemp(folder) && atexit(remove_folder) == 0);
        free(put("file", (struct bytes){"sixteen letters.", 16}));
    }
    size_t length;
    char *text = file_read(path, SIZE_MAX, &length);
    const struct bytes input = {text, length};
    struct element_layout layout = layout_from_spirv(input, "k", 0);
    layout_free(&layout);
    free(includes_inline(text, "", find_itself, text));
    char *copy = put("input.case", input);
    free(text);

    struct saved_case saved = case_file_read(copy);
    input_was_accepted();
    for (size_t i = 0; i < saved.unit_count; i++)
        require(text_starts_with(saved.units[i].path, saved.folder));
    for (size_t i = 0; i < saved.argument_count; i++) {
        const struct saved_argument *argument = &saved.arguments[i];
        require(argument->kind != ARGUMENT_MEMORY ||
                argument->offset + argument->size <= saved.memories[argument->memory].bytes);
    }
    case_file_free(&saved);
    free(copy);
}
