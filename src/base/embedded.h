/* Files that the build compiles in (cmake/embed.cmake). */
#ifndef TG_BASE_EMBEDDED_H
#define TG_BASE_EMBEDDED_H

#include <stddef.h>
#include <string.h>

/* A table of these ends with a NULL name. The content has a zero after it. */
typedef struct tg_embedded_file {
    const char *name;
    const char *content;
    size_t size;
} tg_embedded_file;

static inline const tg_embedded_file *tg_embedded_find(const tg_embedded_file *table,
                                                       const char *name) {
    while (table->name && strcmp(table->name, name) != 0) {
        table++;
    }
    return table->name ? table : NULL;
}

#endif
