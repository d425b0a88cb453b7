/* throng path: plans one route, or every row of a .scen file. */
#include "app/cli/clock.h"
#include "app/cli/destination.h"
#include "app/cli/input.h"
#include "app/cli/progress.h"
#include "app/commands.h"
#include "app/path/answers.h"
#include "app/path/route_picture.h"
#include "app/platform/system.h"
#include "base/assert.h"
#include "base/text.h"
#include "throng_internal.h"

typedef struct path_settings {
    int planner, heuristic;
    const char *from, *to, *scen;
    int64_t row;
    double radius, speed;
    bool first_stretch;
    tg_texts overrides;
    bool json;
    const char *png;
} path_settings;

typedef struct path_job {
    const path_settings *settings;
    tg_input input;
    throng_world *world;
    throng_planner *planner;
    tg_path_queries queries;
    const throng_path *path; /* of the last query */
} path_job;

static const char *misuse_of(const path_settings *settings) {
    if (settings->scen && (settings->from || settings->to)) {
        return "--scen lists its own ends; give either it, or --from and --to";
    }
    if (!settings->scen && !(settings->from && settings->to)) {
        return "path needs both --from X,Y and --to X,Y, or else --scen FILE";
    }
    if (!settings->scen && settings->row != TG_UNSET) {
        return "--row picks a row of --scen FILE; give that too";
    }
    if (settings->first_stretch && settings->planner != THRONG_PLANNER_HIERARCHY) {
        return "only --planner hierarchy plans a stretch at a time; give that too";
    }
    if (settings->heuristic != THRONG_HEURISTIC_OCTILE &&
        !tg_planner_has((throng_planner_type)settings->planner, TG_TAKES_HEURISTIC)) {
        tg_notice("--heuristic is for astar and dstar; %s has its own",
                  tg_planner_names[settings->planner]);
    }
    return NULL;
}

static throng_status make_planner(path_job *job, throng_error *error) {
    throng_planner_def def = throng_default_planner();
    def.type = (throng_planner_type)job->settings->planner;
    def.heuristic = (throng_heuristic)job->settings->heuristic;
    def.radius = job->settings->radius;
    def.speed = job->settings->speed;
    const throng_status status = throng_planner_create(job->world, &def, &job->planner, error);
    if (status != THRONG_OK && job->input.is_map) {
        return TG_FAIL(error, status, "%s: %s", job->input.path, error->message);
    }
    return tg_input_locate(&job->input, status, error);
}

static throng_status prepare(path_job *job, const char *file, throng_error *error) {
    const path_settings *settings = job->settings;
    TG_TRY(tg_input_load(&job->input, file, &settings->overrides, error));
    TG_TRY(tg_input_world(&job->input, &job->world, error));
    TG_TRY(make_planner(job, error));
    job->planner->stops_short = settings->first_stretch;
    const char *const inputs[] = {file, settings->scen, job->input.def->world->map};
    for (size_t i = 0; i < TG_COUNT_OF(inputs); i++) {
        TG_TRY(tg_check_destinations(inputs[i], &settings->png, 1, error));
    }
    return settings->scen
               ? tg_queries_of_scen(job->world, settings->scen, settings->row, &job->queries, error)
               : tg_queries_of_points(job->world, settings->from, settings->to, &job->queries,
                                      error);
}

static throng_status answer_all(path_job *job, throng_error *error) {
    tg_answers answers = tg_answers_begin(stdout, tg_planner_names[job->planner->type],
                                          throng_world_size(job->world).z > 0, job->settings->json);
    tg_progress progress = tg_progress_start("row", 0, job->queries.count);
    const bool rows_show_progress = tg_is_terminal(stdout);
    throng_status status = THRONG_OK;
    for (size_t i = 0; i < job->queries.count && status == THRONG_OK && !ferror(stdout); i++) {
        const tg_path_query *query = &job->queries.items[i];
        const double start = tg_clock();
        status = throng_planner_find(job->planner, query->from, query->to, &job->path, error);
        if (status == THRONG_OK) {
            tg_answers_add(&answers, query->row, job->path, tg_clock() - start);
        }
        if (!rows_show_progress) {
            tg_progress_update(&progress, i + 1);
        }
    }
    tg_progress_clear(&progress);
    tg_answers_end(&answers);
    return status;
}

static void tell_if_moved(const char *option, throng_vec asked, throng_vec taken) {
    if (fabs(floor(asked.x) + 0.5 - taken.x) + fabs(floor(asked.y) + 0.5 - taken.y) > 0) {
        tg_notice("the body does not fit in the cell of %s, so the route uses %s,%s", option,
                  tg_number(taken.x).text, tg_number(taken.y).text);
    }
}

