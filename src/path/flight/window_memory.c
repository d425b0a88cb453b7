/* What a leader remembers: learning, forgetting, saving and loading. */
#include "path/flight/window_state.h"

enum {
    MOST_JOINED = 4096, /* solids that one look learns by way of others */
    STALE = 1,
    CUT_OFF = 2
};

typedef struct look {
    tg_window *window;
    const tg_words *known;
    bool touches;
} look;

static int compare_ids(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool notice(void *user, uint32_t id) {
    look *l = user;
    l->touches = true;
    if (l->window->is_fresh[id] ||
        (l->known->count &&
         bsearch(&id, l->known->items, l->known->count, sizeof id, compare_ids))) {
        return true;
    }
    l->window->is_fresh[id] = TG_PUSH(l->window->fresh, id);
    return l->window->is_fresh[id];
}

static bool merge(tg_words *known, const tg_words *fresh) {
    if (!TG_RESERVE(*known, known->count + fresh->count)) {
        return false;
    }
    size_t old = known->count;
    known->count += fresh->count;
    for (size_t left = fresh->count; left;) {
        const size_t to = old + left - 1;
        const bool old_is_last = old && known->items[old - 1] > fresh->items[left - 1];
        TG_ASSERT(!old || known->items[old - 1] != fresh->items[left - 1]);
        known->items[to] = old_is_last ? known->items[--old] : fresh->items[--left];
    }
    return true;
}

bool tg_window_look(tg_window *window, tg_window_memory *memory, tg_extent box, double radius,
                    double joining, bool *touches) {
    const tg_sky_view all = tg_sky_all(window->sky);
    tg_words *fresh = &window->fresh;
    look l = {window, &memory->known, false};
    fresh->count = 0;
    bool ok = tg_sky_visit(&all, &box, radius, notice, &l);
    *touches = l.touches;
    if (!fresh->count) {
        return ok;
    }
    const size_t most = fresh->count + MOST_JOINED;
    for (size_t i = 0; ok && i < fresh->count && fresh->count < most; i++) {
        const tg_solid *solid = &window->sky->solids[fresh->items[i]];
        ok = tg_sky_visit(&all, &solid->core, solid->rounding + joining, notice, &l);
    }
    for (size_t i = 0; i < fresh->count; i++) {
        window->is_fresh[fresh->items[i]] = false;
    }
    qsort(fresh->items, fresh->count, sizeof *fresh->items, compare_ids);
    return ok && merge(&memory->known, fresh);
}

void tg_window_memory_walk(tg_walk *walk, tg_window_memory *memory) {
    TG_WALK_ARRAY(walk, memory->known);
    TG_WALK_ARRAY(walk, memory->route);
}

void tg_window_forget(tg_window_memory *memory) {
    tg_window_memory_walk(TG_FREEING, memory);
    *memory = (tg_window_memory){0};
}

bool tg_window_save(const tg_window_memory *memory, tg_words *words) {
    const uint32_t head[] = {(memory->stale ? STALE : 0U) | (memory->cut_off ? CUT_OFF : 0U),
                             (uint32_t)memory->known.count, (uint32_t)memory->route.count};
    bool ok = tg_words_append(words, head, TG_COUNT_OF(head)) &&
              tg_words_append(words, memory->known.items, memory->known.count) &&
              tg_words_append_point(words, memory->goal);
    for (size_t i = 0; ok && i < memory->route.count; i++) {
        ok = tg_words_append_point(words, memory->route.items[i]);
    }
    return ok;
}

static tg_point read_place(const tg_sky *sky, tg_word_reader *reader) {
    const tg_point point = tg_words_read_point(reader);
    reader->bad |= tg_sky_border_gap(sky, tg_vec3_of(point)) < 0;
    return point;
}

throng_status tg_window_load(const tg_sky *sky, tg_word_reader *reader, tg_window_memory *memory) {
    const uint32_t flags = tg_words_read_up_to(reader, STALE | CUT_OFF);
    const uint32_t known = tg_words_read_count(reader, 1);
    const uint32_t points = tg_words_read_count(reader, 3);
    if (!TG_RESERVE(memory->known, known) || !TG_RESERVE(memory->route, points)) {
        tg_window_forget(memory);
        return THRONG_ERROR_MEMORY;
    }
    memory->stale = flags & STALE;
    memory->cut_off = flags & CUT_OFF;
    reader->bad |= memory->cut_off != (points == 1);
    for (uint32_t i = 0; i < known; i++) {
        const uint32_t id = tg_words_read(reader);
        reader->bad |= id >= sky->count || (i && id <= memory->known.items[i - 1]);
        memory->known.items[memory->known.count++] = id;
    }
    memory->goal = read_place(sky, reader);
    for (uint32_t i = 0; i < points; i++) {
        memory->route.items[memory->route.count++] = read_place(sky, reader);
    }
    if (reader->bad) {
        tg_window_forget(memory);
        return THRONG_ERROR_INPUT;
    }
    return THRONG_OK;
}
