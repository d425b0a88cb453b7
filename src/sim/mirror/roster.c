#include "sim/mirror/mirror.h"

enum {
    LEAST_SLOTS = 64
};

void tg_roster_walk(tg_walk *walk, tg_roster *roster, uint32_t groups) {
    tg_walk_block(walk, &roster->infos, roster->used * sizeof *roster->infos,
                  roster->capacity * sizeof *roster->infos);
    TG_WALK_ARRAY(walk, roster->ids);
    TG_WALK_ARRAY(walk, roster->vacant);
    TG_WALK_ITEMS(walk, roster->present_in, groups);
    TG_WALK_ITEMS(walk, roster->totals, groups);
}

uint32_t tg_roster_room(const tg_mirror *mirror) {
    const tg_roster *roster = &mirror->roster;
    const int32_t capacity =
        mirror->model->def->capacity ? (int32_t)mirror->model->def->capacity : TG_MAX_NPCS;
    const int32_t held = (int32_t)(roster->used - roster->vacant.count);
    return (uint32_t)tg_max(tg_min(tg_min(capacity - (int32_t)roster->present, TG_MAX_NPCS - held),
                                   NEVER - 1 - (int32_t)roster->next_id),
                            0);
}

size_t tg_report_quads(const tg_mirror *mirror, size_t slots) {
    const int32_t features = mirror->params.features;
    const size_t of_harm =
        any_of(features, FEATURE_HARM) ? 2 + (size_t)any_of(features, FEATURE_EFFECTS) : 0;
    return 1 + slots * (REPORT_QUADS + of_harm + (features & FEATURE_BECOME ? 2 : 0) +
                        (features & FEATURE_STRIKES ? FLYING_SHOT_QUADS : 0));
}

static throng_status fit_buffers(tg_mirror *mirror, size_t slots, throng_error *error) {
    tg_backend *backend = mirror->backend;
    const bool harms = mirror->params.features & FEATURE_HARM;
    const bool senses = mirror->params.features & (FEATURE_SIGHT | FEATURE_SENSES);
    const size_t sensed = slots * (size_t)(1 + mirror->params.sense_count);
    TG_TRY(tg_rows_reserve(mirror->rows, slots, error));
    TG_TRY(tg_values_fit_buffers(mirror, slots, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_tickets, slots, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_sensed, senses ? sensed : 1, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_damage, harms ? slots : 1, error));
    return backend->calls->reserve(backend, TG_BUFFER_reports, tg_report_quads(mirror, slots),
                                   error);
}

throng_status tg_roster_fit_buffers(tg_mirror *mirror, throng_error *error) {
    return fit_buffers(mirror, mirror->roster.capacity, error);
}

static throng_status grow(tg_mirror *mirror, uint32_t needed, throng_error *error) {
    tg_roster *roster = &mirror->roster;
    const int32_t roomy = tg_min((int32_t)(roster->capacity + roster->capacity / 4), TG_MAX_NPCS);
    const uint32_t capacity = (uint32_t)tg_max(tg_max((int32_t)needed, roomy), LEAST_SLOTS);
    TG_TRY(fit_buffers(mirror, capacity, error));
    tg_npc_info *infos = tg_resize(roster->infos, capacity * sizeof *infos);
    roster->infos = infos ? infos : roster->infos;
    if (!infos || !TG_RESERVE(roster->vacant, capacity)) {
        return TG_FAIL_MEMORY(error, "the NPCs");
    }
    roster->capacity = capacity;
    mirror->params.slot_room = (int32_t)capacity;
    mirror->model->stale = true;
    return THRONG_OK;
}

throng_status tg_roster_reserve(tg_mirror *mirror, uint32_t count, throng_error *error) {
    tg_roster *roster = &mirror->roster;
    const uint32_t needed = roster->used - (uint32_t)roster->vacant.count + count;
    if (needed > roster->capacity || !roster->capacity) {
        TG_TRY(grow(mirror, needed, error));
    }
    return TG_RESERVE(roster->ids, roster->ids.count + count) ? THRONG_OK
                                                              : TG_FAIL_MEMORY(error, "the NPCs");
}

