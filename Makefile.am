# The lists of sources are in three fragments, which are included below. Headers are not listed,
# because dist-hook ships all of them.

AM_CPPFLAGS = -include config.h -I$(srcdir)/src/lib -I$(srcdir)/src/app -I$(srcdir)/tests \
	$(NCURSES_CFLAGS) $(YAML_CFLAGS) $(PNG_CFLAGS) $(GIF_CFLAGS) $(ZLIB_CFLAGS) $(CMOCKA_CFLAGS)
# Vectors only ever pass between inlined functions, so the notes about their ABI do not apply.
language_flags = -std=c11 -Wall -Wextra -Wno-psabi
AM_CFLAGS = $(language_flags) $(OPENMP_CFLAGS)

# The program is its commands, the rest of src/app, and the generator in src/lib.
noinst_LIBRARIES = libcore.a
if PROGRAM
bin_PROGRAMS = hexcave
noinst_LIBRARIES += libapp.a libformats.a
endif
hexcave_LDADD = libapp.a libformats.a libcore.a

CLEANFILES = builtin_presets.c
EXTRA_DIST = NEWS README.md bootstrap man/images src/README.md $(completion) \
	$(embed_presets) examples tests/bench tests/data tests/fuzz tests/installed-library \
	tests/validate-glb tests/watchdog tests/web

include src/lib/api/library.mk
include src/web/web.mk
include src/lib/sources.mk
include src/app/sources.mk
include tests/tests.mk

# Every test runs under the watchdog, which fails a case that hangs.
LOG_COMPILER = $(srcdir)/tests/watchdog
SH_LOG_COMPILER = $(LOG_COMPILER)

# The presets are installed, and also compiled into the library.
presetdir = $(pkgdatadir)/presets
dist_preset_DATA = \
	presets/_vaults.yaml \
	presets/archipelago.yaml \
	presets/arena.yaml \
	presets/blank.yaml \
	presets/burrow.yaml \
	presets/caldera.yaml \
	presets/caverns.yaml \
	presets/colliery.yaml \
	presets/coral.yaml \
	presets/crumble.yaml \
	presets/cycles.yaml \
	presets/delve.yaml \
	presets/descent.yaml \
	presets/dungeon.yaml \
	presets/expedition.yaml \
	presets/flooded.yaml \
	presets/forge.yaml \
	presets/four-five.yaml \
	presets/grotto.yaml \
	presets/hex-labyrinth.yaml \
	presets/hex-life.yaml \
	presets/labyrinth.yaml \
	presets/lagoons.yaml \
	presets/living-labyrinth.yaml \
	presets/mines.yaml \
	presets/overgrown.yaml \
	presets/pillars.yaml \
	presets/reef.yaml \
	presets/rivers.yaml \
	presets/ruins.yaml \
	presets/rule-30.yaml \
	presets/sierpinski.yaml \
	presets/starburst.yaml \
	presets/swarm.yaml \
	presets/temple.yaml \
	presets/warren.yaml \
	presets/worms.yaml

embed_presets = src/lib/formats/embed-presets.sh
nodist_libcore_a_SOURCES = builtin_presets.c
builtin_presets.c: $(embed_presets) $(dist_preset_DATA) Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) $(embed_presets) $(dist_preset_DATA)) >$@.new
	$(AM_V_at)mv $@.new $@

dist_man_MANS = \
	man/hexcave-automata.5 \
	man/hexcave-formats.5 \
	man/hexcave-playtest.1 \
	man/hexcave-rewrite.5 \
	man/hexcave-survey.1 \
	man/hexcave-tutorial.7 \
	man/hexcave.1 \
	man/hexcave.3 \
	man/hexcave.5

completion = src/app/cli/completion.bash
completiondir = $(datadir)/bash-completion/completions
if PROGRAM
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/$(completion) '$(DESTDIR)$(completiondir)/hexcave'
endif

uninstall-hook:
	rm -f '$(DESTDIR)$(completiondir)/hexcave'
	rmdir '$(DESTDIR)$(presetdir)' '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(cmakedir)' 2>/dev/null || true

dist-hook:
	(cd $(srcdir) && find src tests -name '*.h' | tar -cf - -T -) | tar -xf - -C '$(distdir)'

.PHONY: bench
bench: hexcave$(EXEEXT) libhexcave.a
	'$(abs_srcdir)/tests/bench/run' '$(abs_srcdir)' '$(abs_builddir)'
