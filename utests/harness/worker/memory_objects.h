/* The running case's mappings. */
#ifndef CLAFOUTIS_WORKER_MEMORY_OBJECTS_H
#define CLAFOUTIS_WORKER_MEMORY_OBJECTS_H

/* Unmaps what ocl_map has left mapped, and clears buf[] and buf_data[]. */
void memory_objects_clear_slots(void);

#endif
