#include "app/output/sink.h"

#include <stdarg.h>

void tg_say(tg_sink *sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (sink->file) {
        (void)vfprintf(sink->file, format, arguments);
    } else {
        (void)vsnprintf(sink->text, sink->room, format, arguments);
        sink->room -= strlen(sink->text);
        sink->text += strlen(sink->text);
    }
    va_end(arguments);
}
