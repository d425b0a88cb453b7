/* How an NPC finds its way, and the records of the pool. */
#ifndef RULES_SCHEMA_WAYS_H
#define RULES_SCHEMA_WAYS_H

#include "rules/schema/language.h"

/* Snapshots hold these numbers. */
#define MODE_NONE 0
#define MODE_WAIT 1   /* the goal is cut off */
#define MODE_DIRECT 2 /* straight to the target, or the quarry */
#define MODE_ROUTE 3  /* the cursor is a waypoint */
#define MODE_FIELD 4  /* the cursor is a flow field */
#define MODE_VIA 5    /* to the target, which is not the goal; the cursor is how far that is */
#define MODE_FOLLOW 6 /* the quarry is a leader; the cursor is how far the goal is from it */
#define MODE_LINK 7   /* it has no body, and is put at the target at its renew_tick */
#define MODE_COUNT 8

#define FLOCK_RADIUS_MASK 1023 /* in cells, in the low bits of a follower's cursor */
#define MARCH_PACE_MASK 1023   /* of its speed, in those of the cursor of one who marches */

/* Sets of modes. */
#define MODES_WITHOUT_WAY ((1 << MODE_NONE) | (1 << MODE_WAIT))
#define MODES_IN_POOL ((1 << MODE_ROUTE) | (1 << MODE_FIELD))
#define MODES_ON_LINES ((1 << MODE_DIRECT) | (1 << MODE_ROUTE))
#define MODES_TO_GOAL ((1 << MODE_DIRECT) | MODES_IN_POOL)
#define MODES_AFTER_LEADER ((1 << MODE_VIA) | (1 << MODE_FOLLOW))
#define FAST_MODES (MODES_WITHOUT_WAY | MODES_TO_GOAL | MODES_AFTER_LEADER)
#define is_among(mode, modes) ((((modes) >> (mode)) & 1) != 0)

/* `onward` is the length of the way that follows it, whose low bits are flags. */
QUAD_RECORD(Waypoint, waypoint, x, y, z, onward)
#define WAYPOINT_LAST 1
#define WAYPOINT_BROKEN 2 /* the way on from it is cut, or is yet to be planned */
#define WAYPOINT_TIGHT 4  /* it rounds an `obstacle`, which the rules cannot see from afar */
#define WAYPOINT_LENGTH 0x3ffffff8

/* A flow field starts with a word for each tile of the map: where its page is, or FIELD_NO_WAY. */
#define FIELD_TILE_BITS 5
#define FIELD_TILE_MASK 31

/* A node of a page is a word. Its angle is in 256ths of a circle. */
#define FIELD_NO_WAY (-1)
#define field_sixteenths(node) (((node) >> 8) & 0xffffff) /* of a cell, to the goal */
#define field_angle(node) byte_of(node, 0)

/* An end of a link, in the tables. The other is beside it, at `end ^ 1`. */
QUAD_RECORD(LinkEnd, link_end, x, y, z, ticks)

/* A cell of the coarse grid of shapes: where those within shape_margin of it are, and how many. */
QUAD_RECORD(ShapeList, shape_list, first, count, spare_0, spare_1)

/* A box, grown by a radius. A circle or a sphere is a box of no size. */
#define SHAPE_QUADS(Q) Q(x, y, z, radius) Q(high_x, high_y, high_z, spare)
RECORD_OF(Shape, SHAPE_QUADS)

#endif
