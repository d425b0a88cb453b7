#include <stdio.h>

#include "node.h"

void describe_error(request *call, const char *message) {
    *call->error = (throng_error){.status = THRONG_ERROR_INPUT};
    (void)snprintf(call->error->message, sizeof call->error->message, "%s", message);
}

void report_error(request *call, const char *method_name) {
    gd_pool *pool = call->pool;
    const char *where = gd_format(pool, CLASS_NAME ".%s", method_name);
    const char *scenario = "";
    if (call->node) {
        call->node->last_error = *call->error;
        scenario = gd_text(pool, get_property(call, PROPERTY_SCENARIO));
    }
    godot.print_error(gd_format(pool, "%s: %s", where, call->error->message), where, scenario, 0,
                      true);
}