uint32_t tg_roster_enlist(tg_roster *roster, uint32_t id, uint32_t group) {
    TG_ASSERT(roster->ids.count < roster->ids.capacity);
    TG_ASSERT(!roster->ids.count || roster->ids.items[roster->ids.count - 1].key < id);
    const uint32_t slot =
        roster->vacant.count ? roster->vacant.items[--roster->vacant.count] : roster->used++;
    TG_ASSERT(slot < roster->capacity);
    roster->infos[slot] = (tg_npc_info){.id = id,
                                        .group = (uint8_t)group,
                                        .latest_group = (uint8_t)group,
                                        .standing = TG_PRESENT,
                                        .random_draw = TG_NOT_DRAWN};
    roster->ids.items[roster->ids.count++] = (tg_keyed){id, slot};
    roster->present++;
    roster->present_in[group]++;
    return slot;
}

static tg_keyed *entry_of(const tg_roster *roster, uint32_t id) {
    size_t low = 0;
    for (size_t high = roster->ids.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (roster->ids.items[middle].key < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < roster->ids.count && roster->ids.items[low].key == id ? &roster->ids.items[low]
                                                                       : NULL;
}

void tg_roster_withdraw(tg_roster *roster, uint32_t slot) {
    tg_npc_info *info = &roster->infos[slot];
    if (info->standing == TG_PRESENT) {
        TG_ASSERT(roster->present > 0 && roster->present_in[info->group] > 0);
        info->standing = TG_REMOVED;
        roster->present--;
        roster->present_in[info->group]--;
    }
}

void tg_roster_regroup(tg_roster *roster, uint32_t slot, uint32_t group) {
    tg_npc_info *info = &roster->infos[slot];
    roster->present_in[info->group] -= info->standing == TG_PRESENT;
    roster->present_in[group] += info->standing == TG_PRESENT;
    info->group = (uint8_t)group;
}

void tg_roster_vacate(tg_roster *roster, uint32_t slot) {
    tg_keyed *entry = entry_of(roster, roster->infos[slot].id);
    if (!entry) {
        return;
    }
    TG_ASSERT(entry->value == slot && roster->infos[slot].standing == TG_REMOVED);
    entry->value = TG_NO_SLOT;
    roster->infos[slot].standing = TG_VACANT;
    roster->vacant.items[roster->vacant.count++] = slot;
    if (++roster->gone > roster->ids.count / 2) {
        size_t kept = 0;
        for (size_t i = 0; i < roster->ids.count; i++) {
            roster->ids.items[kept] = roster->ids.items[i];
            kept += roster->ids.items[i].value != TG_NO_SLOT;
        }
        roster->ids.count = kept;
        roster->gone = 0;
    }
}

uint32_t tg_roster_find(const tg_roster *roster, uint32_t id) {
    const tg_keyed *entry = entry_of(roster, id);
    return entry ? entry->value : TG_NO_SLOT;
}

uint32_t *tg_roster_ranks(const tg_roster *roster) {
    uint32_t *ranks = tg_resize(NULL, roster->used * sizeof *ranks);
    for (size_t i = 0, rank = 0; ranks && i < roster->ids.count; i++) {
        if (roster->ids.items[i].value != TG_NO_SLOT) {
            ranks[roster->ids.items[i].value] = (uint32_t)rank++;
        }
    }
    return ranks;
}

throng_status tg_roster_find_present(const tg_roster *roster, uint32_t id, uint32_t *slot,
                                     throng_error *error) {
    *slot = tg_roster_find(roster, id);
    if (*slot == TG_NO_SLOT || roster->infos[*slot].standing != TG_PRESENT) {
        return TG_FAIL(error, THRONG_ERROR_STALE, "NPC %u %s", id,
                       id < roster->next_id ? "has left or been removed" : "has not been spawned");
    }
    return THRONG_OK;
}
