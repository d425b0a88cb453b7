/* Tells whether a new body of one radius would overlap any that is there. */
#ifndef TG_SIM_ELBOW_ROOM_H
#define TG_SIM_ELBOW_ROOM_H

#include "world/world.h"

typedef TG_ARRAY(tg_circle) tg_bodies;

typedef struct tg_elbow_link {
    tg_circle body;
    uint32_t next; /* 1 + an index; 0 for none */
} tg_elbow_link;

/* A hash table of cells, each with the bodies that would touch a new one centred in it. */
typedef struct tg_elbow_room {
    tg_box area; /* of the centres that will be asked about */
    tg_fixed radius;
    int shift;
    uint32_t mask;
    uint32_t *heads;
    TG_ARRAY(tg_elbow_link) links;
    tg_bodies giants; /* too large to enter in each of their cells */
} tg_elbow_room;

/* `expected` is about how many bodies it will hold. These give false without memory, and it must be
 * freed even then. */
bool tg_elbow_room_start(tg_elbow_room *room, tg_box area, tg_fixed radius, size_t expected);
bool tg_elbow_room_add(tg_elbow_room *room, tg_circle body);
void tg_elbow_room_free(tg_elbow_room *room);

bool tg_elbow_room_is_free(const tg_elbow_room *room, tg_point centre);

#endif
