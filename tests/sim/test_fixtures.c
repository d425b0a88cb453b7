/* Snapshots of earlier releases; fixtures/README.md says how they were made. The rules may have
 * changed since, so what follows a load is judged by its story and not by a hash. */
#include "sim/rig.h"

#include "sim/sim.h"

#define FIXTURES TEST_SOURCE_DIR "/tests/sim/fixtures/"

/* tick,id,group,state,x,y,z,vx,vy,vz,health,heading */
static void assert_row(throng_sim *sim, char *row) {
    const uint32_t id = (uint32_t)strtoul(row + strlen("20,"), &row, 10);
    const throng_npc npc = npc_of(sim, id);
    const double numbers[] = {npc.position.x, npc.position.y, npc.position.z, npc.velocity.x,
                              npc.velocity.y, npc.velocity.z, npc.health,     npc.heading};
    text names = {0};
    add_text(&names, ",%s,%s", throng_sim_get_def(sim)->groups[npc.group].name, state_of(sim, id));
    assert_memory_equal(row, names.items, names.count);
    row += names.count;
    for (size_t i = 0; i < TG_COUNT_OF(numbers); i++) {
        assert_close(numbers[i], strtod(row + 1, &row), i + 1 < TG_COUNT_OF(numbers) ? 0.001 : 0.1);
    }
    free(names.items);
}

static throng_sim *open_fixture(const char *snapshot, const char *dump) {
    throng_sim *sim = resume(snapshot, cpu_options(1));
    FILE *file = fopen(dump, "r");
    assert_non_null(file);
    size_t rows = 0;
    for (char row[256]; fgets(row, sizeof row, file);) {
        if (strncmp(row, "20,", 3) == 0) {
            assert_row(sim, row);
            rows++;
        }
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(throng_sim_tick(sim), 20);
    assert_int_equal(npc_count(sim), rows);
    return sim;
}

TEST(the_yard_opens_and_goes_on) {
    throng_sim *sim = open_fixture(FIXTURES "yard.throng", FIXTURES "yard.csv");
    const throng_world *world = throng_sim_world(sim);
    for (int32_t i = 0; i < 200; i++) {
        const int32_t x = i % 20;
        const int32_t y = i / 20;
        assert_int_equal(throng_world_is_blocked(world, x, y),
                         (x == 9 && y < 7) || (x == 6 && y < 2));
    }
    assert_true(world->circles.count == 1 && world->costs && world->layers[19] == 200);
    assert_true(throng_sim_signal(sim, "hit"));
    assert_int_equal(summary_of(sim, 3).dead, 1);
    step(sim, 300);
    assert_int_equal(summary_of(sim, 0).left, 5);
    assert_int_equal(summary_of(sim, 1).left, 2);
    throng_sim_destroy(sim);
}

TEST(the_sky_opens_and_goes_on) {
    throng_sim *sim = open_fixture(FIXTURES "sky.throng", FIXTURES "sky.csv");
    assert_int_equal(throng_sim_world(sim)->depth, 20);
    assert_int_equal(throng_sim_world(sim)->boxes.count, 2);
    step(sim, 300);
    assert_int_equal(summary_of(sim, 0).left, 4);
    throng_sim_destroy(sim);
}

TEST(the_lane_keeps_its_keys_and_totals) {
    throng_sim *sim = open_fixture(FIXTURES "lane.throng", FIXTURES "lane.csv");
    const throng_kind_def *porter = throng_sim_get_def(sim)->kinds;
    assert_true(porter->mass == 3 && porter->headway == 0.7 && porter->states[0].mass == 5);
    assert_close(summary_of(sim, 0).last_travel_s, 1.1, 0.15);
    step(sim, 200);
    assert_int_equal(summary_of(sim, 0).arrived, 3);
    throng_sim_destroy(sim);
}

TEST(the_mages_keep_their_values_and_shots) {
    throng_sim *sim = open_fixture(FIXTURES "mages.throng", FIXTURES "mages.csv");
    const throng_shot *shots = NULL;
    size_t count = 0;
    double scent = 0;
    OK(throng_sim_shots(sim, THRONG_NOW, &shots, &count, &why));
    OK(throng_sim_read_layer(sim, "scent", (throng_rect){.x = 23, .w = 1, .h = 1}, &scent, &why));
    assert_in_range(count, 1, 24);
    assert_close(scent, 0.512, 0.002);
    assert_close(summary_of(sim, 0).variables[0].mean, 2.194, 0.001);
    step(sim, 100);
    assert_true(summary_of(sim, 2).present > 0);
    throng_sim_destroy(sim);
}

TEST(those_saved_off_the_map_are_put_back_and_the_rest_stay) {
    throng_sim *sim = resume(FIXTURES "mud.throng", cpu_options(1));
    FILE *file = fopen(FIXTURES "mud.csv", "r");
    assert_non_null(file);
    size_t strays = 0;
    for (char row[256]; fgets(row, sizeof row, file);) {
        if (strncmp(row, "11,", 3) != 0) {
            continue;
        }
        char *rest = strstr(row, "fly,") + strlen("fly,");
        const double x = strtod(rest, &rest);
        const double y = strtod(rest + 1, NULL);
        const bool strayed = x < 0 || y < 0 || y > 20;
        const uint32_t id = (uint32_t)strtoul(row + strlen("11,"), NULL, 10);
        assert_close(distance_to(sim, id, x < 0 ? 0.3 : x, y < 0 ? 0.3 : (y > 20 ? 19.7 : y)), 0,
                     0.001);
        strays += strayed;
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(strays, 5);
    step(sim, 50);
    assert_int_equal(npc_count(sim), 80);
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mages_keep_their_values_and_shots),

        cmocka_unit_test(the_yard_opens_and_goes_on), cmocka_unit_test(the_sky_opens_and_goes_on),
        cmocka_unit_test(the_lane_keeps_its_keys_and_totals),
        cmocka_unit_test(those_saved_off_the_map_are_put_back_and_the_rest_stay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
