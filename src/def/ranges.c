#include "base/text.h"
#include "def/members.h"

typedef struct range_checker {
    const tg_record *record;
    const void *def;
    throng_error *error;
} range_checker;

static throng_status check_number(const range_checker *c, const tg_member *member,
                                  const char *item) {
    double value = tg_load_whole(item, member->offset);
    if (member->type == TG_MEMBER_NUMBER) {
        memcpy(&value, item + member->offset, sizeof value);
    }
    double high = member->high;
    for (uint32_t i = 0; member->choices && member->choices[i]; i++) {
        high = i;
    }
    const bool has_range = member->choices || member->low != high;
    if (!has_range || (value >= member->low && value <= high)) {
        return THRONG_OK;
    }
    const tg_key key = tg_record_key(c->record, c->def, item + member->offset);
    return TG_FAIL_AT(c->error, &key, "%s is %s; it must be from %s to %s",
                      member->key ? member->key : "this", tg_number(value).text,
                      tg_number(member->low).text, tg_number(high).text);
}

static throng_status check_record(const range_checker *c, const tg_record *record,
                                  const char *item) {
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        if (member->type == TG_MEMBER_WHOLE || member->type == TG_MEMBER_NUMBER) {
            TG_TRY(check_number(c, member, item));
        }
        for (size_t j = 0; tg_member_has_defs(member) && j < tg_member_count(member, item); j++) {
            const char *items = tg_load_pointer(item, member->offset);
            TG_TRY(check_record(c, member->record, items + j * member->record->size));
        }
    }
    return THRONG_OK;
}

throng_status tg_check_ranges(const tg_record *record, const void *def, throng_error *error) {
    return check_record(&(range_checker){record, def, error}, record, def);
}
