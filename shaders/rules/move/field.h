/* Following a flow field. */
#ifndef RULES_MOVE_FIELD_H
#define RULES_MOVE_FIELD_H

#include "rules/move/goal.h"

/* Where in the pool a node's word is, in words. */
RULE int field_word_at(Env env, int field, Vec node) {
    int x = clamp(node.x, 0, PARAM(width) - 1);
    int y = clamp(node.y, 0, PARAM(height) - 1);
    int across = (PARAM(width) + FIELD_TILE_MASK) >> FIELD_TILE_BITS;
    int tile = (y >> FIELD_TILE_BITS) * across + (x >> FIELD_TILE_BITS);
    int page = word_of(READ_POOL(field + (tile >> 2)), tile & 3);
    int index = (y & FIELD_TILE_MASK) << FIELD_TILE_BITS | (x & FIELD_TILE_MASK);
    return page == FIELD_NO_WAY ? -1 : 4 * page + index;
}

RULE int field_word(Env env, int field, Vec node) {
    int at = field_word_at(env, field, node);
    return at < 0 ? FIELD_NO_WAY : word_of(READ_POOL(at >> 2), at & 3);
}

/* Where in its cell a node lies. */
#define node_origin(kind) (any_of((kind).flags, KIND_CORNER_NODES) ? 0 : CELL / 2)

RULE Vec nearest_node(Vec point, int origin) {
    return shrink(add(point, vec(CELL / 2 - origin, CELL / 2 - origin, 0)), 16);
}

/* Reads the field at every half cell of the step, so that a fast NPC still takes its turns. */
RULE Aim follow_field(Env env, SELF) {
    int origin = node_origin(self.kind);
    Aim aim = aim_at(self.position, -1, false);
    int done = 0;
    do {
        Vec node = nearest_node(aim.point, origin);
        int word = FETCHED(way.x, field_word(env, self.npc.cursor, node));
        int sixteenths = min(field_sixteenths(word), MOST_REMAINING >> 12);
        if (!FAST && (word == FIELD_NO_WAY || sixteenths == 0)) {
            if (done == 0 && word != FIELD_NO_WAY) {
                Vec inside = add(self.position, offset_to_zones(env, REF(self)));
                bool to_zones = self.goal.type == GOAL_ZONES && !seeks_link(self.npc) &&
                                !has_bid(self.npc, BID_INTERIM);
                aim = aim_at(to_zones ? inside : target_of(self.npc), 0, true);
            }
            break;
        }
        Vec direction = direction_at(field_angle(word));
        /* One that a wall holds up makes for the node's own line, which is clear. */
        Vec centre = vec(node.x * CELL + origin, node.y * CELL + origin, 0);
        bool snagged = done == 0 && self.wall.size < self.kind.radius + (self.step >> 2) &&
                       along(direction, self.wall.direction) < -UNIT / 2;
        aim.point = add(snagged ? centre : aim.point, stretch(direction, CELL / 2));
        Vec past = sub(aim.point, centre);
        aim.beyond = max((sixteenths << 12) - along(past, direction), 0);
        done += CELL / 2;
    } while (done <= self.step && !FAST);
    return aim;
}

#endif
