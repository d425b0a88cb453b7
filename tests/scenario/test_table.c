/* What holds for every key in the table of members, including those yet to be added. */
#include "support/test.h"

#include <stdio.h>

#include "scenario/loading.h"
#include "scenario/reader.h"

#define CORE SCENARIO_FILES "every_key.yaml", TEST_SOURCE_DIR "/docs/scenario.md"
#define ORDERS SCENARIO_FILES "every_key.yaml", TEST_SOURCE_DIR "/docs/orders.md"
#define LANGUAGE SCENARIO_FILES "behaviour.yaml", TEST_SOURCE_DIR "/docs/behaviour.md"

/* Where a def of each sort stands in a scenario, and its heading in the manual. */
static const struct location {
    const tg_record *record;
    const char *prefix, *heading, *file, *page;
} locations[] = {{&tg_sim_record, "", "## Top level\n", CORE},
                 {&tg_world_record, "world.", "## World\n", CORE},
                 {&tg_kind_record, "kinds.tank.", "## Kinds\n", CORE},
                 {&tg_state_record, "kinds.tank.states.dead.", "### States\n", CORE},
                 {&tg_transition_record, "kinds.tank.transitions.0.", "### States\n", CORE},
                 {&tg_group_record, "groups.red.", "## Groups\n", CORE},
                 {&tg_event_record, "events.0.", "## Events\n", CORE},
                 {&tg_link_record, "world.links.0.", "## Links\n", ORDERS},
                 {&tg_formation_record, "events.6.formation.", "## Formations\n", ORDERS},
                 {&tg_layer_record, "world.layers.scent.", "## Layers\n", LANGUAGE},
                 {&tg_variable_record, "kinds.mage.vars.mana.", "## Variables\n", LANGUAGE},
                 {&tg_sense_record, "kinds.mage.senses.hurt.", "## Senses\n", LANGUAGE},
                 {&tg_weapon_record, "kinds.mage.states.heal.weapon.", "## Weapons\n", LANGUAGE}};

typedef void visit_fn(const struct location *at, const tg_member *member, const char *key);

static void for_each_key(const tg_record *record, visit_fn *visit) {
    size_t at = 0;
    while (at < TG_COUNT_OF(locations) && locations[at].record != record) {
        at++;
    }
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        if (member->key && at == TG_COUNT_OF(locations)) {
            fail_msg("give a %s a row in `locations`", record->noun);
            return;
        }
        for (size_t j = 0; member->is_verb && member->choices[j]; j++) {
            visit(&locations[at], member, member->choices[j]);
        }
        if (member->key && !member->is_verb) {
            visit(&locations[at], member, member->key);
        }
        if (tg_member_has_defs(member)) {
            for_each_key(member->record, visit);
        }
    }
}

static void assert_mentions(const char *text, const char *word) {
    char quoted[100];
    (void)snprintf(quoted, sizeof quoted, "`%s`", word);
    if (!text || !strstr(text, quoted)) {
        fail_msg("the manual lacks %s, or has it under another heading", quoted);
    }
}

static void check_manual(const struct location *at, const tg_member *member, const char *key) {
    /* A kind's weapon has the keys of a state's. */
    if (!strncmp(key, "weapon.", strlen("weapon."))) {
        at = &locations[TG_COUNT_OF(locations) - 1];
        key += strlen("weapon.");
    }
    char *manual = NULL;
    assert_int_equal(tg_text_read(at->page, 1 << 20, &manual, NULL), THRONG_OK);
    char *section = strstr(manual, at->heading);
    char *end = section ? strstr(section, "\n#") : NULL;
    if (end) {
        *end = '\0';
    }
    assert_mentions(section, key);
    for (size_t i = 0; member->choices && member->choices[i]; i++) {
        assert_mentions(section, member->choices[i]);
    }
    free(manual);
}

TEST(every_key_and_choice_is_in_the_manual) {
    for_each_key(&tg_sim_record, check_manual);
}

static throng_error error_with(const struct location *at, const char *key, const char *rest) {
    char override[400];
    (void)snprintf(override, sizeof override, "%s%s%s", at->prefix, key, rest);
    throng_scenario *scenario = NULL;
    throng_error error = {0};
    assert_int_equal(throng_scenario_load(at->file, SET(override), 1, &scenario, &error),
                     THRONG_ERROR_INPUT);
    return error;
}

static void check_refusals(const struct location *at, const tg_member *member, const char *key) {
    char words[200];
    (void)snprintf(words, sizeof words, "%s%s", at->prefix, key);
    throng_error error = error_with(at, key, "=''");
    if (strstr(error.message, "unknown key")) {
        fail_msg("no reader refused an empty %s: %s", key, error.message);
    }
    assert_string_equal(error.key, words);

    const char *dot = strrchr(key, '.');
    (void)snprintf(words, sizeof words, "did you mean '%s'?", dot ? dot + 1 : key);
    error = error_with(at, key, "_=1");
    assert_non_null(strstr(error.message, words));

    if ((member->type == TG_MEMBER_WHOLE || member->type == TG_MEMBER_NUMBER) && member->high > 0) {
        (void)snprintf(words, sizeof words, "=%.0f", member->high + 1);
        /* Only these events may have a count, or a facing. */
        const struct location event = {
            at->record, strcmp(key, "facing") ? "events.4." : "events.6.", NULL, CORE};
        error = error_with(at->record == &tg_event_record ? &event : at, key, words);
        assert_non_null(strstr(error.message, "it must be from"));
    }
}

TEST(every_key_is_checked_and_suggested) {
    for_each_key(&tg_sim_record, check_refusals);
}

static const char *sample_text(const tg_member *member) {
    switch (member->type) {
    case TG_MEMBER_WHOLE:
        return member->choices ? member->choices[1] : "7";
    case TG_MEMBER_FLAG:
        return "yes";
    case TG_MEMBER_NUMBER:
        return "2.5";
    case TG_MEMBER_TEXT:
        return "word";
    default:
        return NULL;
    }
}

/* By the table alone, since checks and special readers tie some keys to others. */
static void check_value(const struct location *at, const tg_member *member, const char *key) {
    const char *text = sample_text(member);
    if (!text || member->is_verb) {
        return;
    }
    tg_arena arena = {0};
    tg_reader reader = {.arena = &arena};
    char override[200];
    (void)snprintf(override, sizeof override, "%s=%s", key, text);
    tg_value map = {.reader = &reader, .node = &(tg_node){.type = TG_NODE_NULL}};
    assert_int_equal(tg_node_override(&map.node, "s.yaml", override, &arena, NULL), THRONG_OK);
    char *def = tg_record_allocate(at->record, 1, &arena);
    assert_int_equal(tg_read_keys(&map, &(tg_syntax){.record = at->record}, def), THRONG_OK);
    if (member->type == TG_MEMBER_WHOLE) {
        assert_int_equal(tg_load_whole(def, member->offset), member->choices ? 1 : 7);
    } else if (member->type == TG_MEMBER_FLAG) {
        assert_int_equal(def[member->offset], true);
    } else if (member->type == TG_MEMBER_NUMBER) {
        assert_memory_equal(def + member->offset, &(double){2.5}, sizeof(double));
    } else {
        assert_string_equal(tg_load_pointer(def, member->offset), "word");
    }
    tg_arena_free(&arena);
}

TEST(every_scalar_reaches_its_member) {
    for_each_key(&tg_sim_record, check_value);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_and_choice_is_in_the_manual),
        cmocka_unit_test(every_key_is_checked_and_suggested),
        cmocka_unit_test(every_scalar_reaches_its_member),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
