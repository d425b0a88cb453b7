/* Finds a bad output path before the work, rather than after it. */
#ifndef TG_APP_CLI_DESTINATION_H
#define TG_APP_CLI_DESTINATION_H

#include "throng.h"

/* Checks that each path can be written, and is neither another of them nor the input. Any of the
 * paths may be NULL. */
throng_status tg_check_destinations(const char *input, const char *const *paths, size_t count,
                                    throng_error *error);

#endif
