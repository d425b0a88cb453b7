#include "app/output/look.h"

#include "base/text.h"
#include "throng_internal.h"

/* Pale, so that they stand out on any body. The first is kept for attacking. */
static const tg_colour ACCENTS[] = {0xffdc4affU, 0xeef3faffU, 0x8ff0a4ffU, 0xd3a6ffffU,
                                    0x7df0f0ffU, 0xffa860ffU, 0xff9fd2ffU, 0x9ab4ffffU};

/* In the order of tg_colour_of_index. */
static const char *const COLOUR_NAMES[] = {"red",    "blue", "green", "yellow", "purple",
                                           "orange", "cyan", "pink",  "white",  "lime"};

const throng_kind_def *tg_kind_of_group(const throng_sim_def *def, uint32_t group) {
    return &def->kinds[tg_def_find_kind(def, def->groups[group].kind)];
}

throng_weapon_def tg_weapon_in(const throng_kind_def *kind, uint32_t state) {
    return kind->states[state].weapon ? *kind->states[state].weapon
                                      : (throng_weapon_def){.range = kind->weapon_range,
                                                            .speed = kind->weapon_speed,
                                                            .splash = kind->weapon_splash};
}

static const char *side_of(const throng_sim_def *def, uint32_t group) {
    return def->groups[group].team ? def->groups[group].team : def->groups[group].name;
}

static uint32_t first_of_side(const throng_sim_def *def, const char *side) {
    uint32_t group = 0;
    while (group < def->group_count && !tg_same_ignoring_case(side_of(def, group), side)) {
        group++;
    }
    return group;
}

static int32_t named_colour(const char *side) {
    for (int32_t i = 0; i < (int32_t)TG_COUNT_OF(COLOUR_NAMES); i++) {
        if (tg_same_ignoring_case(side, COLOUR_NAMES[i])) {
            return i;
        }
    }
    return -1;
}

static uint32_t next_free_colour(const throng_sim_def *def, uint32_t index) {
    while (index < TG_COUNT_OF(COLOUR_NAMES) &&
           first_of_side(def, COLOUR_NAMES[index]) < def->group_count) {
        index++;
    }
    return index;
}

/* A side that is named for a colour gets it, and the others take what is left, in order. */
tg_colour tg_colour_of_group(const throng_sim_def *def, uint32_t group) {
    const int32_t named = named_colour(side_of(def, group));
    if (named >= 0) {
        return tg_colour_of_index((uint32_t)named);
    }
    uint32_t index = next_free_colour(def, 0);
    const uint32_t first = first_of_side(def, side_of(def, group));
    for (uint32_t i = 0; i < first; i++) {
        if (named_colour(side_of(def, i)) < 0 && first_of_side(def, side_of(def, i)) == i) {
            index = next_free_colour(def, index + 1);
        }
    }
    return tg_colour_of_index(index);
}

static tg_sprite sprite_of(const throng_sim_def *def, const throng_kind_def *kind) {
    if (kind->speed == 0) {
        return TG_SPRITE_BUILDING;
    }
    if (kind->obstacle) {
        return TG_SPRITE_BALL;
    }
    if (def->world->depth > 0 || kind->min_speed > 0) {
        return TG_SPRITE_FLYER;
    }
    if (kind->weapon_damage > 0 && kind->weapon_range > 4 * kind->radius) {
        return TG_SPRITE_TANK;
    }
    return kind->flock_range > 0 ? TG_SPRITE_FLYER : TG_SPRITE_WALKER;
}

static void fill_group(const throng_sim_def *def, uint32_t group, tg_group_looks *looks) {
    const throng_kind_def *kind = tg_kind_of_group(def, group);
    const tg_colour body = tg_colour_of_group(def, group);
    bool attack_seen = false;
    size_t others = 0;
    for (uint32_t i = 0; i < kind->state_count; i++) {
        tg_look look = {sprite_of(def, kind), body, ACCENTS[0], tg_weapon_in(kind, i).speed > 0};
        if (tg_state_does(&kind->states[i], ACTION_BODILESS) &&
            !tg_state_does(&kind->states[i], ACTION_LEAVES)) {
            look = (tg_look){TG_SPRITE_WRECK, tg_colour_mix(TG_COLOUR_WRECK, body, 0.18),
                             TG_COLOUR_WRECK, look.lobs};
        } else if (tg_state_does(&kind->states[i], ACTION_FIRES) && !attack_seen) {
            attack_seen = true;
        } else {
            look.accent = ACCENTS[1 + others++ % (TG_COUNT_OF(ACCENTS) - 1)];
        }
        looks->states[i] = look;
    }
}

tg_group_looks *tg_looks_create(const throng_sim_def *def) {
    tg_group_looks *looks = tg_allocate(def->group_count, sizeof *looks);
    for (uint32_t group = 0; looks && group < def->group_count; group++) {
        fill_group(def, group, &looks[group]);
    }
    return looks;
}
