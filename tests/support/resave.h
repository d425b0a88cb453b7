/* Text again, as editors and systems save it. */
#ifndef TEST_SUPPORT_RESAVE_H
#define TEST_SUPPORT_RESAVE_H

#include "base/file.h"

enum {
    RESAVE_FORMS = 11
};

/* Form 0 is UTF-8 with LF, as `text` is. For free(). */
tg_bytes resave(const char *text, int form);

/* Switches to Turkish, which has a decimal comma and its own case of "I". Skips the test, and says
 * so, where the build could not make that locale. */
void enter_foreign_locale(void);

#endif
