/* Reading the value of a member, by its type. */
#include <stdio.h>

#include "base/assert.h"
#include "scenario/reader.h"

/* A def that has no row is a map of its keys, and a list of it is described by its noun. */
static const struct record_reader {
    const tg_record *record;
    tg_read_fn *read;
    const char *list; /* for messages */
} readers[] = {
    {&tg_text_record, tg_read_name, "a list of names"},
    {&tg_vec_record, tg_read_point, "a list of points"},
    {&tg_rect_record, tg_read_rect, "a list of rects"},
    {&tg_circle_record, tg_read_circle, "a list of circles"},
    {&tg_place_record, tg_read_place, "a list of places"},
    {&tg_world_record, tg_read_world, NULL},
    {&tg_zone_record, tg_read_zone, "a map of names to rects"},
    {&tg_cost_record, tg_read_cost, "a map of zones to factors, such as {mud: 3, moat: never}"},
    {&tg_one_way_record, tg_read_one_way, "a map of zones to headings, such as {lane: 90}"},
    {&tg_link_record, tg_read_link, "a list such as [{from: [1, 2], to: [30, 2], time: 4}]"},
    {&tg_formation_record, tg_read_formation, NULL},
    {&tg_layer_record, tg_read_layer, "a map of names to images"},
    {&tg_global_record, tg_read_global, "a map of names to numbers"},
    {&tg_variable_record, tg_read_variable,
     "a map of names to starting values, such as {hunger: 0}"},
    {&tg_effect_record, tg_read_effect, "a map of names to values, such as {var.hunger: 1}"},
    {&tg_sense_record, tg_read_sense, NULL},
    {&tg_kind_record, tg_read_kind, NULL},
    {&tg_transition_record, tg_read_transition, "a list of {when, to}"},
    {&tg_group_record, tg_read_group, NULL},
    {&tg_event_record, tg_read_event, "a list such as [{at: 3, signal: alarm}]"},
};

static struct record_reader reader_of(const tg_record *record) {
    for (size_t i = 0; i < TG_COUNT_OF(readers); i++) {
        if (readers[i].record == record) {
            return readers[i];
        }
    }
    return (struct record_reader){record, NULL, NULL};
}

static throng_status read_record(const tg_value *value, const tg_record *record, void *out) {
    tg_read_fn *read = reader_of(record).read;
    return read ? read(value, out) : tg_read_keys(value, &(tg_syntax){.record = record}, out);
}

static throng_status check_named_item(const tg_value *item, const tg_record *record) {
    if (!*item->key->text) {
        return TG_FAIL_ABOUT(item, false, "a name may not be empty");
    }
    bool is_partial = false;
    for (size_t i = 0; item->node->is_implied && i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        is_partial |= member->adds_item && !tg_value_find(item, member->key, NULL);
    }
    const bool removes_nothing = item->key->is_implied && item->node->type == TG_NODE_NULL;
    if (!is_partial && !removes_nothing) {
        return THRONG_OK;
    }
    const tg_node *all = item->parent->node;
    tg_suggestion suggestion = {.name = item->key->text};
    for (uint32_t i = 0; i < all->count; i++) {
        if (!all->entries[i].key->is_implied) {
            tg_suggestion_offer(&suggestion, all->entries[i].key->text);
        }
    }
    return TG_FAIL_VALUE(item, "is not in the scenario; %s", tg_suggestion_text(&suggestion));
}

/* An override of null removes an item. */
static bool is_removed(const tg_value *item) {
    return item->node->type == TG_NODE_NULL && item->node->origin->override && item->key &&
           item->key->origin != item->node->origin;
}

static throng_status read_list(const tg_value *value, const tg_member *member, void *def) {
    const tg_record *record = member->record;
    const tg_node_type type = record->name_offset ? TG_NODE_MAP : TG_NODE_LIST;
    if (value->node->type != type && value->node->type != TG_NODE_NULL) {
        const char *list = reader_of(record).list;
        char expected[100];
        (void)snprintf(expected, sizeof expected, "a %s %ss",
                       type == TG_NODE_MAP ? "map of names to" : "list of",
                       list ? "" : record->noun);
        return TG_FAIL_EXPECTED(value, list ? list : expected);
    }
    char *items = tg_record_allocate(record, value->node->count, value->reader->arena);
    if (!items) {
        return TG_FAIL_READER_MEMORY(value);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < value->node->count; i++) {
        const tg_value item = tg_value_item(value, i);
        if (is_removed(&item)) {
            continue;
        }
        char *out = items + count++ * record->size;
        if (item.key) {
            TG_TRY(tg_check_split_value(&item));
            TG_TRY(check_named_item(&item, record));
            tg_store_pointer(out, record->name_offset, item.key->text);
        }
        TG_TRY(read_record(&item, record, out));
    }
    tg_member_set_items(member, def, items, count);
    return THRONG_OK;
}

static throng_status read_pointer(const tg_value *value, const tg_member *member, void *def) {
    char *item = tg_record_allocate(member->record, 1, value->reader->arena);
    tg_member_set_items(member, def, item, 1);
    return item ? read_record(value, member->record, item) : TG_FAIL_READER_MEMORY(value);
}

throng_status tg_read_member(const tg_value *value, const tg_member *member, void *def) {
    TG_ASSERT(member->type != TG_MEMBER_IMAGE && !member->is_verb); /* these have special readers */
    void *out = (char *)def + member->offset;
    switch (member->type) {
    case TG_MEMBER_WHOLE:
        return member->choices ? tg_read_choice(value, member->choices, out)
                               : tg_read_whole(value, out);
    case TG_MEMBER_FLAG:
        return tg_read_flag(value, out);
    case TG_MEMBER_NUMBER:
        return member->value_offset ? tg_read_number_or_value(
                                          value, out, (void *)((char *)def + member->value_offset))
                                    : tg_read_number(value, out);
    case TG_MEMBER_TEXT:
        return member->is_path ? tg_read_path(value, out) : tg_read_name(value, out);
    case TG_MEMBER_RECORD:
        return read_record(value, member->record, out);
    case TG_MEMBER_POINTER:
        return read_pointer(value, member, def);
    case TG_MEMBER_LIST:
        return read_list(value, member, def);
    case TG_MEMBER_IMAGE:
        break;
    }
    return THRONG_OK;
}
