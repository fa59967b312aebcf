/* What the explorer's commands do. command_table.c gives them their names and keys. */
#ifndef HEXCAVE_EXPLORER_ACTIONS_H
#define HEXCAVE_EXPLORER_ACTIONS_H

#include "explorer/commands.h"

/* In actions.c: changing the map, its layers and how it is seen. */
action action_back, action_close, action_quit, action_reseed, action_new_level;
action action_route, action_preview, action_raw, action_torch, action_blur;
action action_next_view, action_next_overlay, action_stack, action_first_person;
action action_walk_here;
directed_action action_undo, action_look, action_switch, action_choose_layer, action_move_layer;
directed_action action_view, action_overlay, action_algorithm;
argument_action action_open_preset, action_setting, action_add, action_export_as;
action action_export;
lister list_views, list_overlays, list_algorithms, list_presets;
lister list_settings, list_additions, list_exports;

/* In moves.c: moving the player and the cursor. `way` is an enum direction or stride, or a turn. */
action action_climb, action_travel, action_inspect;
directed_action action_move, action_point, action_stride, action_turn;

/* Handles a click on the map. The first click inspects a tile, and a second travels there. */
void action_click(struct explorer *explorer, struct point cell);

/* Tells the player the outcome of a move in that direction. */
void action_report(struct explorer *explorer, enum direction direction, enum outcome outcome);

/* In time_keys.c: stepping, playing and watching. */
action action_play, action_watch, action_search;
directed_action action_step, action_jump, action_speed;

/* Shows the next frame of whatever is being played. */
void action_play_on(struct explorer *explorer, int64_t now);

/* In paint_actions.c. */
action action_paint, action_begin_selecting, action_stroke, action_next_tool, action_hollow;
action action_material, action_select, action_clear, action_toggle_tile;
action action_mirror, action_copy, action_roll, action_keep_vault, action_keep_sample;
directed_action action_tool, action_size, action_kind, action_place, action_turn_piece;
directed_action action_paint_drawing;
lister list_tools, list_kinds, list_drawings;

/* Handles a click, a drag or a release while painting. */
void action_paint_by_mouse(struct explorer *explorer, enum event_kind kind, struct point cell);

#endif
