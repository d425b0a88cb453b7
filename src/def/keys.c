/* The scenario keys of the parts of a definition, for messages. */
#include <stdio.h>

#include "base/assert.h"
#include "def/members.h"

static void append(tg_key *key, const char *text) {
    const size_t length = strlen(key->text);
    const size_t room = sizeof key->text - 1 - length;
    const size_t added = strlen(text) < room ? strlen(text) : room;
    memcpy(key->text + length, text, added);
    key->text[length + added] = '\0';
}

tg_key tg_key_child(const tg_key *parent, const char *name) {
    tg_key key = *parent;
    if (name && name[0]) {
        append(&key, key.text[0] ? "." : "");
        append(&key, name);
    }
    return key;
}

tg_key tg_key_index(const tg_key *parent, uint32_t index) {
    char digits[sizeof "4294967295"];
    (void)snprintf(digits, sizeof digits, "%u", (unsigned)index);
    return tg_key_child(parent, digits);
}

tg_key tg_key_item(const tg_key *list, const tg_record *record, const void *item, uint32_t index) {
    const char *name = record->name_offset ? tg_load_pointer(item, record->name_offset) : NULL;
    return name && name[0] ? tg_key_child(list, name) : tg_key_index(list, index);
}

static bool find_part(const tg_record *record, const char *def, const void *part, tg_key *key);

static bool find_in_items(const tg_member *member, const char *def, const void *part, tg_key *key) {
    const char *item = tg_load_pointer(def, member->offset);
    for (uint32_t i = 0; i < tg_member_count(member, def); i++, item += member->record->size) {
        if (item == part || find_part(member->record, item, part, key)) {
            if (member->type == TG_MEMBER_LIST) {
                const tg_key head = tg_key_item(&(tg_key){""}, member->record, item, i);
                *key = tg_key_child(&head, key->text);
            }
            return true;
        }
    }
    return false;
}

/* The key is built from its end, on the way back from the part. */
static bool find_part(const tg_record *record, const char *def, const void *part, tg_key *key) {
    const tg_member *verb = NULL;
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        verb = member->is_verb ? member : verb;
        if (def + member->offset == part ||
            (tg_member_has_defs(member) && find_in_items(member, def, part, key))) {
            const char *name = verb && !member->key
                                   ? verb->choices[tg_load_whole(def, verb->offset)]
                                   : member->key;
            const tg_key head = tg_key_child(&(tg_key){""}, name);
            *key = tg_key_child(&head, key->text);
            return true;
        }
    }
    return false;
}

tg_key tg_record_key(const tg_record *record, const void *def, const void *part) {
    tg_key key = {""};
    (void)find_part(record, def, part, &key);
    TG_ASSERT(key.text[0]);
    return key;
}

tg_key tg_def_key(const throng_sim_def *def, const void *part) {
    return tg_record_key(&tg_sim_record, def, part);
}

throng_status tg_def_blame(const throng_sim_def *def, const void *part, throng_status status,
                           throng_error *error) {
    if (status == THRONG_ERROR_INPUT && error) {
        const tg_key head = tg_def_key(def, part);
        tg_error_set_key(error, "%s", tg_key_child(&head, error->key).text);
    }
    return status;
}
