/* The `events` of a scenario. */
#include "scenario/reader.h"

static throng_status read_area(const tg_value *value, void *out) {
    if (value->node->type != TG_NODE_SCALAR) {
        return tg_read_rect(value, out);
    }
    uint32_t zone = 0;
    TG_TRY(tg_find_zone(value, value->node->text, &zone));
    *(throng_rect *)out = value->reader->world->zones[zone].rect;
    return THRONG_OK;
}

#define AT(member) offsetof(throng_event_def, member)

/* The keys that say what happens follow `at`, in the order of throng_event_type. */
static const tg_field event_fields[] = {
    {"at", tg_read_number, AT(at)},      {"block", read_area, AT(rect)},
    {"open", read_area, AT(rect)},       {"signal", tg_read_name, AT(name)},
    {"clear", tg_read_name, AT(name)},   {"spawn", tg_read_name, AT(name)},
    {"move", tg_read_name, AT(name)},    {"count", tg_read_whole, AT(count)},
    {"to", tg_read_place, AT(to)},       {"every", tg_read_number, AT(every)},
    {"times", tg_read_whole, AT(times)}, {0}};

static throng_status read_type(const tg_value *value, throng_event_def *event) {
    const char *chosen = NULL;
    for (int type = THRONG_EVENT_BLOCK; type <= THRONG_EVENT_MOVE; type++) {
        const char *key = event_fields[1 + type].key;
        tg_value found;
        if (!tg_value_find(value, key, &found)) {
            continue;
        }
        if (chosen) {
            return TG_FAIL_ABOUT(&found, false,
                                 "this event has both '%s' and '%s'; make an event of each", chosen,
                                 key);
        }
        chosen = key;
        event->type = (throng_event_type)type;
    }
    return chosen ? THRONG_OK
                  : TG_FAIL_VALUE(value, "needs one of: block, open, signal, clear, spawn, move");
}

static throng_status allow_only_with(const tg_value *value, const char *key, bool is_allowed,
                                     const char *partner) {
    tg_value found;
    return !is_allowed && tg_value_find(value, key, &found)
               ? TG_FAIL_VALUE(&found, "has no effect without '%s'", partner)
               : THRONG_OK;
}

static throng_status read_event(const tg_value *value, void *out) {
    throng_event_def *event = out;
    *event = throng_default_event();
    TG_TRY(tg_read_fields(value, event_fields, event));
    TG_TRY(read_type(value, event));
    TG_TRY(allow_only_with(value, "count", event->type == THRONG_EVENT_SPAWN, "spawn"));
    TG_TRY(allow_only_with(value, "to", event->type == THRONG_EVENT_MOVE, "move"));
    TG_TRY(allow_only_with(value, "times", event->every != 0 || event->times == 1, "every"));
    tg_value times;
    if (!event->times && tg_value_find(value, "times", &times)) {
        return TG_FAIL_VALUE(&times, "must be 1 or more; leave it out to repeat for ever");
    }
    if (event->type == THRONG_EVENT_MOVE && event->to.type == THRONG_PLACE_NONE) {
        return TG_FAIL_VALUE(value, "needs 'to': the place that the group moves to");
    }
    return THRONG_OK;
}

throng_status tg_read_events(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_LIST, "a list such as [{at: 3, signal: alarm}]",
                                   sizeof(throng_event_def), read_event, NULL};
    throng_sim_def *def = out;
    return tg_read_items(value, &items, (void *)&def->events, &def->event_count);
}
