#include "world/tiled/element.h"

#include "base/text.h"

enum {
    MAX_ELEMENTS = 4 << 20
};

throng_status tg_document_count(tg_document *document, tg_element part) {
    if (++document->count > MAX_ELEMENTS) {
        return TG_FAIL_ELEMENT(document, &part, "the map has over %d parts, which is the limit",
                               MAX_ELEMENTS);
    }
    return THRONG_OK;
}

throng_status tg_element_add(tg_document *document, tg_element *parent, tg_element model,
                             tg_element **child) {
    TG_TRY(tg_document_count(document, model));
    tg_element *made = tg_arena_allocate(&document->arena, 1, sizeof *made);
    if (!made || !model.name) {
        return TG_FAIL_DOCUMENT_MEMORY(document);
    }
    *made =
        (tg_element){.name = model.name, .text = "", .line = model.line, .column = model.column};
    *(parent->last ? &parent->last->next : &parent->first) = made;
    parent->last = made;
    *child = made;
    return THRONG_OK;
}

const tg_element *tg_element_find(const tg_element *parent, const char *name) {
    const tg_element *child = parent->first;
    while (child && strcmp(child->name, name) != 0) {
        child = child->next;
    }
    return child;
}

const char *tg_element_text(const tg_element *parent, const char *name) {
    const tg_element *child = tg_element_find(parent, name);
    return child ? child->text : "";
}

throng_status tg_element_number(const tg_document *document, const tg_element *parent,
                                const char *name, double *number) {
    const double largest = 1e9;
    const tg_element *child = tg_element_find(parent, name);
    *number = 0;
    if (child && !*child->text) {
        return TG_FAIL_ELEMENT(document, child, "%s is empty; it must be a number", name);
    }
    if (child &&
        (!tg_parse_number(child->text, number) || *number > largest || *number < -largest)) {
        return TG_FAIL_ELEMENT(
            document, child, "%s is '%.40s'; it must be a number%s", name, child->text,
            strchr(child->text, ',') ? ", with no decimal comma" : " within a billion of 0");
    }
    return THRONG_OK;
}

void tg_element_locate(const tg_document *document, const tg_element *element) {
    if (document->error) {
        tg_error_set(document->error, THRONG_ERROR_INPUT, "%s:%u:%u: %s", document->path,
                     element->line, element->column, document->error->message);
    }
}
