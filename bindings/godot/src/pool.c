#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "value.h"

/* Each holds a value or memory. */
struct gd_block {
    struct gd_block *before;
    gd_value value;
    void *memory;
};

void *gd_resize(void *block, size_t count, size_t size) {
    void *resized = count < SIZE_MAX / size ? realloc(block, count * size + 1) : NULL;
    if (!resized) {
        godot.print_error("Throng is out of memory.", __func__, __FILE__, __LINE__, true);
        abort();
    }
    return resized;
}

static struct gd_block *add_block(gd_pool *pool) {
    struct gd_block *block = gd_resize(NULL, 1, sizeof *block);
    *block = (struct gd_block){.before = pool->last};
    pool->last = block;
    return block;
}

void gd_drain(gd_pool *pool) {
    while (pool->last) {
        struct gd_block *block = pool->last;
        pool->last = block->before;
        godot.variant_destroy(&block->value);
        free(block->memory);
        free(block);
    }
}

gd_value *gd_null(gd_pool *pool) {
    return &add_block(pool)->value;
}

void *gd_scratch(gd_pool *pool, size_t count, size_t size) {
    struct gd_block *block = add_block(pool);
    block->memory = gd_resize(NULL, count, size);
    return memset(block->memory, 0, count * size);
}

const char *gd_format(gd_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = gd_scratch(pool, size, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
