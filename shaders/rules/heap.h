/* Bodies that lie on top of each other, as after a spawn on one point.
 *
 * Pushing would only lock them there. So all but the lowest id come loose: they and other bodies
 * pass through each other, until they find room. So do all in a bin that is too full to read. */
#ifndef RULES_HEAP_H
#define RULES_HEAP_H

#include "self.h"

/* Whether the two pass through each other, since one of them is loose. */
RULE bool slips_past(SELF, Line line, int touch, Quad place, Quad other) {
    bool loose = any_of(self.npc.flags, NPC_LOOSE);
    bool other_loose = any_of(place.w, BODY_LOOSE);
    bool deep = line.size < (loose ? touch - (touch >> 3) : touch >> 1);
    if (deep && (loose == other_loose ? other.w < self.agent.z : loose)) {
        self.buried = true;
        self.push = sub(self.push, stretch(line.direction, self.step));
    }
    return loose || other_loose || deep;
}

/* A loose body keeps a direction and a speed of its own until it finds room, so a heap spreads. */
RULE Vec scatter(Env env, SELF) {
    int hash = draw(env, self.agent.z, 0, DRAW_SCATTER);
    int fresh = stir(hash, PARAM(tick));
    Vec aimless = add(random_direction(fresh), shrink(random_direction(fresh >> 8), 5));
    Vec direction = any_of(self.npc.flags, NPC_LOOSE) ? velocity_of(self.npc) : self.push;
    direction = widest(direction) > self.step >> 3 ? direction : aimless;
    if (self.wall.size < self.kind.radius + self.step &&
        along(direction, self.wall.direction) <= 0) {
        direction = add(self.wall.direction, aimless);
    }
    return stretch(direction_of(direction),
                   times(self.step, UNIT - ((hash >> 16) & (UNIT / 2 - 1))));
}

#endif
