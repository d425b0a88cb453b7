/* The system's pages of memory. */
#ifndef TG_BASE_PAGES_H
#define TG_BASE_PAGES_H

#include <stddef.h>

/* Asks for large pages under a large block from malloc that will be filled from its start. Touching
 * and freeing it are then many times quicker. It is only advice, and only Linux takes it. */
void tg_prefer_large_pages(void *block, size_t size);

#endif
