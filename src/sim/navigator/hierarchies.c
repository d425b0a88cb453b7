/* The hierarchies of the maps, and who has one. */
#include "sim/navigator/navigator.h"

enum {
    MOST_CELLS_WITHOUT = 96 * 96, /* on so small a map a whole search is as quick */
    SPEED_BITS = 6                /* speeds that agree in so many share a hierarchy */
};

tg_fixed tg_speed_of_step(const tg_navigator *nav, tg_fixed step) {
    const int64_t speed = (int64_t)step * nav->model->def->tick_rate;
    const tg_fixed most = MOST_REMAINING;
    return (tg_fixed)(speed < most ? speed : most);
}

tg_fixed tg_speed_of(const tg_navigator *nav, uint32_t group) {
    return tg_speed_of_step(nav, tg_archetype_of(nav->model, group)->words.step);
}

/* Speed matters only to links. */
static tg_fixed rounded(const tg_navigator *nav, tg_fixed speed) {
    const tg_fixed unit = 1 << tg_max(tg_highest_bit((uint64_t)speed | 1) + 1 - SPEED_BITS, 0);
    return nav->model->world->links.count ? (speed + unit / 2) / unit * unit : 0;
}

const tg_hierarchy *tg_hierarchy_of(tg_navigator *nav, const tg_navmap *map, tg_fixed speed) {
    tg_maps *maps = &nav->maps;
    tg_hierarchy *found = NULL;
    speed = rounded(nav, speed);
    for (size_t i = 0; !found && i < maps->hierarchies.count; i++) {
        tg_hierarchy *other = maps->hierarchies.items[i];
        found = tg_hierarchy_map(other) == map && tg_hierarchy_speed(other) == speed ? other : NULL;
    }
    if (!found) {
        found = tg_hierarchy_create(map, speed);
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        if (!found || !TG_PUSH(maps->hierarchies, found)) {
            tg_hierarchy_destroy(found);
            return NULL;
        }
    }
    return tg_hierarchy_sync(found, nav->threads) ? found : NULL;
}

bool tg_plans_coarsely(const tg_navigator *nav, throng_planner_type planner) {
    const throng_world *world = nav->model->world;
    return planner == THRONG_PLANNER_HIERARCHY ||
           ((planner == THRONG_PLANNER_AUTO || planner == THRONG_PLANNER_FIELD) &&
            tg_world_index(world, 0, world->height) > MOST_CELLS_WITHOUT);
}

static bool travels(const tg_navigator *nav, uint32_t group) {
    const tg_archetype *archetype = tg_archetype_of(nav->model, group);
    bool any = false;
    for (uint32_t state = 0; state < archetype->kind->state_count; state++) {
        any |= any_of(tg_state_of(nav->model, group, state)->does, ACTION_TRAVELS);
    }
    return any && archetype->words.step > 0;
}

throng_status tg_hierarchies_prepare(tg_navigator *nav) {
    const throng_world *world = nav->model->world;
    if (world->depth) {
        return THRONG_OK;
    }
    const bool is_open =
        !world->circles.count && !world->one_way && !world->links.count &&
        !memchr(world->cells, TG_CELL_WALL, tg_world_index(world, 0, world->height));
    for (uint32_t group = 0; group < nav->model->def->group_count; group++) {
        const bool needs =
            world->links.count || tg_plans_coarsely(nav, nav->model->def->groups[group].planner);
        const bool has_costs = tg_terrain_of(&nav->mirror->terrains, tg_walker_of(group))->costs;
        if (needs && (!is_open || has_costs) && travels(nav, group)) {
            const tg_navmap *map = tg_map_for_group(nav, group);
            TG_TRY(tg_allocated(map && tg_hierarchy_of(nav, map, tg_speed_of(nav, group))));
        }
    }
    return THRONG_OK;
}