/* Puts the answer to a single query in words, unless it is simply the route asked for. */
static throng_status explain(const path_job *job, throng_error *error) {
    const path_settings *settings = job->settings;
    const tg_path_query *query = &job->queries.items[0];
    const throng_path *path = job->path;
    const throng_planner_type type = job->planner->type;
    const char *body = settings->radius > 0 ? " for a body of this radius" : "";
    if (path->status == THRONG_PATH_UNREACHABLE) {
        tg_notice("no way leads from %s to %s%s", settings->from, settings->to, body);
    } else if (path->status != THRONG_PATH_OK) {
        /* A goal is given no more leeway than a start, so this tells which end is at fault. */
        TG_TRY(throng_planner_find(job->planner, query->to, query->to, &path, error));
        const bool goal = path->status != THRONG_PATH_OK;
        tg_notice("%s %s is in an obstacle%s", goal ? "--to" : "--from",
                  goal ? settings->to : settings->from,
                  settings->radius > 0 ? ", or too near one for a body of this radius" : "");
    } else if (!tg_planner_has(type, TG_KEEPS_ENDS)) {
        tell_if_moved("--from", query->from, path->points[0]);
        if (!settings->first_stretch) {
            tell_if_moved("--to", query->to, path->points[path->point_count - 1]);
        }
    }
    return THRONG_OK;
}

static throng_status work(path_job *job, tg_call *call, throng_error *error) {
    const path_settings *settings = job->settings;
    TG_TRY(prepare(job, tg_call_operand(call), error));
    TG_TRY(answer_all(job, error));
    if (settings->png && !ferror(stdout)) {
        const size_t count = job->queries.count;
        TG_TRY(tg_route_picture_save(job->planner, count ? &job->queries.items[count - 1] : NULL,
                                     settings->png, error));
    }
    if (settings->scen || ferror(stdout)) {
        return THRONG_OK;
    }
    TG_ASSERT(job->queries.count == 1 && job->path);
    call->answer_is_no = job->path->status != THRONG_PATH_OK;
    return explain(job, error);
}

static throng_status run_path(tg_call *call, throng_error *error) {
    path_job job = {.settings = call->settings};
    const char *misuse = misuse_of(job.settings);
    if (misuse) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s", misuse);
    }
    const throng_status status = work(&job, call, error);
    tg_free(job.queries.items);
    throng_planner_destroy(job.planner);
    throng_world_destroy(job.world);
    tg_input_free(&job.input);
    return status;
}

static const tg_option OPTIONS[] = {
    {"--planner", NULL, "The method; auto is the fastest that suits",
     TG_CHOICE(path_settings, planner, tg_planner_names)},
    {"--from", "X,Y", "The start, in world units; X,Y,Z in a 3D world",
     TG_TEXT(path_settings, from)},
    {"--to", "X,Y", "The goal", TG_TEXT(path_settings, to)},
    {"--scen", "FILE", "Plan every row of a Moving AI .scen file", TG_TEXT(path_settings, scen)},
    {"--row", "N", "Plan only this row of it, counted from 0",
     TG_WHOLE(path_settings, row, 0, UINT32_MAX)},
    {"--radius", "R", "Keep this far from walls and circles; 0 by default",
     TG_NUMBER(path_settings, radius, 0, TG_MAX_CLEARANCE)},
    {"--speed", "V", "Cells a second, which prices the time of links; 1 by default",
     TG_NUMBER(path_settings, speed, 0, TG_MOST_PLANNER_SPEED)},
    {"--first-stretch", NULL, "For hierarchy: only as far as an NPC is told at once",
     TG_FLAG(path_settings, first_stretch)},
    {"--heuristic", NULL, "For astar and dstar; octile by default",
     TG_CHOICE(path_settings, heuristic, tg_heuristic_names)},
    TG_SET_OPTION(path_settings, overrides),
    {"--json", NULL, "Print one JSON object instead of CSV", TG_FLAG(path_settings, json)},
    {"--png", "FILE", "Draw the last query: what was searched, and the route",
     TG_TEXT(path_settings, png)},
    {0}};

static const path_settings DEFAULTS = {.row = TG_UNSET, .speed = 1};

const tg_subcommand tg_path_command = {
    .name = "path",
    .operands = "WORLD",
    .summary = "Plan routes on a map, or in the world of a scenario",
    .details = "Give --from and --to, or --scen. It prints CSV:\n"
               "  row,status,length,expanded,microseconds,path\n"
               "The status is ok, unreachable or blocked, and the path is x y;x y;...\n"
               "If the one route of --from and --to does not exist, the exit status is 1.",
    .min_operands = 1,
    .max_operands = 1,
    .options = OPTIONS,
    .defaults = &DEFAULTS,
    .settings_size = sizeof DEFAULTS,
    .run = run_path};
