#include "base/text.h"
#include "def/members.h"

static throng_status check_record(const tg_record *record, const char *item, const tg_key *key,
                                  throng_error *error);

static throng_status check_number(const tg_member *member, const char *item, const tg_key *parent,
                                  throng_error *error) {
    double value = tg_load_whole(item, member->offset);
    if (member->type == TG_MEMBER_NUMBER) {
        memcpy(&value, item + member->offset, sizeof value);
    }
    if (member->low == member->high || (value >= member->low && value <= member->high)) {
        return THRONG_OK;
    }
    const tg_key key = tg_key_child(parent, member->key);
    return TG_FAIL_AT(error, &key, "%s is %s; it must be from %s to %s", member->key,
                      tg_number(value).text, tg_number(member->low).text,
                      tg_number(member->high).text);
}

static throng_status check_list(const tg_member *member, const char *item, const tg_key *parent,
                                throng_error *error) {
    const tg_key list = tg_key_child(parent, member->key);
    const char *entry = tg_load_pointer(item, member->offset);
    for (uint32_t i = 0; i < tg_member_count(member, item); i++, entry += member->record->size) {
        const tg_key key = tg_key_item(&list, member->record, entry, i);
        TG_TRY(check_record(member->record, entry, &key, error));
    }
    return THRONG_OK;
}

static throng_status check_record(const tg_record *record, const char *item, const tg_key *key,
                                  throng_error *error) {
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        if (member->type == TG_MEMBER_WHOLE || member->type == TG_MEMBER_NUMBER) {
            TG_TRY(check_number(member, item, key, error));
        } else if (member->type == TG_MEMBER_LIST && member->record->set_defaults) {
            TG_TRY(check_list(member, item, key, error));
        }
    }
    return THRONG_OK;
}

throng_status tg_check_ranges(const throng_sim_def *def, throng_error *error) {
    const tg_key root = {""};
    return check_record(&tg_sim_record, (const char *)def, &root, error);
}
