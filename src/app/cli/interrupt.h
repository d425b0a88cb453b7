/* Lets long work clear away its temporary files when it is told to stop. */
#ifndef TG_APP_CLI_INTERRUPT_H
#define TG_APP_CLI_INTERRUPT_H

#include <stdbool.h>

/* From here on the first SIGINT or SIGTERM is only noted. A second one ends the program. */
void tg_interrupt_defer(void);
bool tg_interrupted(void);

/* Ends the program by the signal that was noted, if one was. */
void tg_interrupt_deliver(void);

#endif
