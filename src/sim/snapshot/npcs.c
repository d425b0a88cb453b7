/* NPCs, in order of id. Their fields are saved by name, so that a later release can add its own. */
#include "sim/snapshot/parts.h"

enum {
    MOST_FIELDS = 256,
    INFO_WORDS = 18, /* in format 1, which lacks the group */
    NPC_WORDS = TG_ROW_FIELDS + 1 + INFO_WORDS
};

static uint32_t move_field_names(tg_snapshot *snapshot, int *fields) {
    tg_archive *archive = &snapshot->archive;
    const uint32_t count = tg_archive_index(archive, TG_ROW_FIELDS, MOST_FIELDS);
    for (uint32_t i = 0; i < count; i++) {
        fields[i] = (int)i;
        if (archive->loading) {
            size_t size;
            const char *name = (const char *)tg_archive_get_bytes(archive, &snapshot->arena, &size);
            fields[i] = name ? tg_row_find_field(name) : -1;
        } else {
            tg_archive_put_bytes(archive, tg_row_field_names[i], strlen(tg_row_field_names[i]));
        }
    }
    return count;
}

static bool is_between(int32_t value, int32_t least, int32_t most) {
    return value >= least && value <= most;
}

static bool is_near_world(const tg_archive *archive, tg_point point, int32_t slack) {
    return is_between(point.x, -slack, archive->size.x + slack) &&
           is_between(point.y, -slack, archive->size.y + slack) &&
           is_between(point.z, archive->size.z ? -slack : 0,
                      archive->size.z ? archive->size.z + slack : 0);
}

/* Whether the rules can work on it without leaving their buffers. */
static bool is_sound_row(const tg_snapshot *snapshot, const tg_row *row) {
    const throng_sim *sim = snapshot->sim;
    const tg_archive *archive = &snapshot->archive;
    if ((uint32_t)row->group >= sim->model.def->group_count ||
        (uint32_t)row->id >= sim->mirror.roster.next_id) {
        return false;
    }
    const tg_archetype *archetype = tg_archetype_of(&sim->model, (uint32_t)row->group);
    const uint32_t state = tg_row_state(row) - (uint32_t)archetype->words.first_row;
    const int32_t goals = (int32_t)sim->model.goals.list.count;
    const int32_t standing = row->flags & (NPC_PRESENT | NPC_REMOVED);
    const bool ticks = (row->entered_tick | row->progress_tick | row->rank) >= 0 &&
                       row->renew_tick >= -TG_DELAY && row->shot_tick >= -1 &&
                       row->best_remaining >= -1;
    const uint32_t longest = sim->model.dims == 3 ? 15 : 9; /* the scale of a packed step */
    const bool motion =
        is_between(row->vx, -TG_FASTEST, TG_FASTEST) &&
        is_between(row->vy, -TG_FASTEST, TG_FASTEST) &&
        is_between(row->vz, -TG_FASTEST, TG_FASTEST) && (uint32_t)row->heading >> 28 <= 9 &&
        (uint32_t)row->intent >> 28 <= longest && (uint32_t)row->wish >> 28 <= longest;
    const bool manner =
        is_between(row->manner, 0, MOST_REMAINING) && abs(veer_in(row->manner)) <= MOST_VEER &&
        is_near_world(archive, (tg_point){row->post_x, row->post_y, row->post_z}, TG_FASTEST);
    return (standing ? state < archetype->kind->state_count : !row->flags) &&
           standing != (NPC_PRESENT | NPC_REMOVED) && ticks && motion && manner &&
           tg_row_mode(row) < MODE_COUNT && is_between(row->health, 0, archetype->words.health) &&
           current_goal(*row) < goals && is_between(ordered_goal(*row), 0, goals - 1) &&
           is_between(row->leg & ~BID_ALL, 0, TG_MAX_ROUTE) &&
           row->quarry > quarry_for_link(2 * (int32_t)sim->model.world->links.count) &&
           (tg_row_mode(row) != MODE_LINK ||
            (sim->model.world->links.count &&
             is_near_world(archive, (tg_point){row->target_x, row->target_y, 0}, 0))) &&
           is_near_world(archive, tg_row_position(row), archive->slack) &&
           is_near_world(archive, (tg_point){row->seen_x, row->seen_y, row->seen_z},
                         archive->slack) &&
           is_near_world(archive, (tg_point){row->target_x, row->target_y, row->target_z},
                         TG_FASTEST);
}

