/* From a script's arguments to the library's. */
#include "node.h"

id_list ids_at(const request *call, size_t index) {
    /* To the library, NULL would stand for all NPCs. */
    static const uint32_t NONE[1] = {0};
    const size_t count = gd_size(call->arguments[index]);
    return (id_list){count ? gd_items(call->arguments[index]) : NONE, count};
}

const char *text_at(const request *call, size_t index) {
    return gd_text(call->pool, call->arguments[index]);
}

throng_status to_whole(request *call, const gd_value *value, const char *what, uint32_t *whole) {
    const double number = gd_number(value);
    if (number < 0 || number > INT32_MAX) {
        return FAIL(call, "`%s` must be from 0 to %d, and is %.0f", what, INT32_MAX, number);
    }
    *whole = (uint32_t)number;
    return THRONG_OK;
}

static const char *join(gd_pool *pool, const char *list, const char *name) {
    return gd_format(pool, "%s%s%s", list, *list ? ", " : "", name);
}

throng_status find_group(request *call, const throng_sim_def *def, const char *name,
                         uint32_t *group) {
    const char *known = "";
    for (*group = 0; *group < def->group_count; ++*group) {
        if (strcmp(def->groups[*group].name, name) == 0) {
            return THRONG_OK;
        }
        known = join(call->pool, known, def->groups[*group].name);
    }
    return FAIL(call, "there is no group '%s'; the scenario has: %s", name, known);
}

throng_status to_group(request *call, const char *name, uint32_t *group) {
    return find_group(call, throng_sim_get_def(call->sim), name, group);
}

throng_status to_groups(request *call, const gd_value *names, const uint32_t **groups) {
    const size_t count = gd_size(names);
    const char *const *texts = gd_texts(call->pool, names);
    uint32_t *found = gd_scratch(call->pool, count, sizeof *found);
    for (size_t i = 0; i < count; i++) {
        TRY(to_group(call, texts[i], &found[i]));
    }
    *groups = count ? found : NULL;
    return THRONG_OK;
}

throng_status to_column(request *call, const char *name, throng_column *column) {
    static const char VARIABLE[] = "var.";
    static const struct {
        const char *name;
        throng_field field;
    } FIELDS[] = {{"id", THRONG_FIELD_ID},           {"group", THRONG_FIELD_GROUP},
                  {"state", THRONG_FIELD_STATE},     {"health", THRONG_FIELD_HEALTH},
                  {"heading", THRONG_FIELD_HEADING}, {"arrived", THRONG_FIELD_ARRIVED},
                  {"ordered", THRONG_FIELD_ORDERED}, {"cut_off", THRONG_FIELD_CUT_OFF},
                  {"on_link", THRONG_FIELD_ON_LINK}};
    if (strncmp(name, VARIABLE, strlen(VARIABLE)) == 0) {
        *column =
            (throng_column){.field = THRONG_FIELD_VARIABLE, .variable = name + strlen(VARIABLE)};
        return THRONG_OK;
    }
    const char *known = "";
    for (size_t i = 0; i < GD_COUNT_OF(FIELDS); i++) {
        if (strcmp(FIELDS[i].name, name) == 0) {
            *column = (throng_column){.field = FIELDS[i].field};
            return THRONG_OK;
        }
        known = join(call->pool, known, FIELDS[i].name);
    }
    return FAIL(call, "there is no field '%s'; use %s, or var.NAME", name, known);
}

throng_status check_length(request *call, const char *what, size_t count, size_t wanted) {
    return count == wanted ? THRONG_OK
                           : FAIL(call, "`%s` must have %.0f items, and has %.0f", what,
                                  (double)wanted, (double)count);
}

static throng_status take_option(request *call, const char *key, const gd_value *value,
                                 option *options, size_t count) {
    const char *known = "";
    for (option *one = options; one < options + count; one++) {
        if (strcmp(one->key, key) == 0) {
            one->value = gd_convert(call->pool, value, one->type);
            return one->value ? THRONG_OK
                              : FAIL(call, "the option '%s' takes %s, and not %s", key,
                                     gd_type_name(call->pool, one->type),
                                     gd_type_name(call->pool, gd_type_of(value)));
        }
        known = join(call->pool, known, one->key);
    }
    return FAIL(call, "there is no option '%s'; use %s", key, known);
}

throng_status to_options(request *call, const gd_value *dictionary, option *options, size_t count) {
    gd_pool *pool = call->pool;
    const gd_value *keys = GD_ASK(pool, dictionary, "keys");
    const gd_value *values = GD_ASK(pool, dictionary, "values");
    for (size_t i = 0; i < gd_size(keys); i++) {
        TRY(take_option(call, gd_text(pool, gd_at(pool, keys, i)), gd_at(pool, values, i), options,
                        count));
    }
    return THRONG_OK;
}

const throng_kind_def *kind_of(const throng_sim *sim, uint32_t group) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const throng_kind_def *kind = def->kinds;
    while (strcmp(kind->name, def->groups[group].kind) != 0) {
        kind++;
    }
    return kind;
}

throng_status frame_now(request *call, throng_frame **frame) {
    return throng_sim_frame(call->sim, THRONG_NOW, frame, call->error);
}
