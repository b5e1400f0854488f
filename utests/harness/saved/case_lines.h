/* Reading the words of one line of a saved case. Each function dies at a word that does not fit. */
#ifndef CLAFOUTIS_SAVED_CASE_LINES_H
#define CLAFOUTIS_SAVED_CASE_LINES_H

#include "die.h"
#include "layout.h"
#include "saved_words.h"

struct case_line {
    const char *path;
    size_t number;
    char *rest;
};

_Noreturn void line_refuse(const struct case_line *line, const char *format, ...) PRINTF_LIKE(2);
bool line_has_more(const struct case_line *line);
/* `what` names the word for messages. */
char *line_word(struct case_line *line, const char *what);
/* All that is left, which may be nothing. */
char *line_rest(struct case_line *line);
/* Passes over the next word if it is this one. */
bool line_takes(struct case_line *line, const char *word);
uint64_t line_whole(struct case_line *line, const char *what, uint64_t least, uint64_t most);
double line_real(struct case_line *line, const char *what);
cl_uint line_constant(struct case_line *line, enum word_set set, const char *what);
/* These two are to be freed. */
struct bytes line_hex(struct case_line *line);
struct bytes line_values(struct case_line *line, const struct element_layout *layout);

#endif
