/* Puts included files in place, so that a source needs nothing beside it. */
#ifndef CLAFOUTIS_SAVED_INCLUDES_H
#define CLAFOUTIS_SAVED_INCLUDES_H

/* Gives the text of the file that `includer` names, and sets its `path`; both are to be freed.
 * With NULL the #include stays, since a condition may leave it out. */
typedef char *include_finder(void *context, const char *name, const char *includer, char **path);

/* To be freed; NULL if the result would be too large. */
char *includes_inline(const char *source, const char *path, include_finder *find, void *context);
/* The name of the first directive that would still make the compiler read a file, however it is
 * spelled, or NULL. It may lie in a comment. */
const char *includes_next_left(const char *text);

#endif
