AC_PREREQ([2.69])
AC_INIT([hexcave], [0.1.0])
AC_CONFIG_SRCDIR([src/lib/base/rng.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
: "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS], [$AR_FLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_OPENMP
AC_SEARCH_LIBS([cos], [m])

# The library's name does not tell whether it is the wide one, so link a call that only that has.
AC_DEFINE([NCURSES_WIDECHAR], [1], [Have curses.h declare the wide calls.])
AC_SEARCH_LIBS([tigetstr], [tinfow tinfo ncursesw ncurses])
AC_SEARCH_LIBS([setcchar], [ncursesw ncurses])
AC_MSG_CHECKING([for wide ncurses 6.1 or later])
AC_LINK_IFELSE(
  [AC_LANG_PROGRAM([[#include <curses.h>]],
                   [[cchar_t cell; reset_color_pairs(); return setcchar(&cell, L"x", 0, 0, 0);]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([hexcave needs ncursesw 6.1 or later (libncurses-dev, ncurses-devel)])])

AC_CHECK_HEADER([yaml.h], [AC_SEARCH_LIBS([yaml_parser_parse], [yaml], [have_yaml=yes])])
AS_IF([test "$have_yaml" != yes],
      [AC_MSG_ERROR([hexcave needs libyaml (libyaml-dev, libyaml-devel)])])

AC_ARG_WITH([libpng], [AS_HELP_STRING([--without-libpng], [leave out the png and tmx formats])])
have_png=no
AS_IF([test "$with_libpng" != no],
      [AC_CHECK_HEADER([png.h], [AC_SEARCH_LIBS([png_write_row], [png16 png], [have_png=yes])])])
AS_IF([test "$have_png" = yes],
      [AC_DEFINE([HAVE_LIBPNG], [1], [Write the png and tmx formats.])],
      [test "$with_libpng" = yes],
      [AC_MSG_ERROR([--with-libpng needs libpng (libpng-dev, libpng-devel)])])

AC_CHECK_HEADER([zlib.h],
  [AC_SEARCH_LIBS([inflate], [z], [AC_DEFINE([HAVE_ZLIB], [1], [Open gzipped patterns.])])])

AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests], [have_cmocka=yes], [have_cmocka=no])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AS_IF([test "$have_png" = no], [AC_MSG_NOTICE([without libpng: no png or tmx export])])
AS_IF([test -z "$OPENMP_CFLAGS"], [AC_MSG_NOTICE([without OpenMP: surveys use one core])])
AS_IF([test "$have_cmocka" = no], [AC_MSG_NOTICE([without cmocka: make check needs it])])
