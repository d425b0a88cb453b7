/* Points, rects, circles, and the places that NPCs spawn in and go to. */
#include "base/text.h"
#include "scenario/reader.h"

enum {
    MOST_NUMBERS = 6
};

/* A shape that is written as a list of numbers, in a flat world and in a 3D one. */
typedef struct shape_syntax {
    uint32_t counts[2];
    const char *forms[2];
} shape_syntax;

static const shape_syntax point_shape = {{2, 3},
                                         {"a point [x, y]", "a point [x, y, z] in a 3D world"}};
static const shape_syntax circle_shape = {
    {3, 4}, {"a circle [x, y, r]", "a sphere [x, y, z, r] in a 3D world"}};
static const shape_syntax rect_shape = {
    {4, 6}, {"a rect [x, y, w, h]", "a rect [x, y, z, w, h, d] in a 3D world"}};

static bool is_3d(const tg_value *value) {
    return value->reader->world->depth != 0;
}

throng_status tg_check_commas(const tg_value *list, uint32_t meant) {
    uint32_t first_tight = 0;
    uint32_t loose = 0;
    for (uint32_t i = 1; i < list->node->count; i++) {
        const tg_node *head = list->node->entries[i - 1].value;
        const tg_node *tail = list->node->entries[i].value;
        if (tail->line != head->line || tail->column != head->column + strlen(head->text) + 1 ||
            !tg_is_digit(tail->text[0])) {
            loose++;
        } else if (!first_tight) {
            first_tight = i;
        }
    }
    if (!first_tight || loose + 1 != meant) {
        return THRONG_OK;
    }
    const tg_value tail = tg_value_item(list, first_tight);
    return tg_fail_on_comma(&tail, list->node->entries[first_tight - 1].value);
}

static throng_status read_numbers(const tg_value *value, const shape_syntax *form,
                                  double *numbers) {
    const uint32_t count = form->counts[is_3d(value)];
    if (value->node->type != TG_NODE_LIST || value->node->count != count) {
        if (value->node->type == TG_NODE_LIST) {
            TG_TRY(tg_check_commas(value, count));
        }
        return TG_FAIL_EXPECTED(value, form->forms[is_3d(value)]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const tg_value item = tg_value_item(value, i);
        TG_TRY(tg_read_number(&item, &numbers[i]));
    }
    return THRONG_OK;
}

throng_status tg_read_point(const tg_value *value, void *out) {
    double n[MOST_NUMBERS] = {0};
    TG_TRY(read_numbers(value, &point_shape, n));
    *(throng_vec *)out = (throng_vec){n[0], n[1], n[2]};
    return THRONG_OK;
}

throng_status tg_read_rect(const tg_value *value, void *out) {
    double n[MOST_NUMBERS] = {0};
    TG_TRY(read_numbers(value, &rect_shape, n));
    *(throng_rect *)out = is_3d(value) ? (throng_rect){n[0], n[1], n[2], n[3], n[4], n[5]}
                                       : (throng_rect){.x = n[0], .y = n[1], .w = n[2], .h = n[3]};
    return THRONG_OK;
}

throng_status tg_read_circle(const tg_value *value, void *out) {
    double n[MOST_NUMBERS] = {0};
    TG_TRY(read_numbers(value, &circle_shape, n));
    *(throng_circle *)out = is_3d(value) ? (throng_circle){n[0], n[1], n[2], n[3]}
                                         : (throng_circle){.x = n[0], .y = n[1], .radius = n[2]};
    return THRONG_OK;
}

static bool has_number(const tg_node *list) {
    double number = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (tg_node_number(list->entries[i].value, &number)) {
            return true;
        }
    }
    return false;
}

static throng_status read_point_or_rect(const tg_value *value, throng_place *place) {
    static const char *const forms[] = {
        "a point [x, y] or a rect [x, y, w, h]",
        "a point [x, y, z] or a rect [x, y, z, w, h, d] in a 3D world"};
    if (value->node->count == point_shape.counts[is_3d(value)]) {
        place->type = THRONG_PLACE_POINT;
        return tg_read_point(value, &place->point);
    }
    TG_TRY(tg_check_commas(value, point_shape.counts[is_3d(value)]));
    if (value->node->count == rect_shape.counts[is_3d(value)]) {
        place->type = THRONG_PLACE_RECT;
        return tg_read_rect(value, &place->rect);
    }
    TG_TRY(tg_check_commas(value, rect_shape.counts[is_3d(value)]));
    return TG_FAIL_EXPECTED(value, forms[is_3d(value)]);
}

#define PLACE_MEMBER(name) tg_member_at(&tg_place_record, offsetof(throng_place, name))

throng_status tg_read_place(const tg_value *value, void *out) {
    throng_place *place = out;
    const tg_node *node = value->node;
    if (node->type == TG_NODE_SCALAR) {
        place->type = THRONG_PLACE_NAME;
        return tg_read_name(value, (void *)&place->name);
    }
    tg_value zone;
    if (node->type == TG_NODE_MAP && node->count == 1 && tg_value_find(value, "random", &zone)) {
        place->type = THRONG_PLACE_RANDOM;
        return tg_read_name(&zone, (void *)&place->name);
    }
    if (node->type != TG_NODE_LIST || !node->count) {
        return TG_FAIL_EXPECTED(
            value, "a name, a point, a rect, a list of points or zones, or {random: ZONE}");
    }
    if (node->entries[0].value->type == TG_NODE_LIST) {
        place->type = THRONG_PLACE_POINTS;
        return tg_read_member(value, PLACE_MEMBER(points), place);
    }
    if (has_number(node)) {
        return read_point_or_rect(value, place);
    }
    place->type = THRONG_PLACE_NAMES;
    return tg_read_member(value, PLACE_MEMBER(names), place);
}

throng_status tg_find_zone(const tg_value *value, const char *name, uint32_t *index) {
    const throng_world_def *world = value->reader->world;
    for (*index = 0; *index < world->zone_count; ++*index) {
        if (strcmp(world->zones[*index].name, name) == 0) {
            return THRONG_OK;
        }
    }
    tg_suggestion suggestion = {.name = name};
    for (uint32_t i = 0; i < world->zone_count; i++) {
        tg_suggestion_offer(&suggestion, world->zones[i].name);
    }
    return TG_FAIL_ABOUT(value, false, "unknown zone '%.100s'; %s", name,
                         tg_suggestion_text(&suggestion));
}