TG_ALWAYS_INLINE void move_info(tg_archive *archive, const tg_mirror *mirror, tg_npc_info *info) {
    const uint32_t states = tg_archetype_of(mirror->model, info->group)->kind->state_count;
    info->spawn_tick = tg_archive_index(archive, info->spawn_tick, mirror->tick + 1);
    info->state = (uint8_t)tg_archive_index(archive, info->state, states);
    info->dead = tg_archive_flag(archive, info->dead);
    info->home = tg_archive_point(archive, info->home);
    info->last = tg_archive_point(archive, info->last);
    info->order.x = tg_archive_int(archive, info->order.x, 0, NEVER);
    info->order.y = tg_archive_int(archive, info->order.y, 0, archive->size.y);
    info->order.z = tg_archive_int(archive, info->order.z, 0, archive->size.z);
    info->order_size = tg_archive_index(archive, info->order_size, TG_MAX_NPCS + 1);
    info->random_goal = tg_archive_point(archive, info->random_goal);
    info->random_draw = tg_archive_int(archive, info->random_draw, TG_NOT_DRAWN, NEVER);
}

typedef struct saving {
    uint32_t *words; /* NPC_WORDS for each, in order of id */
    const uint32_t *ranks;
} saving;

/* Each has an archive of its own, which is just large enough. */
static void save_batch(const tg_mirror *mirror, tg_row_batch *batch, void *context) {
    const saving *all = context;
    for (uint32_t i = 0, slot = batch->first; i < batch->count; i++, slot++) {
        tg_npc_info info = *tg_info_of(mirror, slot);
        if (info.standing == TG_VACANT) {
            continue;
        }
        uint32_t *words = all->words + (size_t)all->ranks[slot] * NPC_WORDS;
        tg_archive own = {.out = {words, TG_ROW_FIELDS, NPC_WORDS}};
        tg_make_portable(mirror, &batch->rows[i], slot);
        memcpy(words, &batch->rows[i], sizeof *batch->rows);
        tg_archive_word(&own, info.group);
        move_info(&own, mirror, &info);
        tg_archive_flag(&own, info.standing == TG_REMOVED);
        TG_ASSERT(own.out.count == NPC_WORDS);
    }
}

static void save_npcs(tg_snapshot *snapshot, size_t count) {
    tg_mirror *mirror = &snapshot->sim->mirror;
    tg_words *out = &snapshot->archive.out;
    uint32_t *ranks = tg_roster_ranks(&mirror->roster);
    snapshot->archive.full |= !ranks || !TG_RESERVE(*out, out->count + count * NPC_WORDS);
    if (!snapshot->archive.full) {
        saving all = {out->items + out->count, ranks};
        tg_snapshot_try(snapshot, tg_visit_batches(mirror, TG_LIVE, mirror->roster.used, save_batch,
                                                   &all, snapshot->error));
        out->count += count * NPC_WORDS;
    }
    tg_free(ranks);
}

static tg_fixed within(tg_fixed value, tg_fixed size, tg_fixed radius) {
    radius = tg_min(radius, size / 2);
    return value < 0 || value > size ? tg_clamp(value, radius, size - radius) : value;
}

/* If that puts it in a wall, the rules free it as they do any other. */
static void put_on_map(const tg_snapshot *snapshot, tg_row *row) {
    const tg_point size = snapshot->archive.size;
    const tg_fixed radius =
        tg_archetype_of(&snapshot->sim->model, (uint32_t)row->group)->words.radius;
    row->x = within(row->x, size.x, radius);
    row->y = within(row->y, size.y, radius);
    row->z = within(row->z, size.z, radius);
    row->seen_x = within(row->seen_x, size.x, radius);
    row->seen_y = within(row->seen_y, size.y, radius);
    row->seen_z = within(row->seen_z, size.z, radius);
}

