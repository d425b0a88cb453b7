/* What every pass is told about the tick. */
#ifndef RULES_SCHEMA_PARAMS_H
#define RULES_SCHEMA_PARAMS_H

/* clang-format off */
#define PARAMS(P)                                                                                  \
    P(tick) P(seed) P(tick_rate) P(features) P(slot_count) P(command_count) P(report_room)         \
    P(width) P(height) P(depth)                                                                    \
    P(changed_tick)  /* when the world last changed for planners */                                \
    P(has_obstacles) /* 1 if planners see some NPCs as walls */                                    \
    P(has_new_walls) /* 1 if some were built for this tick */                                      \
    P(lists_awake)   /* 1 if the GL back end moves only the slots in `room` */                     \
    P(look_mask)     /* an NPC checks its way when these bits of tick + id are 0 */                \
    P(slowed_period) /* ticks between an NPC's reports that it is slowed; 0 for none */            \
    P(agility)       /* the share of a steering force that acts in one tick */                     \
    P(firmness)      /* the share of the gap to another body that may be closed in one tick */     \
    P(signals_0) P(signals_1) P(signals_2) P(signals_3)                                            \
    P(states_at) P(goals_at) P(zones_at) P(grids_at) /* in the tables, which start with kinds */   \
    P(socials_at)    /* a quad for each group: its social grids, and then -1 */                    \
    P(team_chain)    /* the grid at which a search by team starts, or -1 */                        \
    P(contact_grids) P(most_socials) P(bin_count) P(key_bits)                                      \
    P(code_at) P(filters_at) P(layers_at) /* the last two from the first */                        \
    P(variable_stride) P(hit_stride) P(sense_count) P(global_count) P(layer_count) P(quota_count)  \
    P(slot_room)     /* the slots that each sense has in `sensed` */                               \
    P(teamless)      /* the bit of the grids that hold those with no team, or 0 */                 \
    P(substep) P(last_id) P(landing_count) P(living_cells)                                         \
    P(hit_room)      /* the hits that the strike pass may report */                                \
    P(muted_events)  /* those that are not worth a report by themselves: EVENT_HIT, or 0 */        \
    P(shown)         /* 1 + the variable that instances have in place of health, or 0 */           \
    P(first_layer_plane) P(one_way_plane) P(links_at) P(last_in_pool)                              \
    P(shape_grid_at) P(shape_shift) P(shape_margin) P(shape_columns) P(shape_rows)
/* clang-format on */

#endif
