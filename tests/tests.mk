TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
TEST_EXTENSIONS = .sh
AM_TESTS_ENVIRONMENT = export HEXCAVE='$(abs_builddir)/hexcave' HEXCAVE_SOURCE='$(abs_srcdir)' \
	CC='$(CC)';
LDADD = tests/libsupport.a libapp.a libformats.a libcore.a $(CMOCKA_LIBS)

# This program hashes maps through the public interface.
EXTRA_PROGRAMS = tests/catalogue
check_DATA = tests/catalogue$(EXEEXT)
CLEANFILES += $(check_DATA)
tests_catalogue_CPPFLAGS = -I$(srcdir)/src/lib -I$(srcdir)/src/lib/api
tests_catalogue_LDADD = libcore.a

dist_check_SCRIPTS = tests/test_catalogue.sh \
	tests/test_includes.sh tests/test_recipes.sh tests/test_schema.sh

check_PROGRAMS = \
	tests/app/cli/test_check \
	tests/app/cli/test_cli \
	tests/app/cli/test_completion \
	tests/app/cli/test_examples \
	tests/app/cli/test_levels \
	tests/app/cli/test_limits \
	tests/app/cli/test_list_limits \
	tests/app/cli/test_notes \
	tests/app/cli/test_stages \
	tests/app/cli/test_values \
	tests/app/editor/test_autosave \
	tests/app/editor/test_edits \
	tests/app/editor/test_layers \
	tests/app/editor/test_limits \
	tests/app/editor/test_lines_of_work \
	tests/app/editor/test_never_stranded \
	tests/app/editor/test_update_preset \
	tests/app/explorer/test_background \
	tests/app/explorer/test_commands \
	tests/app/explorer/test_compare \
	tests/app/explorer/test_drawings \
	tests/app/explorer/test_explorer \
	tests/app/explorer/test_freezing \
	tests/app/explorer/test_locks \
	tests/app/explorer/test_monkey \
	tests/app/explorer/test_own_words \
	tests/app/explorer/test_painting \
	tests/app/explorer/test_panels \
	tests/app/explorer/test_pieces \
	tests/app/explorer/test_play \
	tests/app/explorer/test_rewrite_panel \
	tests/app/explorer/test_screens \
	tests/app/explorer/test_settings_panel \
	tests/app/explorer/test_stack \
	tests/app/explorer/test_watching \
	tests/app/export/test_animation \
	tests/app/export/test_glb \
	tests/app/export/test_names \
	tests/app/export/test_pictures \
	tests/app/export/test_svg \
	tests/app/export/test_tileset \
	tests/app/files/test_handiwork \
	tests/app/files/test_loading \
	tests/app/files/test_released \
	tests/app/files/test_save \
	tests/app/files/test_source \
	tests/app/import/test_foreign \
	tests/app/import/test_import \
	tests/app/play/test_labyrinth \
	tests/app/playtest/test_playtest \
	tests/app/playtest/test_study \
	tests/app/playtest/test_visit \
	tests/app/survey/test_counts \
	tests/app/survey/test_route_costs \
	tests/app/survey/test_survey \
	tests/app/term/test_input \
	tests/app/term/test_links \
	tests/app/term/test_pace \
	tests/app/term/test_renderer \
	tests/app/term/test_terminals \
	tests/app/tui/test_canvas \
	tests/app/views/test_depth \
	tests/app/views/test_look \
	tests/app/views/test_pose \
	tests/lib/algorithms/test_automata \
	tests/lib/algorithms/test_builders \
	tests/lib/algorithms/test_carvers \
	tests/lib/algorithms/test_flow \
	tests/lib/algorithms/test_rewrite \
	tests/lib/algorithms/test_rewrite_steps \
	tests/lib/algorithms/test_rules \
	tests/lib/algorithms/test_sample \
	tests/lib/api/test_api \
	tests/lib/api/test_playing \
	tests/lib/base/test_numbers \
	tests/lib/config/test_config \
	tests/lib/config/test_include \
	tests/lib/config/test_tree_value \
	tests/lib/config/test_varying \
	tests/lib/formats/test_exports \
	tests/lib/formats/test_golly \
	tests/lib/formats/test_map \
	tests/lib/formats/test_preset \
	tests/lib/formats/test_preset_patch \
	tests/lib/formats/test_text_map \
	tests/lib/grid/test_astar \
	tests/lib/grid/test_cut \
	tests/lib/grid/test_grid \
	tests/lib/grid/test_outline \
	tests/lib/grid/test_search \
	tests/lib/grid/test_sight \
	tests/lib/level/test_joining \
	tests/lib/level/test_metrics \
	tests/lib/level/test_passes \
	tests/lib/level/test_places \
	tests/lib/level/test_promises \
	tests/lib/level/test_random_levels \
	tests/lib/level/test_solvable \
	tests/lib/level/test_vaults \
	tests/lib/world/test_design \
	tests/lib/world/test_frozen \
	tests/lib/world/test_paint \
	tests/lib/world/test_timeline \
	tests/lib/world/test_traces \
	tests/lib/world/test_world \
	tests/lib/yaml/test_patch \
	tests/lib/yaml/test_tree \
	tests/test_fuzz \
	tests/test_watchdog

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/canvas_text.c \
	tests/support/driver.c \
	tests/support/exported.c \
	tests/support/fuzz.c \
	tests/support/manual.c \
	tests/support/oracle.c \
	tests/support/painting.c \
	tests/support/playing.c \
	tests/support/pty.c \
	tests/support/roundtrip.c \
	tests/support/shell.c \
	tests/support/solver.c \
	tests/support/sshd.c \
	tests/support/tmux.c \
	tests/support/worlds.c
