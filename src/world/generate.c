#include "world/generate.h"

#include "base/error.h"
#include "base/random.h"

enum {
    SIDES = 4,
    FIRST_ROOM = SIDES + 1,
    EXTRA_DOOR_PERCENT = 50
};

static const int32_t side_x[SIDES] = {1, 0, -1, 0};
static const int32_t side_y[SIDES] = {0, 1, 0, -1};

/* Square rooms with walls one cell thick; the last of a row or column takes what is left over. A
 * maze is the case where a door is as wide as a room. */
typedef struct floor_plan {
    throng_world *world;
    tg_random random;
    int32_t room, door;
    int32_t columns, rows;
    uint8_t *way_back; /* of each room: 0 until it is visited, then 1 + a side, or FIRST_ROOM */
} floor_plan;

static void fill(throng_world *world, tg_cells cells, uint8_t bits) {
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        memset(&world->cells[tg_world_index(world, cells.x0, y)], bits,
               (size_t)(cells.x1 - cells.x0));
    }
}

static tg_cells room_cells(const floor_plan *plan, int32_t column, int32_t row) {
    const int32_t x = column * (plan->room + 1);
    const int32_t y = row * (plan->room + 1);
    return (tg_cells){x, y, column + 1 < plan->columns ? x + plan->room : plan->world->width,
                      row + 1 < plan->rows ? y + plan->room : plan->world->height};
}

/* Narrows a stretch of wall to the part that becomes a door. */
static void place_door(floor_plan *plan, int32_t *low, int32_t *high) {
    if (plan->door < plan->room) {
        *low += (int32_t)tg_random_below(&plan->random, (uint32_t)(*high - *low - plan->door + 1));
        *high = tg_min(*low + plan->door, *high);
    }
}

static void open_door(floor_plan *plan, int32_t column, int32_t row, int side) {
    tg_cells door =
        room_cells(plan, column + tg_min(side_x[side], 0), row + tg_min(side_y[side], 0));
    if (side_x[side]) {
        door.x0 = door.x1++;
        place_door(plan, &door.y0, &door.y1);
    } else {
        door.y0 = door.y1++;
        place_door(plan, &door.x0, &door.x1);
    }
    fill(plan->world, door, 0);
}

/* NULL past the edge. */
static uint8_t *way_back(const floor_plan *plan, int32_t column, int32_t row) {
    if (column < 0 || column >= plan->columns || row < 0 || row >= plan->rows) {
        return NULL;
    }
    return &plan->way_back[(size_t)row * (size_t)plan->columns + (size_t)column];
}

/* A random side that leads to a room not yet visited, or -1. */
static int pick_side(floor_plan *plan, int32_t column, int32_t row) {
    int sides[SIDES] = {0};
    uint32_t count = 0;
    for (int side = 0; side < SIDES; side++) {
        const uint8_t *next = way_back(plan, column + side_x[side], row + side_y[side]);
        if (next && !*next) {
            sides[count++] = side;
        }
    }
    return count ? sides[tg_random_below(&plan->random, count)] : -1;
}

static int opposite(int side) {
    return (side + 2) % SIDES;
}

/* A random depth-first walk leaves exactly one way between any two rooms. */
static void connect_rooms(floor_plan *plan) {
    int32_t column = 0;
    int32_t row = 0;
    plan->way_back[0] = FIRST_ROOM;
    for (;;) {
        int side = pick_side(plan, column, row);
        if (side >= 0) {
            open_door(plan, column, row, side);
            *way_back(plan, column + side_x[side], row + side_y[side]) =
                (uint8_t)(1 + opposite(side));
        } else if (column || row) {
            side = *way_back(plan, column, row) - 1;
        } else {
            return;
        }
        column += side_x[side];
        row += side_y[side];
    }
}

