/* Where words go: to a stream, or to memory. */
#ifndef TG_APP_OUTPUT_SINK_H
#define TG_APP_OUTPUT_SINK_H

#include <stdio.h>

#include "base/error.h"

/* Give it a `file`, or `text` and its `room`. What finds no room is left out. */
typedef struct tg_sink {
    FILE *file;
    char *text;
    size_t room;
} tg_sink;

void tg_say(tg_sink *sink, const char *format, ...) TG_PRINTF(2);

#endif
