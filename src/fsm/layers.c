/* How living layers change in a tick. */
#include "fsm/compiler.h"

/* The share of a difference that crosses to each neighbour in a substep. Over a quarter is
 * unstable, and near that a chequered pattern lingers. */
static const double MOST_FLOW = 0.2;
static const double LOG_OF_2 = 0.6931471805599453;

int32_t tg_living_plane(const throng_world_def *world, uint32_t layer) {
    int32_t plane = 0;
    for (uint32_t i = 0; i < layer; i++) {
        plane += tg_layer_lives(&world->layers[i]);
    }
    return tg_layer_lives(&world->layers[layer]) ? plane : -1;
}

/* 1 - e^-x, by a series and doubling, since libm's exp differs between machines. */
static double loss_over(double x) {
    if (x > 0.5) {
        const double half = x > 64 ? 1 : loss_over(x / 2);
        return half * (2 - half);
    }
    double sum = 0;
    double term = x;
    for (int n = 2; n < 20; n++) {
        sum += term;
        term *= -x / n;
    }
    return sum;
}

static tg_wide fine(double factor) {
    return tg_round(factor * (double)((tg_wide)1 << FINE_BITS));
}

/* The gain makes up for what of it decays in its own substep, so no tick rate moves the level at
 * which the two balance. */
static void emit_layer(tg_compiler *c, const throng_layer_def *layer, int32_t plane) {
    const double spread = layer->spread / c->def->tick_rate;
    const int32_t substeps = spread > 0 ? 2 * (int32_t)ceil(spread / MOST_FLOW / 2) : 1;
    const double seconds = 1.0 / c->def->tick_rate / substeps;
    const double decay = layer->half_life > 0 ? LOG_OF_2 / layer->half_life * seconds : 0;
    const double gain = layer->rate * seconds * (decay > 0 ? loss_over(decay) / decay : 1);
    Quad quads[Layer_quads] = {tg_wide_pair(0, fine(spread / substeps * (1 << FLOW_SHIFT))),
                               tg_wide_pair(fine(loss_over(decay)), tg_to_wide(gain)),
                               tg_wide_pair(tg_to_wide(layer->min), tg_to_wide(layer->max))};
    quads[0].x = substeps;
    quads[0].y = spread > 0 ? c->program->plane_count++ : plane;
    (void)tg_emit(c, quads, Layer_quads);
    c->program->substeps = tg_max(c->program->substeps, substeps);
}

void tg_compile_layers(tg_compiler *c) {
    const throng_world_def *world = c->def->world;
    tg_program *program = c->program;
    for (uint32_t i = 0; i < world->layer_count; i++) {
        program->layer_count += tg_layer_lives(&world->layers[i]);
    }
    program->plane_count = program->layer_count;
    program->features |= program->layer_count ? FEATURE_LAYERS : 0;
    program->layers_at = (int32_t)c->code.count;
    for (uint32_t i = 0; i < world->layer_count; i++) {
        if (tg_layer_lives(&world->layers[i])) {
            emit_layer(c, &world->layers[i], tg_living_plane(world, i));
        }
    }
}
