/* Where the kernels and expectations are, whatever the working directory. */
#ifndef CLAFOUTIS_BASE_DATA_FOLDERS_H
#define CLAFOUTIS_BASE_DATA_FOLDERS_H

enum data_kind { DATA_KERNELS, DATA_EXPECTATIONS, DATA_KIND_COUNT };

/* Searched before the folders that ship with Clafoutis. A relative path starts at the program. */
void data_folder_add(enum data_kind kind, const char *folder);
/* The folders that exist, in the order to search them, ending in NULL. */
char *const *data_folders(enum data_kind kind);

#endif
