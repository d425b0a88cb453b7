// The work of builtin:open-field on DetourCrowd, for tools/bench: `detour AGENTS TICKS`.
// The ground is one polygon, and the avoidance has the lowest quality of Recast's own demo.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

namespace {

constexpr float RADIUS = 0.3F, SPEED = 1.4F, TICK_SECONDS = 0.1F, HEIGHT = 2;

struct point {
    float xyz[3]; // y is up
};

void insist(bool holds, const char *what) {
    if (!holds) {
        std::fprintf(stderr, "detour: could not %s\n", what);
        std::exit(1);
    }
}

void lay_ground(dtNavMesh &mesh, unsigned short side) {
    const unsigned short border = 0xffff, flags = 1;
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, border, border, border, border};
    const unsigned char area = 0;
    dtNavMeshCreateParams params = {};
    params.verts = corners;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    dtVset(params.bmax, side, HEIGHT, side);
    params.walkableHeight = HEIGHT;
    params.walkableRadius = RADIUS;
    params.walkableClimb = params.cs = params.ch = 1;
    unsigned char *data = nullptr;
    int size = 0;
    insist(dtCreateNavMeshData(&params, &data, &size) &&
               dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)),
           "make the ground");
}

void choose_avoidance(dtCrowd &crowd) {
    dtObstacleAvoidanceParams params = *crowd.getObstacleAvoidanceParams(0);
    params.velBias = 0.5F;
    params.adaptiveDivs = 5;
    params.adaptiveRings = 2;
    params.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &params);
}

// The agents start by rows, each somewhere in a square of four cells of its own.
void add_agents(dtCrowd &crowd, dtPolyRef ground, int count, int columns) {
    dtCrowdAgentParams params = {};
    params.radius = RADIUS;
    params.height = HEIGHT;
    params.maxSpeed = SPEED;
    params.maxAcceleration = 8;
    params.collisionQueryRange = 12 * RADIUS;
    params.pathOptimizationRange = 30 * RADIUS;
    params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    std::mt19937 random(1);
    std::uniform_real_distribution<float> in_square(RADIUS, 2 - RADIUS);
    std::uniform_real_distribution<float> in_field(RADIUS, 2.0F * columns - RADIUS);
    for (int i = 0; i < count; i++) {
        const point start = {
            {2 * (i % columns) + in_square(random), 0, 2 * (i / columns) + in_square(random)}};
        const point goal = {{in_field(random), 0, in_field(random)}};
        insist(crowd.addAgent(start.xyz, &params) == i &&
                   crowd.requestMoveTarget(i, ground, goal.xyz),
               "add an agent");
    }
}

// Gives the distance that all have covered since `places` were noted, and notes them again.
double note_places(dtCrowd &crowd, std::vector<point> &places) {
    double distance = 0;
    for (size_t i = 0; i < places.size(); i++) {
        const float *now = crowd.getAgent(static_cast<int>(i))->npos;
        distance += dtVdist2D(places[i].xyz, now);
        dtVcopy(places[i].xyz, now);
    }
    return distance;
}

} // namespace

int main(int argc, char **argv) {
    const int count = argc == 3 ? std::atoi(argv[1]) : 0, ticks = count ? std::atoi(argv[2]) : 0;
    // The pool of its proximity grid has four entries an agent, and 16-bit links.
    if (count < 1 || count > 16000 || ticks < 2) {
        std::fprintf(stderr, "usage: detour AGENTS TICKS, with 1 to 16000 and at least 2\n");
        return 2;
    }
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    dtNavMesh mesh;
    lay_ground(mesh, static_cast<unsigned short>(2 * columns));
    dtCrowd crowd;
    insist(crowd.init(count, RADIUS, &mesh), "make the crowd");
    choose_avoidance(crowd);
    add_agents(crowd, mesh.getPolyRefBase(mesh.getTileAt(0, 0, 0)), count, columns);

    std::vector<point> places(count);
    note_places(crowd, places);
    std::chrono::duration<double, std::milli> spent{};
    double distance = 0;
    for (int tick = 0; tick < ticks; tick++) {
        const auto start = std::chrono::steady_clock::now();
        crowd.update(TICK_SECONDS, nullptr);
        if (tick > 0) {
            spent += std::chrono::steady_clock::now() - start;
        }
        distance += note_places(crowd, places);
    }
    std::printf("{\"npcs\": %d, \"ms_per_tick\": %f, \"mean_distance\": %f}\n", count,
                spent.count() / (ticks - 1), distance / count);
}
