#include "def/layouts.h"

#include "def/members.h"

#define ENDED_AT(noun, member)                                                                     \
    { &tg_##noun##_record, offsetof(throng_##noun##_def, member) }

/* Each def that has grown since release 0.1.0, and the first member that it gained. */
static const struct {
    const tg_record *record;
    size_t size;
} GROWN[] = {ENDED_AT(sim, globals),      ENDED_AT(world, one_way), ENDED_AT(layer, start),
             ENDED_AT(kind, mass),        ENDED_AT(state, mass),    ENDED_AT(transition, set),
             ENDED_AT(group, congestion), ENDED_AT(event, groups)};

typedef struct narrowing {
    tg_arena *arena;
    bool lossy, full;
} narrowing;

static size_t first_size(const tg_record *record) {
    for (size_t i = 0; i < TG_COUNT_OF(GROWN); i++) {
        if (GROWN[i].record == record) {
            return GROWN[i].size;
        }
    }
    return record->size;
}

static const void *narrow(narrowing *n, const tg_record *record, const char *defs, uint32_t count);

static void narrow_one(narrowing *n, const tg_record *record, const char *def, const char *defaults,
                       char *to) {
    const uint32_t size = (uint32_t)first_size(record);
    memcpy(to, def, size);
    memcpy(to, &size, sizeof size);
    for (size_t i = 0; i < record->member_count && !n->lossy && !n->full; i++) {
        const tg_member *member = &record->members[i];
        const size_t at = member->offset;
        if (at >= size) {
            n->lossy = memcmp(def + at, defaults + at, tg_member_size(member)) != 0;
        } else if (tg_member_has_defs(member) && tg_member_count(member, def)) {
            tg_store_pointer(
                to, at,
                narrow(n, member->record, tg_load_pointer(def, at), tg_member_count(member, def)));
        }
    }
}

/* Texts, points and cells are shared with `defs`. */
static const void *narrow(narrowing *n, const tg_record *record, const char *defs, uint32_t count) {
    const size_t size = first_size(record);
    const char *defaults = tg_record_allocate(record, 1, n->arena);
    char *narrowed = defaults ? tg_arena_allocate(n->arena, count, size) : NULL;
    n->full |= !narrowed;
    for (uint32_t i = 0; narrowed && i < count; i++) {
        narrow_one(n, record, defs + i * record->size, defaults, narrowed + i * size);
    }
    return narrowed;
}

bool tg_def_lay_out(tg_def_layouts *layouts, tg_arena *arena) {
    narrowing n = {.arena = arena};
    const throng_sim_def *first = narrow(&n, &tg_sim_record, (const char *)&layouts->present, 1);
    layouts->first = n.lossy ? &layouts->present : first;
    return !n.full;
}
