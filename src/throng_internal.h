/* All that the program may use of the library beyond throng.h and base/. Not installed, and free to
 * change. Whatever a host could want as well belongs in throng.h instead. */
#ifndef THRONG_INTERNAL_H
#define THRONG_INTERNAL_H

/* Looking into a running simulation, for `verify`, `--trace`, `bench` and the viewer's overlays. */
#include "throng_debug.h"

/* The limits that bound options, the names of actions, and copying and checking a definition. */
#include "def/def.h"
/* What zones cost each group, for `check`. */
#include "def/costs.h"
/* The table of members, which a sweep walks to fingerprint a run, and the keys of warnings. */
#include "def/members.h"
/* The message for a mistyped kind, for `check --dot`. */
#include "def/names.h"
/* The planners' names and capabilities, for `path` and `check`. */
#include "def/planners.h"

/* Compiled state machines, which `check` analyses and draws. */
#include "fsm/fsm.h"

/* The format of a flow field's words, for the viewer's arrows. */
#include "path/field/field.h"
/* What a planner chose and expanded, for `path --png`. */
#include "path/planner.h"

/* The signatures of images, which tell a map from a scenario. */
#include "world/image.h"
/* The size limit of a map, for reading one to tell its type or to fingerprint it. */
#include "world/map.h"
/* Moving AI's lists of queries, for `path --scen`. */
#include "world/scen.h"
/* The cells under a zone, for `check`. */
#include "world/shape.h"
/* Cells, costs, circles and the log of changes, which pictures and the viewer draw. */
#include "world/world.h"

#endif
