/* Writes one JSON value to a stream. Check the stream for errors afterwards. */
#ifndef TG_APP_OUTPUT_JSON_H
#define TG_APP_OUTPUT_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Start from {.file = stream}. */
typedef struct tg_json {
    FILE *file;
    uint32_t depth;  /* up to 64 */
    uint64_t arrays; /* a bit for each open level that is an array */
    bool follows;    /* the next value is not the first of its level */
} tg_json;

/* In each of these, `key` is NULL for an element of an array and for the outermost value. */
void tg_json_object(tg_json *json, const char *key);
void tg_json_array(tg_json *json, const char *key);
void tg_json_whole(tg_json *json, const char *key, uint64_t value);
void tg_json_bool(tg_json *json, const char *key, bool value);
void tg_json_number(tg_json *json, const char *key, double value);    /* null unless finite */
void tg_json_text(tg_json *json, const char *key, const char *value); /* null for NULL */

/* Ends the innermost object or array. A newline follows the outermost. */
void tg_json_close(tg_json *json);

#endif
