/* Reports as signals: one of each sort in a tick, with packed arrays for all that it covers. */
#include "node.h"

#define POINTS " [param points] has where each was."

const signal_row SIGNALS[] = {
    {"state_changed(ids: PackedInt32Array, from: PackedInt32Array, to: PackedInt32Array, "
     "points: Variant)",
     "These took a transition. States are indices into [method get_state_names]." POINTS},
    {"hit(ids: PackedInt32Array, targets: PackedInt32Array, points: Variant)",
     "Each of these hit its own of [param targets], which was at its own of [param points]."},
    {"arrived(ids: PackedInt32Array, points: Variant)", "These reached their goals." POINTS},
    {"died(ids: PackedInt32Array, points: Variant)", "The health of these reached 0." POINTS},
    {"left(ids: PackedInt32Array, points: Variant)",
     "These were removed by a state that does [code]leave[/code]." POINTS},
    {"stayed(ids: PackedInt32Array, rules: PackedInt32Array, points: Variant)",
     "These took a transition that has no [code]to[/code]. Rules count from 1, through the kind's "
     "transitions and then the state's." POINTS},
    {"became(ids: PackedInt32Array, from: PackedInt32Array, to: PackedInt32Array, points: Variant)",
     "These changed groups, which are indices into [method get_group_names]." POINTS},
    {"hits_overflowed()", "Splashes hit too many in this tick for [signal hit] to list them all."},
    {"stepped(tick: int)",
     "A tick is over, and its other signals have been emitted. Give the commands for the next one "
     "here."},
    {"ended()", "The signal that the scenario's [code]until[/code] names has been raised. "
                "[method advance] takes no more ticks."},
    {0}};

enum {
    REPORT_TYPES = THRONG_REPORT_OVERFLOW + 1,
    MOST_COLUMNS = MOST_PARAMETERS - 1
};

#define AT(member) offsetof(throng_report, member)

/* The members of a report that its signal gives before the points. */
static const struct report_form {
    const char *name;
    size_t count;
    size_t offsets[MOST_COLUMNS];
} FORMS[REPORT_TYPES] = {[THRONG_REPORT_STATE] = {"state_changed", 3, {AT(id), AT(from), AT(to)}},
                         [THRONG_REPORT_HIT] = {"hit", 2, {AT(id), AT(other)}},
                         [THRONG_REPORT_ARRIVED] = {"arrived", 1, {AT(id)}},
                         [THRONG_REPORT_DIED] = {"died", 1, {AT(id)}},
                         [THRONG_REPORT_LEFT] = {"left", 1, {AT(id)}},
                         [THRONG_REPORT_STAYED] = {"stayed", 2, {AT(id), AT(rule)}},
                         [THRONG_REPORT_BECAME] = {"became", 3, {AT(id), AT(group), AT(other)}},
                         [THRONG_REPORT_OVERFLOW] = {"hits_overflowed", 0, {0}}};

/* The signal's name, its arguments, and NULL. */
typedef const gd_value *emission[MOST_PARAMETERS + 2];

static void send(request *call, const emission arguments) {
    const GDObjectInstanceID id = godot.object_get_instance_id(call->node->object);
    const uint64_t timeline = call->node->timeline;
    gd_call(call->pool, node_object(call), "emit_signal", arguments);
    if (!godot.object_get_instance_from_id(id)) {
        call->node = NULL;
    }
    if (!call->node || call->node->timeline != timeline) {
        call->sim = NULL;
    }
}

void emit(request *call, const char *name, const gd_value *argument) {
    send(call, (emission){gd_string(call->pool, name), argument});
}

static void gather(request *call, throng_report_type type, const throng_report *reports,
                   size_t report_count, size_t count, emission arguments) {
    const struct report_form *form = &FORMS[type];
    const throng_vec *positions = throng_sim_report_positions(call->sim);
    throng_vec *points = gd_scratch(call->pool, count, sizeof *points);
    uint32_t *columns[MOST_COLUMNS];
    for (size_t column = 0; column < form->count; column++) {
        gd_value *array = gd_packed(call->pool, GD(PACKED_INT32_ARRAY), count);
        columns[column] = gd_items_to_write(array);
        arguments[1 + column] = array;
    }
    for (size_t i = 0, row = 0; i < report_count; i++) {
        if (reports[i].type == type) {
            for (size_t column = 0; column < form->count; column++) {
                memcpy(&columns[column][row], (const char *)&reports[i] + form->offsets[column],
                       sizeof(uint32_t));
            }
            points[row++] = positions[i];
        }
    }
    arguments[1 + form->count] = form->count ? from_vecs(call, points, count, AS_POINT) : NULL;
}

throng_status emit_reports(request *call) {
    const throng_report *reports = NULL;
    size_t report_count = 0;
    TRY(throng_sim_reports(call->sim, THRONG_NOW, &reports, &report_count, call->error));
    size_t counts[REPORT_TYPES] = {0};
    for (size_t i = 0; i < report_count; i++) {
        counts[reports[i].type]++;
    }
    /* All are gathered first, since a handler may end the life of the reports. */
    emission emissions[REPORT_TYPES] = {{NULL}};
    for (size_t type = 0; type < REPORT_TYPES; type++) {
        const gd_value *name = counts[type] ? gd_string(call->pool, FORMS[type].name) : NULL;
        if (name &&
            gd_number(GD_CALL(call->pool, node_object(call), "has_connections", name)) != 0) {
            emissions[type][0] = name;
            gather(call, (throng_report_type)type, reports, report_count, counts[type],
                   emissions[type]);
        }
    }
    for (size_t type = 0; type < REPORT_TYPES && call->sim; type++) {
        if (emissions[type][0]) {
            send(call, emissions[type]);
        }
    }
    return THRONG_OK;
}
