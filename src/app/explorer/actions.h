/* What the explorer's keys do. keys.c says which key does which. */
#ifndef HEXCAVE_EXPLORER_ACTIONS_H
#define HEXCAVE_EXPLORER_ACTIONS_H

#include "explorer/state.h"

action action_climb, action_route, action_travel, action_play, action_preview, action_raw;
action action_append, action_reseed, action_settings, action_inspect, action_toggle_tile, action_go;
action action_next_view, action_stack, action_first_person, action_overlay, action_torch,
    action_blur;
action action_compare, action_seed_plot, action_open, action_save;
action action_watch, action_search, action_back, action_quit;

directed_action action_look, action_step, action_jump, action_speed, action_switch, action_undo;
directed_action action_place, action_turn;
directed_action action_move, action_point; /* `way` is an enum direction */
directed_action action_stride;             /* `way` is an enum stride */

action action_paint, action_stroke, action_cancel, action_hollow, action_material, action_select;
action action_clear, action_mirror, action_copy, action_roll, action_keep_vault, action_keep_sample;
action action_freeze;
directed_action action_tool, action_size, action_turn_piece;
directed_action action_kind; /* `way` is an enum tile_kind */

/* Handles a click, a drag or a release while painting. */
void action_paint_by_mouse(struct explorer *explorer, enum event_kind kind, struct point cell);

/* Handles a click on the map. The first click inspects a tile, and a second travels there. */
void action_click(struct explorer *explorer, struct point cell);

/* Shows the next frame of whatever is being played. */
void action_play_on(struct explorer *explorer, int64_t now);

/* Tells the player the outcome of a move in that direction. */
void action_report(struct explorer *explorer, enum direction direction, enum outcome outcome);

#endif
