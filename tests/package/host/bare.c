/* A host that gives its world as structs, or else as the map that is named. */
#include <stdio.h>
#include <throng.h>

int main(int argc, char **argv) {
    throng_world_def world = throng_default_world();
    world.map = argc > 1 ? argv[1] : NULL;
    world.width = world.height = argc > 1 ? 0 : 8;
    throng_sim_def def = throng_default_sim();
    def.world = &world;

    throng_error error;
    throng_sim *sim = NULL;
    throng_sim *loaded = NULL;
    throng_scenario *scenario = NULL;
    void *bytes = NULL;
    size_t size = 0;
    if (throng_sim_create(&def, NULL, &sim, &error) == THRONG_OK &&
        throng_sim_step(sim, &error) == THRONG_OK &&
        throng_sim_save_bytes(sim, &bytes, &size, &error) == THRONG_OK &&
        throng_sim_load_bytes(bytes, size, NULL, &loaded, &error) == THRONG_OK) {
        printf("saved, and loaded at tick %u\n", throng_sim_tick(loaded));
        (void)throng_scenario_parse("{}", 2, NULL, NULL, 0, &scenario, &error);
    }
    printf("%s\n", error.message);
    throng_scenario_destroy(scenario);
    throng_bytes_free(bytes);
    throng_sim_destroy(loaded);
    throng_sim_destroy(sim);
    return 0;
}