static void add_doors(floor_plan *plan, int32_t column, int32_t row) {
    for (int side = 0; side < 2; side++) {
        const uint8_t *next = way_back(plan, column + side_x[side], row + side_y[side]);
        if (next && *next != 1 + opposite(side) && *way_back(plan, column, row) != 1 + side &&
            tg_random_below(&plan->random, 100) < EXTRA_DOOR_PERCENT) {
            open_door(plan, column, row, side);
        }
    }
}

static throng_status build_rooms(throng_world *world, const throng_world_def *def, uint32_t room,
                                 throng_error *error) {
    floor_plan plan = {world, {def->seed}, (int32_t)room, (int32_t)def->corridor, 0, 0, NULL};
    plan.columns = (world->width + 1) / (plan.room + 1);
    plan.rows = (world->height + 1) / (plan.room + 1);
    plan.way_back = tg_allocate((size_t)plan.columns, (size_t)plan.rows);
    if (!plan.way_back) {
        return TG_FAIL_MEMORY(error, "the generated map");
    }
    fill(world, (tg_cells){0, 0, world->width, world->height}, TG_CELL_WALL);
    connect_rooms(&plan);
    for (int32_t row = 0; row < plan.rows; row++) {
        for (int32_t column = 0; column < plan.columns; column++) {
            fill(world, room_cells(&plan, column, row), 0);
            if (def->generate == THRONG_GENERATE_ROOMS) {
                add_doors(&plan, column, row);
            }
        }
    }
    tg_free(plan.way_back);
    return THRONG_OK;
}

/* Selection sampling blocks exactly the share that was asked for. */
static void scatter(throng_world *world, const throng_world_def *def) {
    tg_random random = {def->seed};
    const uint32_t count = (uint32_t)tg_world_index(world, 0, world->height);
    uint32_t wanted = (uint32_t)tg_round(def->density * count);
    for (uint32_t i = 0; wanted; i++) {
        if (tg_random_below(&random, count - i) < wanted) {
            world->cells[i] = TG_CELL_WALL;
            wanted--;
        }
    }
}

static throng_status blame(throng_error *error, const char *setting) {
    tg_error_set_key(error, "world.%s", setting);
    return THRONG_ERROR_INPUT;
}

static throng_status check_width(const char *setting, uint32_t width, uint32_t most,
                                 const char *limit, throng_error *error) {
    if (width >= 1 && width <= most) {
        return THRONG_OK;
    }
    tg_error_set(error, THRONG_ERROR_INPUT, "%s is %u, but must be from 1 to %u cells, %s", setting,
                 (unsigned)width, (unsigned)most, limit);
    return blame(error, setting);
}

throng_status tg_world_generate(throng_world *world, const throng_world_def *def,
                                throng_error *error) {
    static const char world_limit[] = "the world's shorter side";
    const uint32_t side = (uint32_t)tg_min(world->width, world->height);
    if (def->generate != THRONG_GENERATE_NONE && !world->cells) {
        tg_error_set(error, THRONG_ERROR_INPUT,
                     "only a flat world can be generated; give its size as [w, h]");
        return blame(error, "generate");
    }
    switch (def->generate) {
    case THRONG_GENERATE_NONE:
        return THRONG_OK;
    case THRONG_GENERATE_MAZE:
        TG_TRY(check_width("corridor", def->corridor, side, world_limit, error));
        return build_rooms(world, def, def->corridor, error);
    case THRONG_GENERATE_ROOMS:
        TG_TRY(check_width("room", def->room, side, world_limit, error));
        TG_TRY(check_width("corridor", def->corridor, def->room, "the side of a room", error));
        return build_rooms(world, def, def->room, error);
    case THRONG_GENERATE_SCATTER:
        if (def->density >= 0 && def->density <= 1) {
            scatter(world, def);
            return THRONG_OK;
        }
        tg_error_set(error, THRONG_ERROR_INPUT,
                     "density is the share of cells to block, and must be from 0 to 1");
        return blame(error, "density");
    }
    tg_error_set(error, THRONG_ERROR_INPUT, "unknown generator; use maze, rooms or scatter");
    return blame(error, "generate");
}
