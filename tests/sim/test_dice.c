/* The seeds of test_properties.c use every key, word and command that there is. One that is added
 * fails here until the dice_*.c draw it. */
#include "def/members.h"
#include "sim/dice.h"
#include "sim/sim.h"
#include "support/folder.h"

enum {
    MOST_MEMBERS = 256,
    COMMANDS_A_SEED = 24
};

typedef struct usage {
    const tg_member *member;
    bool varied;      /* it was not its default */
    uint64_t choices; /* a bit for each value below 64 */
} usage;

static usage usages[MOST_MEMBERS];
static bool conditions[TG_SOURCE_VALUES + 1], goals[GOAL_TYPE_COUNT];
static text accepted; /* the name of each command, with its "(" */
static text unused;

static usage *usage_of(const tg_member *member) {
    size_t i = 0;
    while (usages[i].member && usages[i].member != member) {
        assert_true(++i < MOST_MEMBERS);
    }
    usages[i].member = member;
    return &usages[i];
}

static void note_record(const tg_record *record, const char *item) {
    char *defaults = tg_allocate(1, record->size);
    assert_non_null(defaults);
    if (record->set_defaults) {
        record->set_defaults(defaults);
    }
    for (const tg_member *m = record->members; m < record->members + record->member_count; m++) {
        if (!tg_member_applies(m, item)) {
            continue;
        }
        usage *used = usage_of(m);
        used->varied |= memcmp(item + m->offset, defaults + m->offset, tg_member_size(m)) != 0;
        if (m->choices) {
            used->choices |= (uint64_t)1 << tg_load_whole(item, m->offset);
        } else if (m->type == TG_MEMBER_RECORD) {
            note_record(m->record, item + m->offset);
        } else if (m->record) {
            const char *items = tg_load_pointer(item, m->offset);
            for (uint32_t i = 0; i < tg_member_count(m, item); i++) {
                note_record(m->record, items + i * m->record->size);
            }
        }
    }
    free(defaults);
}

static void note_model(const tg_model *model) {
    for (uint32_t row = 0; row < model->fsm.row_count; row++) {
        for (uint32_t i = 0; i < model->fsm.rows[row].condition_count; i++) {
            conditions[model->fsm.rows[row].conditions[i].source] = true;
        }
    }
    for (size_t i = 0; i < model->goals.list.count; i++) {
        goals[model->goals.list.items[i].type] = true;
    }
}

static int draw_everything(void **cmocka_state) {
    (void)cmocka_state;
    for (uint32_t seed = 0; seed < CPU_SEEDS; seed++) {
        char *yaml = random_scenario(seed);
        throng_scenario *scenario = NULL;
        OK(throng_scenario_parse(yaml, strlen(yaml), "random.yaml", NULL, 0, &scenario, &why));
        note_record(&tg_sim_record, (const char *)throng_scenario_def(scenario));
        throng_sim *sim = start_lean(yaml, cpu_options(1));
        tg_random random = {seed};
        for (int i = 0; i < COMMANDS_A_SEED; i++) {
            const drawn_command given = give_random_command(&random, &sim, 1);
            add_text(&accepted, " throng_sim_%s(", given.accepted ? given.call : "");
        }
        note_model(&sim->model);
        throng_sim_destroy(sim);
        throng_scenario_destroy(scenario);
        free(yaml);
    }
    return 0;
}

static int forget_everything(void **cmocka_state) {
    (void)cmocka_state;
    free(accepted.items);
    free(unused.items);
    return 0;
}

static void assert_all_are_used(void) {
    if (unused.count) {
        unused.count = 0;
        fail_msg("no seed draws%s", unused.items);
    }
}

static void list_unused_keys(const tg_record *record, const tg_key *parent) {
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        const usage *used = usage_of(member);
        const tg_key key =
            member->key ? tg_key_child(parent, member->key) : tg_key_index(parent, (uint32_t)i);
        if (!used->varied) {
            add_text(&unused, " %s", key.text);
        }
        for (uint32_t choice = 0; member->choices && member->choices[choice]; choice++) {
            if (!(used->choices >> choice & 1)) {
                add_text(&unused, " %s=%s", key.text, member->choices[choice]);
            }
        }
        if (member->record) {
            list_unused_keys(member->record, &key);
        }
    }
}

/* The choices are the actions, planners, heuristics, generators and types of event. */
TEST(every_key_is_drawn_with_every_choice) {
    list_unused_keys(&tg_sim_record, &(tg_key){""});
    assert_all_are_used();
}

TEST(every_condition_and_type_of_goal_is_drawn) {
#define NAME_CONDITION(name, word, flags, value) #word,
    static const char *const words[] = {CONDITIONS(NAME_CONDITION) "of two values"};
    for (size_t i = 0; i < TG_COUNT_OF(words); i++) {
        if (!conditions[i]) {
            add_text(&unused, " the condition %s", words[i]);
        }
    }
    for (size_t i = 0; i < GOAL_TYPE_COUNT; i++) {
        if (!goals[i]) {
            add_text(&unused, " the goal %s", tg_goal_types[i].word);
        }
    }
    assert_all_are_used();
}

TEST(every_command_of_the_public_header_is_drawn) {
    static const char start[] = "THRONG_API throng_status";
    const tg_bytes header = file_content(TEST_SOURCE_DIR "/src/throng.h");
    const char *at = strstr((const char *)header.data, "---- Commands");
    const char *end = at ? strstr(at, "/* ----") : NULL;
    uint32_t commands = 0;
    while (end && (at = strstr(at, start)) && at < end) {
        char call[64];
        at += strlen(start);
        (void)snprintf(call, sizeof call, "%.*s", (int)strcspn(at, "(") + 1, at);
        if (!strstr(accepted.items, call)) {
            add_text(&unused, "%s)", call);
        }
        commands++;
    }
    free(header.data);
    assert_true(commands > 10);
    assert_all_are_used();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_drawn_with_every_choice),
        cmocka_unit_test(every_condition_and_type_of_goal_is_drawn),
        cmocka_unit_test(every_command_of_the_public_header_is_drawn)};
    return cmocka_run_group_tests(tests, draw_everything, forget_everything);
}
