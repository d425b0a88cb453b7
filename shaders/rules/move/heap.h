/* Bodies that lie on top of each other, as after a spawn on one point.
 *
 * Pushing would only lock them there. So all but the lowest id come loose, as do all in a bin that
 * is too full to read. A loose body is in no contact bin, and passes through others until it finds
 * room. */
#ifndef RULES_MOVE_HEAP_H
#define RULES_MOVE_HEAP_H

#include "rules/move/self.h"

RULE bool slips_past(SELF, Line line, int touch, ContactTraits other) {
    bool loose = any_of(self.npc.flags, NPC_LOOSE);
    if (line.size >= (loose ? touch - (touch >> 3) : touch >> 1)) {
        return loose;
    }
    if (loose || other.id < self.agent.id) {
        self.plight |= BURIED;
        self.push = sub(self.push, stretch(line.direction, self.step));
    }
    return true;
}

/* Loose bodies do not see each other, so only some of those that find room take it at once. */
RULE bool is_loose(Env env, SELF) {
    bool waits = any_of(self.npc.flags, NPC_LOOSE) &&
                 (draw(env, self.agent.id, PARAM(tick), DRAW_SETTLE) & 3) != 0;
    return (finds_itself(BURIED) || waits) && !any_of(self.kind.flags, KIND_SOLID);
}

/* A loose body keeps a direction and a speed of its own until it finds room, so a heap spreads. */
RULE Vec scatter(Env env, SELF) {
    int hash = draw(env, self.agent.id, 0, DRAW_SCATTER);
    int fresh = stir(hash, PARAM(tick));
    Vec aimless = add(random_direction(fresh), shrink(random_direction(fresh >> 8), 5));
    Vec direction = any_of(self.npc.flags, NPC_LOOSE) ? velocity_of(self.npc) : self.push;
    direction = widest(direction) > self.step >> 3 ? direction : aimless;
    if (self.wall.size < self.kind.radius + self.step &&
        along(direction, self.wall.direction) <= 0) {
        direction = add(self.wall.direction, aimless);
    }
    /* From half its speed to all of it, so that the ring which they make is evenly filled. */
    int haste = root(UNIT * UNIT / 4 + ((hash >> 16) & (UNIT - 1)) * (3 * UNIT / 4));
    return stretch(direction_of(direction), times(self.step, haste));
}

#endif
