/* The files that are compiled into the program, named by their path in the source tree. */
#ifndef TG_APP_FILES_H
#define TG_APP_FILES_H

#include "base/embedded.h"

extern const tg_embedded_file tg_app_files[];

#endif
