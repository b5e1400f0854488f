#include "descriptions.h"

#include "data_folders.h"
#include "list_file.h"
#include "text.h"
#include "words.h"

#include <stdlib.h>
#include <unistd.h>

static struct named_texts descriptions;

/* A paragraph is the fault's name on a line, then its description. */
static void read_descriptions(const char *path)
{
    struct list_file file = list_file_read(path, "a list of faults");
    for (size_t i = 0; i < file.count; i++) {
        if (!list_line_is_entry(file.lines[i]))
            continue;
        char *comment = text_format("fault: %s", file.lines[i]), *text = NULL;
        while (i + 1 < file.count && *file.lines[i + 1])
            text_append(&text, "%s%s", text ? " " : "", file.lines[++i]);
        if (text && !named_texts_find(&descriptions, comment))
            named_texts_set(&descriptions, comment, text);
        free(comment);
        free(text);
    }
    list_file_free(&file);
}

const char *fault_description(const char *comment)
{
    static bool have_been_read;
    for (char *const *folder = data_folders(DATA_EXPECTATIONS); !have_been_read && *folder;
         folder++) {
        char *path = text_format("%s/faults.txt", *folder);
        if (access(path, F_OK) == 0)
            read_descriptions(path);
        free(path);
    }
    have_been_read = true;
    const char *description = comment ? named_texts_find(&descriptions, comment) : NULL;
    return description ? description : comment;
}
