/* The `events` of a scenario. */
#include "base/assert.h"
#include "def/events.h"
#include "scenario/reader.h"

static throng_status read_area(const tg_value *value, throng_rect *out) {
    if (value->node->type != TG_NODE_SCALAR) {
        return tg_read_rect(value, out);
    }
    uint32_t zone = 0;
    TG_TRY(tg_find_zone(value, value->node->text, &zone));
    *out = value->reader->world->zones[zone].rect;
    return THRONG_OK;
}

/* One name stands for a list of one. */
static throng_status read_groups(const tg_value *value, throng_event_def *event) {
    if (value->node->type != TG_NODE_SCALAR) {
        return tg_read_member(value, TG_MEMBER_OF(event, groups), event);
    }
    const char **name = tg_arena_allocate(value->reader->arena, 1, sizeof *name);
    event->groups = name;
    event->group_count = 1;
    return name ? tg_read_name(value, (void *)name) : TG_FAIL_READER_MEMORY(value);
}

/* Its key is the type of the event, and its value the subject. */
static throng_status read_verb(const tg_value *value, void *out) {
    throng_event_def *event = out;
    tg_value verb = *value;
    verb.node = value->key;
    TG_TRY(tg_read_choice(&verb, tg_event_names, &event->type));
    if (tg_event_has(event->type, TG_EVENT_ORDERS)) {
        return read_groups(value, event);
    }
    if (tg_event_has(event->type, TG_EVENT_ON_COSTS)) {
        return tg_read_member(value, TG_MEMBER_OF(event, costs), event);
    }
    return tg_event_has(event->type, TG_EVENT_ON_CELLS) ? read_area(value, &event->rect)
                                                        : tg_read_name(value, (void *)&event->name);
}

static throng_status check_one_verb(const tg_value *value) {
    const char *chosen = NULL;
    tg_suggestion verbs = {.name = ""};
    for (const char *const *verb = tg_event_names; *verb; verb++) {
        tg_value found;
        if (!tg_value_find(value, *verb, &found)) {
            continue;
        }
        if (chosen) {
            return TG_FAIL_ABOUT(&found, false,
                                 "this event has both '%s' and '%s'; make an event of each", chosen,
                                 *verb);
        }
        chosen = *verb;
    }
    for (const char *const *verb = tg_event_names; !chosen && *verb; verb++) {
        tg_suggestion_offer(&verbs, *verb);
    }
    return chosen ? THRONG_OK : TG_FAIL_VALUE(value, "needs one of: %s", verbs.known);
}

static throng_status refuse_without(const tg_value *value, const char *key, const char *partner) {
    tg_value found;
    return tg_value_find(value, key, &found)
               ? TG_FAIL_VALUE(&found, "has no effect without '%s'", partner)
               : THRONG_OK;
}

/* A key that only the types of event with this flag may have. */
static throng_status check_option(const tg_value *value, throng_event_type type, const char *key,
                                  unsigned flag) {
    uint32_t partner = 0;
    while (!tg_event_has((throng_event_type)partner, flag)) {
        partner++;
        TG_ASSERT(tg_event_names[partner]);
    }
    return tg_event_has(type, flag) ? THRONG_OK
                                    : refuse_without(value, key, tg_event_names[partner]);
}

throng_status tg_read_event(const tg_value *value, void *out) {
    static const tg_syntax syntax = {&tg_event_record,
                                     .special = {{offsetof(throng_event_def, type), read_verb}},
                                     .extra_key = "for"};
    throng_event_def *event = out;
    TG_TRY(tg_read_keys(value, &syntax, out));
    TG_TRY(check_one_verb(value));
    TG_TRY(check_option(value, event->type, TG_KEY_OF(event, count), TG_EVENT_TAKES_COUNT));
    TG_TRY(check_option(value, event->type, TG_KEY_OF(event, to), TG_EVENT_NEEDS_TO));
    TG_TRY(check_option(value, event->type, TG_KEY_OF(event, queue), TG_EVENT_ORDERS));
    TG_TRY(check_option(value, event->type, TG_KEY_OF(event, facing), TG_EVENT_ORDERS));
    TG_TRY(check_option(value, event->type, TG_KEY_OF(event, formation), TG_EVENT_ORDERS));
    TG_TRY(check_option(value, event->type, syntax.extra_key, TG_EVENT_ON_COSTS));
    event->has_facing = tg_value_find(value, TG_KEY_OF(event, facing), NULL);
    tg_value groups;
    if (tg_value_find(value, syntax.extra_key, &groups)) {
        TG_TRY(read_groups(&groups, event));
    }
    if (event->every == 0 && event->times != 1) {
        TG_TRY(refuse_without(value, TG_KEY_OF(event, times), TG_KEY_OF(event, every)));
    }
    tg_value times;
    if (!event->times && tg_value_find(value, TG_KEY_OF(event, times), &times)) {
        return TG_FAIL_VALUE(&times, "must be 1 or more; leave it out to repeat for ever");
    }
    if (tg_event_has(event->type, TG_EVENT_NEEDS_TO) && event->to.type == THRONG_PLACE_NONE) {
        return TG_FAIL_VALUE(value, "needs '%s': the place that the group moves to",
                             TG_KEY_OF(event, to));
    }
    return THRONG_OK;
}
