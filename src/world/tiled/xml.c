/* TMX, through expat. */
#include <expat.h>
#include <limits.h>

#include "base/text.h"
#include "world/tiled/element.h"

typedef struct xml_parser {
    XML_Parser parser;
    tg_document *document;
    throng_status status;
    uint32_t skipped_lines;
    int depth;
    tg_element *open[TG_MAX_ELEMENT_DEPTH + 1]; /* NULL for a tile that became text */
    TG_ARRAY(char) text;                        /* since the last tag */
} xml_parser;

static tg_element here(const xml_parser *in) {
    return (tg_element){.line = (uint32_t)XML_GetCurrentLineNumber(in->parser) + in->skipped_lines,
                        .column = (uint32_t)XML_GetCurrentColumnNumber(in->parser) + 1};
}

/* Keeps the first failure. Expat may still call a handler or two after it is told to stop. */
static void note(xml_parser *in, throng_status status) {
    if (status != THRONG_OK && in->status == THRONG_OK) {
        in->status = status;
        (void)XML_StopParser(in->parser, XML_FALSE);
    }
}

static throng_status append(xml_parser *in, const char *text, size_t length) {
    if (!TG_RESERVE(in->text, in->text.count + length + 1)) {
        return TG_FAIL_DOCUMENT_MEMORY(in->document);
    }
    memcpy(in->text.items + in->text.count, text, length);
    in->text.count += length;
    return THRONG_OK;
}

static throng_status append_tile(xml_parser *in, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    }
    TG_TRY(append(in, gid, strlen(gid)));
    return append(in, ",", 1);
}

static throng_status add(xml_parser *in, tg_element *parent, const char *name, tg_element **child) {
    tg_element model = here(in);
    model.name = tg_arena_text(&in->document->arena, name, strlen(name));
    return tg_element_add(in->document, parent, model, child);
}

static throng_status set_text(xml_parser *in, tg_element *element, const char *text,
                              size_t length) {
    const char *copy = tg_arena_text(&in->document->arena, text, length);
    element->text = copy ? copy : "";
    return copy ? THRONG_OK : TG_FAIL_DOCUMENT_MEMORY(in->document);
}

static bool holds_tiles(const tg_element *element) {
    return element && element->name &&
           (strcmp(element->name, "data") == 0 || strcmp(element->name, "chunk") == 0);
}

static throng_status open_element(xml_parser *in, const char *name, const char **attributes) {
    tg_element *parent = in->open[in->depth];
    if (in->depth == TG_MAX_ELEMENT_DEPTH) {
        const tg_element place = here(in);
        return TG_FAIL_ELEMENT(in->document, &place, "elements are nested over %d deep", in->depth);
    }
    tg_element **element = &in->open[++in->depth];
    *element = NULL;
    if (!parent || (holds_tiles(parent) && strcmp(name, "tile") == 0)) {
        return parent ? append_tile(in, attributes) : THRONG_OK;
    }
    in->text.count = 0;
    TG_TRY(add(in, parent, name, element));
    for (; *attributes; attributes += 2) {
        tg_element *attribute = NULL;
        TG_TRY(add(in, *element, attributes[0], &attribute));
        TG_TRY(set_text(in, attribute, attributes[1], strlen(attributes[1])));
    }
    return THRONG_OK;
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    xml_parser *in = user;
    if (in->status == THRONG_OK) {
        note(in, open_element(in, name, attributes));
    }
}

static void XMLCALL on_end(void *user, const char *name) {
    xml_parser *in = user;
    (void)name;
    tg_element *element = in->status == THRONG_OK ? in->open[in->depth--] : NULL;
    if (element && in->text.count) {
        note(in, set_text(in, element, in->text.items, in->text.count));
        in->text.count = 0;
    }
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    xml_parser *in = user;
    if (in->status == THRONG_OK && holds_tiles(in->open[in->depth])) {
        note(in, append(in, text, (size_t)length));
    }
}

/* Entities and default attributes, which can both multiply a file, are declared in there. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    xml_parser *in = user;
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        const tg_element place = here(in);
        note(in, TG_FAIL_ELEMENT(in->document, &place,
                                 "a Tiled map declares no entities; remove the DOCTYPE"));
    }
}

static throng_status parse(xml_parser *in, const char *text) {
    for (; tg_is_space(*text); text++) {
        in->skipped_lines += *text == '\n';
    }
    const size_t length = strlen(text);
    if (length > INT_MAX / 2) {
        return TG_FAIL_DOCUMENT_MEMORY(in->document);
    }
    XML_SetUserData(in->parser, in);
    XML_SetElementHandler(in->parser, on_start, on_end);
    XML_SetCharacterDataHandler(in->parser, on_text);
    XML_SetStartDoctypeDeclHandler(in->parser, on_doctype);
    if (XML_Parse(in->parser, text, (int)length, XML_TRUE) == XML_STATUS_OK || in->status) {
        return in->status;
    }
    const enum XML_Error cause = XML_GetErrorCode(in->parser);
    if (cause == XML_ERROR_NO_MEMORY) {
        return TG_FAIL_DOCUMENT_MEMORY(in->document);
    }
    const bool is_cut_off = cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN;
    const tg_element place = here(in);
    return TG_FAIL_ELEMENT(in->document, &place, "bad XML: %s%s",
                           is_cut_off ? "the file is cut off" : XML_ErrorString(cause),
                           is_cut_off || tg_is_utf8(text) ? "" : "; save the file as UTF-8");
}

throng_status tg_document_read_xml(tg_document *document, const char *text) {
    /* An editor that changes the encoding leaves the declaration, so that is the last resort. */
    xml_parser in = {.parser = XML_ParserCreate(tg_is_utf8(text) ? "UTF-8" : NULL),
                     .document = document,
                     .open = {&document->top}};
    if (!in.parser) {
        return TG_FAIL_DOCUMENT_MEMORY(document);
    }
    const throng_status status = parse(&in, text);
    XML_ParserFree(in.parser);
    tg_free(in.text.items);
    return status;
}
