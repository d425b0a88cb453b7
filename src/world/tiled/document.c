/* The files of one map: itself, and the templates and tilesets that it names. They share its
 * limits. */
#include "base/assert.h"
#include "base/file.h"
#include "base/text.h"
#include "world/map.h"
#include "world/tiled/element.h"

enum {
    MAX_ELEMENTS = 4 << 20,
    MAX_FILES = 4096
};

throng_status tg_document_count(tg_document *document, tg_element part) {
    if (++document->map->count > MAX_ELEMENTS) {
        return TG_FAIL_ELEMENT(document, &part, "the map has over %d parts, which is the limit",
                               MAX_ELEMENTS);
    }
    return THRONG_OK;
}

throng_status tg_document_read(tg_document *document, const char *text) {
    TG_TRY(*tg_skip_spaces(text) == '<' ? tg_document_read_xml(document, text)
                                        : tg_document_read_json(document, text));
    if (!document->top.first) {
        return TG_FAIL(document->error, THRONG_ERROR_INPUT, "%s: this is not a file of Tiled's",
                       document->path);
    }
    return THRONG_OK;
}

throng_status tg_document_open(tg_document *owner, const char *source, tg_document **document) {
    tg_document *map = owner->map;
    const char *path = tg_path_beside(&map->arena, owner->path, source);
    for (*document = map->next; path && *document; *document = (*document)->next) {
        if (strcmp((*document)->path, path) == 0) {
            return THRONG_OK;
        }
    }
    tg_document *made = tg_arena_allocate(&map->arena, 1, sizeof *made);
    if (!path || !made) {
        return TG_FAIL_DOCUMENT_MEMORY(owner);
    }
    *made = (tg_document){.path = path, .error = map->error, .map = map, .next = map->next};
    *document = map->next = made;
    if (++map->file_count > MAX_FILES) {
        return TG_FAIL(map->error, THRONG_ERROR_INPUT,
                       "%s: the map uses over %d templates and tilesets, which is the limit", path,
                       MAX_FILES);
    }
    char *text = NULL;
    TG_TRY(tg_text_read(path, TG_MAX_MAP_BYTES - map->size, &text, map->error));
    const size_t size = strlen(text); /* UTF-16 may have grown */
    map->size = size < TG_MAX_MAP_BYTES - map->size ? map->size + size : TG_MAX_MAP_BYTES;
    const throng_status status = tg_document_read(made, text);
    tg_free(text);
    return status;
}

void tg_document_free(tg_document *map) {
    TG_ASSERT(map->map == map);
    for (tg_document *document = map->next; document; document = document->next) {
        tg_arena_free(&document->arena);
    }
    tg_arena_free(&map->arena);
}
