/* From the engine's two ways of calling a method to ours, and from a status to Godot's Error. */
#include "node.h"

static int64_t error_code(throng_status status) {
    enum {
        OK = 0,
        FAILED = 1,
        ERR_OUT_OF_MEMORY = 6,
        ERR_INVALID_PARAMETER = 31,
        ERR_DOES_NOT_EXIST = 33
    };
    switch (status) {
    case THRONG_OK:
        return OK;
    case THRONG_ERROR_INPUT:
        return ERR_INVALID_PARAMETER;
    case THRONG_ERROR_STALE:
        return ERR_DOES_NOT_EXIST;
    case THRONG_ERROR_MEMORY:
    case THRONG_ERROR_FULL:
        return ERR_OUT_OF_MEMORY;
    default:
        return FAILED;
    }
}

static throng_status run(const method *called, request *call) {
    if (called->needs_sim && !call->sim) {
        return FAIL(call, "no simulation is running; set `scenario`, and call start()");
    }
    if (called->run) {
        return called->run(call);
    }
    if (called->signature.count) {
        set_property(call, called->property, call->arguments[0]);
    } else {
        call->result = get_property(call, called->property);
    }
    return THRONG_OK;
}

/* Gives a value of the method's declared type, whatever happens. */
static const gd_value *answer(const method *called, request *call) {
    const throng_status status = run(called, call);
    if (status != THRONG_OK) {
        report_error(call, called->signature.name);
    }
    if (strcmp(called->signature.result.type_name, "Error") == 0) {
        return gd_int(call->pool, error_code(status));
    }
    return status == THRONG_OK && call->result
               ? call->result
               : gd_empty(call->pool, called->signature.result.type);
}

static GDExtensionCallError take_arguments(request *call, const signature *wanted,
                                           const GDExtensionConstVariantPtr *given, size_t count) {
    if (count > wanted->count) {
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
                                      (int32_t)wanted->count};
    }
    for (size_t i = 0; i < wanted->count; i++) {
        const parameter *one = &wanted->parameters[i];
        if (i >= count && !one->is_optional) {
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0,
                                          (int32_t)required_count(wanted)};
        }
        call->arguments[i] = i < count ? gd_convert(call->pool, given[i], one->type)
                                       : gd_empty(call->pool, one->type);
        if (!call->arguments[i]) {
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i,
                                          (int32_t)one->type};
        }
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

void call_method(void *method_data, void *node, const GDExtensionConstVariantPtr *arguments,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const method *called = method_data;
    request call = NEW_REQUEST(node);
    *error = take_arguments(&call, &called->signature, arguments, (size_t)count);
    if (error->error == GDEXTENSION_CALL_OK) {
        gd_assign(result, answer(called, &call));
    }
    gd_drain(call.pool);
}

void call_method_natively(void *method_data, void *node, const GDExtensionConstTypePtr *arguments,
                          GDExtensionTypePtr result) {
    const method *called = method_data;
    const signature *wanted = &called->signature;
    request call = NEW_REQUEST(node);
    for (size_t i = 0; i < wanted->count; i++) {
        const gd_type type = wanted->parameters[i].type;
        call.arguments[i] =
            arguments[i] ? gd_from(call.pool, type, arguments[i]) : gd_empty(call.pool, type);
    }
    const gd_value *value = answer(called, &call);
    if (has_result(wanted)) {
        gd_assign_native(result, wanted->result.type, value);
    }
    gd_drain(call.pool);
}
