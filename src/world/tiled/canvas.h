/* The world that the collision layers of a Tiled map are drawn into. */
#ifndef TG_WORLD_TILED_CANVAS_H
#define TG_WORLD_TILED_CANVAS_H

#include "world/tiled/element.h"
#include "world/world.h"

typedef struct tg_spot {
    double x, y;
} tg_spot;

typedef struct tg_canvas {
    tg_document *document;
    throng_world *world;
    bool is_infinite;
    tg_spot tile;   /* the pixels in a cell, as objects count them */
    tg_spot offset; /* in cells, of the layer that is being drawn */
    uint64_t work;  /* so far, in steps of about one tile */
} tg_canvas;

/* Counts work that is about to be done, and fails where a small file asks for far too much. */
throng_status tg_canvas_spend(tg_canvas *canvas, const tg_element *element, uint64_t work);

/* The first tile and the size of a layer or a chunk. */
throng_status tg_tiled_extent(const tg_document *document, const tg_element *element,
                              tg_cells *extent);

/* The parent of a tile layer's chunks, which also says how they are encoded. */
const tg_element *tg_tiled_store(const tg_element *layer);
bool tg_tiled_is_chunk(const tg_element *element);

throng_status tg_canvas_draw_tiles(tg_canvas *canvas, const tg_element *layer);
throng_status tg_canvas_draw_objects(tg_canvas *canvas, const tg_element *layer);

/* Blocks the cells of a polygon or of an open line, given in cells. `element` is for messages. */
throng_status tg_canvas_draw_outline(tg_canvas *canvas, const tg_element *element,
                                     const tg_spot *points, size_t count, bool is_closed);

#endif
