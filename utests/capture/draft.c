#include "draft.h"

#include "files.h"
#include "saved_words.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A draft's folder is DRAFT_PREFIX, a number, a dot and the case's name. */
#define DRAFT_PREFIX ".draft-"
#define TEXT_FILE ".text"

struct draft draft_begin(const struct launch_identity *identity)
{
    struct draft draft = {
        text_format("%s/" DRAFT_PREFIX "%zu.%s", ledger->folder, ledger->drafts++, identity->name),
        .identity = *identity};
    if (mkdir(draft.folder, S_IRWXU) != 0)
        draft.error = errno;
    return draft;
}

static void write_file(struct draft *draft, const char *path, struct bytes data)
{
    if (!draft->error && !saved_write(path, data))
        draft->error = errno;
}

bool draft_append(const char *path, const char *text)
{
    const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool written = dprintf(file, "%s", text) >= 0;
    return close(file) == 0 && written;
}

void draft_add_data(struct draft *draft, const char *name, struct bytes data)
{
    char *stored = text_format("%s/%s", ledger->folder, name);
    char *own = text_format("%s/%s", draft->folder, basename(name));
    if (access(stored, F_OK) != 0 && access(own, F_OK) != 0) {
        write_file(draft, own, data);
        draft->bytes += data.length;
    }
    free(stored);
    free(own);
}

/* Some file systems go to the disk before they replace a file, so this appends. */
void draft_add_text(struct draft *draft, const char *text)
{
    char *path = text_format("%s/" TEXT_FILE, draft->folder);
    if (access(path, F_OK) != 0)
        write_file(draft, path, (struct bytes){text, strlen(text)});
    else if (!draft->error && !draft_append(path, text))
        draft->error = errno;
    free(path);
}

void draft_discard(struct draft *draft)
{
    if (draft->folder)
        folder_remove(draft->folder);
    text_replace(&draft->folder, NULL);
}

char *draft_case_path(const char *name, size_t number)
{
    return text_format("%s/%s.%zu" CASE_SUFFIX, ledger->folder, name, number);
}

/* Frees `destination`. */
static void move(struct draft *draft, const char *name, char *destination)
{
    char *path = text_format("%s/%s", draft->folder, name);
    if (!draft->error && rename(path, destination) != 0)
        draft->error = errno;
    free(path);
    free(destination);
}

/* A write that was cut off leaves a name with a second dot. */
static int is_data(const struct dirent *entry)
{
    return *entry->d_name != '.' && strchr(entry->d_name, '.') == strrchr(entry->d_name, '.');
}

static void keep(struct draft *draft, bool is_unfinished)
{
    const size_t number =
        draft->error ? 0 : ledger_admit(&draft->identity, draft->bytes, is_unfinished);
    struct dirent **entries = NULL;
    const int count = number ? scandir(draft->folder, &entries, is_data, NULL) : 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        move(draft, name, text_format("%s/" DATA_FOLDER "/%s", ledger->folder, name));
        free(entries[i]);
    }
    free(entries);
    if (number)
        move(draft, TEXT_FILE, draft_case_path(draft->identity.name, number));
    if (draft->error) {
        char *reason = text_format("cannot write its files: %s", strerror(draft->error));
        ledger_omit(&draft->identity, reason);
        free(reason);
    }
    draft_discard(draft);
}

void draft_keep(struct draft *draft)
{
    keep(draft, false);
}

static int is_draft(const struct dirent *entry)
{
    return text_starts_with(entry->d_name, DRAFT_PREFIX);
}

void drafts_keep_unfinished(void)
{
    struct dirent **entries = NULL;
    const int count = scandir(ledger->folder, &entries, is_draft, versionsort);
    for (int i = 0; i < count; i++) {
        struct draft draft = {.folder = text_format("%s/%s", ledger->folder, entries[i]->d_name)};
        char *text = text_format("%s/" TEXT_FILE, draft.folder);
        snprintf(draft.identity.name, NAME_BYTES, "%s", strrchr(draft.folder, '.') + 1);
        if (access(text, F_OK) == 0) {
            keep(&draft, true);
        } else {
            ledger_omit(&draft.identity, "the program ended while it was being saved");
            draft_discard(&draft);
        }
        free(text);
        free(entries[i]);
    }
    free(entries);
}
