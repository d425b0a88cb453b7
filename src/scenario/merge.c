/* Duplicate keys and merge keys. */
#include "base/text.h"
#include "scenario/node.h"

typedef struct candidate {
    tg_entry entry;
    size_t position;
    bool is_merged;
} candidate;

typedef struct merger {
    TG_ARRAY(candidate) candidates;
    const tg_node *map;
    throng_error *error;
} merger;

static throng_status add(merger *m, tg_entry entry, bool is_merged) {
    if (m->candidates.count == TG_MAX_YAML_KEYS) {
        return TG_FAIL_NODE(m->map, m->error, "this map has over %d keys, which is the limit",
                            TG_MAX_YAML_KEYS);
    }
    const candidate next = {entry, m->candidates.count, is_merged};
    return TG_PUSH(m->candidates, next) ? THRONG_OK : TG_FAIL_MEMORY(m->error, "the scenario");
}

static throng_status add_merged(merger *m, tg_entry merge) {
    const bool is_list = merge.value->type == TG_NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? merge.value->count : 1); i++) {
        const tg_node *source = is_list ? merge.value->entries[i].value : merge.value;
        if (source->type != TG_NODE_MAP) {
            return TG_FAIL_NODE(merge.key, m->error,
                                "'<<' merges a map or a list of maps, such as '<<: *base'");
        }
        for (uint32_t j = 0; j < source->count; j++) {
            TG_TRY(add(m, source->entries[j], true));
        }
    }
    return THRONG_OK;
}

static int by_position(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    return (a->position > b->position) - (a->position < b->position);
}

/* Among equal keys, the one that wins comes first. */
static int by_key(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    const int order = strcmp(a->entry.key->text, b->entry.key->text);
    if (order || a->is_merged != b->is_merged) {
        return order ? order : a->is_merged - b->is_merged;
    }
    return by_position(a, b);
}

/* Keeps the winner of each key, in the first place that the key had. */
static throng_status drop_losers(merger *m) {
    candidate *all = m->candidates.items;
    qsort(all, m->candidates.count, sizeof *all, by_key);
    size_t last = 0;
    for (size_t i = 1; i < m->candidates.count; i++) {
        const tg_node *key = all[i].entry.key;
        if (strcmp(key->text, all[last].entry.key->text) != 0) {
            all[++last] = all[i];
        } else if (all[i].is_merged) {
            all[last].position =
                by_position(&all[i], &all[last]) < 0 ? all[i].position : all[last].position;
        } else if (!tg_is_digit(key->text[0]) || *all[i].entry.value->text ||
                   all[i].entry.value->type != TG_NODE_NULL) {
            return TG_FAIL_NODE(key, m->error,
                                "duplicate key '%s', first given on line %u; remove one", key->text,
                                all[last].entry.key->line);
        } /* Else it is the tail of a decimal comma, which the reader explains. */
    }
    m->candidates.count = last + 1;
    qsort(all, m->candidates.count, sizeof *all, by_position);
    return THRONG_OK;
}

static throng_status resolve(merger *m, tg_node *map, tg_arena *arena) {
    bool merges = false;
    for (uint32_t i = 0; i < map->count; i++) {
        const tg_entry entry = map->entries[i];
        const bool is_merge = strcmp(entry.key->text, "<<") == 0;
        TG_TRY(is_merge ? add_merged(m, entry) : add(m, entry, false));
        merges |= is_merge;
    }
    if (m->candidates.count) {
        TG_TRY(drop_losers(m));
    }
    if (!merges) {
        return THRONG_OK;
    }
    tg_entry *entries = tg_arena_allocate(arena, m->candidates.count, sizeof *entries);
    if (!entries) {
        return TG_FAIL_MEMORY(m->error, "the scenario");
    }
    for (size_t i = 0; i < m->candidates.count; i++) {
        entries[i] = m->candidates.items[i].entry;
    }
    map->entries = entries;
    map->count = (uint32_t)m->candidates.count;
    return THRONG_OK;
}

throng_status tg_node_finish_map(tg_node *map, tg_arena *arena, throng_error *error) {
    merger m = {.map = map, .error = error};
    const throng_status status = resolve(&m, map, arena);
    tg_free(m.candidates.items);
    return status;
}
