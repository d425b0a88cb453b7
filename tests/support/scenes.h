/* Small scenarios for the tests of commands. */
#ifndef TEST_SUPPORT_SCENES_H
#define TEST_SUPPORT_SCENES_H

/* Writes these into the folder of support/shell.h, as the set-up of a group of tests:
 *   duel.yaml   a red gun (NPC 0) at (10, 10) and a blue target (NPC 1) at (16, 10), in 40 x 20
 *   walk.yaml   a red walker (NPC 0) at (5, 10) with no goal, and a blue post at (30, 4), in 40 x
 * 20 melee.yaml  20 tanks a side, which cross a walled yard and fight sky.yaml    a red aircraft
 * (NPC 0) that flies along x past a blue balloon, in 80 x 40 x 40 */
int write_scenes(void **cmocka_state);

#endif