static void load_npc(tg_snapshot *snapshot, const int *fields, uint32_t field_count) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    tg_row *row = &snapshot->rows[sim->mirror.roster.used];
    for (uint32_t i = 0; i < field_count; i++) {
        const int32_t value = (int32_t)tg_archive_word(archive, 0);
        if (fields[i] >= 0) {
            tg_row_set_field(row, fields[i], value);
        }
    }
    tg_archive_require(archive, is_sound_row(snapshot, row) &&
                                    (!sim->mirror.roster.used || row->id > row[-1].id));
    if (!tg_archive_is_sound(archive)) {
        return;
    }
    put_on_map(snapshot, row);
    const uint32_t group = snapshot->format < 2
                               ? (uint32_t)row->group
                               : tg_archive_index(archive, 0, sim->model.def->group_count);
    const uint32_t slot = tg_roster_enlist(&sim->mirror.roster, (uint32_t)row->id, group);
    tg_npc_info *info = tg_info_of(&sim->mirror, slot);
    move_info(archive, &sim->mirror, info);
    if (tg_archive_flag(archive, false)) {
        tg_roster_withdraw(&sim->mirror.roster, slot);
    }
    tg_snapshot_try(snapshot,
                    tg_navigator_note_position(&sim->navigator, slot, info->last, snapshot->error));
    /* Damage from the host, whose death is still to be reported. */
    sim->mirror.params.features |= row->health == 0 ? FEATURE_HARM : 0;
}

void tg_part_npcs(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    const tg_keyed_list *ids = &sim->mirror.roster.ids;
    int fields[MOST_FIELDS];
    const uint32_t field_count = move_field_names(snapshot, fields);
    const uint32_t count =
        tg_archive_count(archive, ids->count - sim->mirror.roster.gone, field_count + INFO_WORDS);
    if (!archive->loading) {
        save_npcs(snapshot, count);
        return;
    }
    tg_archive_require(archive, count <= TG_MAX_NPCS);
    if (tg_archive_is_sound(archive)) {
        snapshot->rows = tg_allocate(count, sizeof *snapshot->rows);
        archive->full |= !snapshot->rows;
        tg_snapshot_try(snapshot, tg_roster_reserve(&sim->mirror, count, snapshot->error));
    }
    for (uint32_t i = 0; i < count && tg_snapshot_is_sound(snapshot); i++) {
        load_npc(snapshot, fields, field_count);
    }
}

static void tie_to_way(tg_snapshot *snapshot, tg_row *row, const tg_way *way) {
    const int mode = tg_row_mode(row);
    if (row->quarry >= 0) {
        row->quarry = (int32_t)tg_roster_find(&snapshot->sim->mirror.roster, (uint32_t)row->quarry);
    }
    if (is_among(mode, MODES_IN_POOL)) {
        const bool sound = way && (way->field != NULL) == (mode == MODE_FIELD) &&
                           (uint32_t)row->cursor < (way->field ? 1 : way->quads);
        tg_archive_require(&snapshot->archive, sound);
        row->cursor = sound ? row->cursor + way->at : 0;
    }
}

/* One who is on a link stays on it, unless it was about to step off. */
static void forget_way(tg_row *row) {
    if (tg_row_mode(row) == MODE_LINK && !(row->flags & NPC_ASKED)) {
        return;
    }
    if (row->flags & NPC_PRESENT && !(row->flags & NPC_ARRIVED)) {
        row->flags &= ~NPC_MODE_MASK;
    } else if (row->flags & NPC_MODE_MASK) {
        row->flags = with_mode(row->flags, MODE_DIRECT);
    }
    row->flags &= ~NPC_ASKED;
    row->quarry = -1;
}

void tg_snapshot_install_npcs(tg_snapshot *snapshot, bool with_ways) {
    throng_sim *sim = snapshot->sim;
    for (uint32_t first = 0; first < sim->mirror.roster.used; first += TG_ROW_CHUNK) {
        const uint32_t count =
            (uint32_t)tg_min((int32_t)(sim->mirror.roster.used - first), TG_ROW_CHUNK);
        for (uint32_t i = 0; i < count; i++) {
            tg_row *row = &sim->mirror.rows->items[i];
            *row = snapshot->rows[first + i];
            row->state = row->flags ? row->state : 0;
            if (with_ways) {
                tie_to_way(snapshot, row, tg_info_of(&sim->mirror, first + i)->way);
            } else {
                forget_way(row);
            }
        }
        tg_rows_write(sim->mirror.rows, first, count);
    }
    for (int copy = 0; copy < TG_COPIES && !with_ways; copy++) {
        sim->inbox.received[copy].requests.count = 0;
    }
    tg_snapshot_try(snapshot, tg_roster_fit_buffers(&sim->mirror, snapshot->error));
}
