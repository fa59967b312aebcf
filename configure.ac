AC_PREREQ([2.69])
AC_INIT([hexcave], [0.3.0])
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
AC_CHECK_TOOL([OBJCOPY], [objcopy], [objcopy])
AC_OPENMP
AC_SEARCH_LIBS([cos], [m])
# GNU libiconv renames its functions in its header, so the second name is tried too.
AC_SEARCH_LIBS([iconv_open], [iconv], [], [AC_SEARCH_LIBS([libiconv_open], [iconv])])
AC_SUBST([SYSTEM_LIBS], [$LIBS]) # all that the library needs, libyaml aside
AC_SEARCH_LIBS([pthread_create], [pthread])

AC_ARG_ENABLE([program], [AS_HELP_STRING([--disable-program], [build only the library])])
AM_CONDITIONAL([PROGRAM], [test "$enable_program" != no])
AC_ARG_ENABLE([shared], [AS_HELP_STRING([--disable-shared], [build only the static library])])
AS_CASE([" $LDFLAGS "], [*" -static "*], [: "${enable_shared=no}"])
AM_CONDITIONAL([SHARED], [test "$enable_shared" != no])
AC_CHECK_DECL([_WIN32], [system=windows],
              [AC_CHECK_DECL([__APPLE__], [system=apple], [system=elf])])
AM_CONDITIONAL([WINDOWS], [test "$system" = windows])
AM_CONDITIONAL([APPLE], [test "$system" = apple])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config, then run autoreconf again])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([hexcave needs pkg-config to find its libraries])])
# A static link must also name the libraries that each library uses.
AS_CASE([" $LDFLAGS "], [*" -static "*], [PKG_CONFIG="$PKG_CONFIG --static"])

AC_DEFINE([NCURSES_WIDECHAR], [1], [Have curses.h declare the wide-character functions.])
AS_IF([test "$enable_program" != no], [PKG_CHECK_MODULES([NCURSES], [ncursesw >= 6.1], [],
  [AC_MSG_ERROR([hexcave needs ncursesw 6.1 or later (libncurses-dev, ncurses-devel)])])])
AS_IF([test "$enable_program" != no], [
  PKG_CHECK_MODULES([EXPAT], [expat], [],
    [AC_MSG_ERROR([hexcave needs expat (libexpat1-dev, expat-devel)])])
  PKG_CHECK_MODULES([YAJL], [yajl >= 2], [],
    [AC_MSG_ERROR([hexcave needs YAJL 2 (libyajl-dev, yajl-devel)])])
  # YAJL's static library has a name of its own, which its file for pkg-config does not give.
  AS_CASE([" $LDFLAGS "], [*" -static "*],
    [AC_CHECK_LIB([yajl_s], [yajl_alloc], [YAJL_LIBS=-lyajl_s])])
  # Its headers are included as yajl/NAME, but that file names the folder yajl itself.
  AS_IF([test -n "$YAJL_CFLAGS"], [YAJL_CFLAGS=$(echo "$YAJL_CFLAGS" | sed 's|/yajl *$||')])
  CPPFLAGS="$CPPFLAGS $EXPAT_CFLAGS $YAJL_CFLAGS"])
PKG_CHECK_MODULES([YAML], [yaml-0.1], [],
  [AC_MSG_ERROR([hexcave needs libyaml (libyaml-dev, libyaml-devel)])])

AC_ARG_WITH([libpng], [AS_HELP_STRING([--without-libpng], [leave out the png, tmx and tmj formats])])
have_png=no
AS_IF([test "$with_libpng" != no], [PKG_CHECK_MODULES([PNG], [libpng], [have_png=yes], [:])])
AS_IF([test "$have_png" = yes],
      [AC_DEFINE([HAVE_LIBPNG], [1], [Write the png, tmx and tmj formats.])],
      [test "$with_libpng" = yes],
      [AC_MSG_ERROR([--with-libpng needs libpng (libpng-dev, libpng-devel)])])

AC_ARG_WITH([giflib], [AS_HELP_STRING([--without-giflib], [leave out the gif format])])
have_gif=no
AS_IF([test "$with_giflib" != no],
      [PKG_CHECK_MODULES([GIF], [libgif >= 5.1], [have_gif=yes],
        dnl Only some systems give giflib a file for pkg-config.
        [AC_CHECK_HEADER([gif_lib.h], [AC_CHECK_LIB([gif], [EGifGCBToExtension], [have_gif=yes GIF_LIBS=-lgif])])])])
AS_IF([test "$have_gif" = yes],
      [AC_DEFINE([HAVE_GIFLIB], [1], [Write the gif format.])],
      [test "$with_giflib" = yes],
      [AC_MSG_ERROR([--with-giflib needs giflib (libgif-dev, giflib-devel)])])

PKG_CHECK_MODULES([ZLIB], [zlib], [AC_DEFINE([HAVE_ZLIB], [1], [Open gzipped patterns.])], [:])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])

LIBS="$NCURSES_LIBS $YAML_LIBS $YAJL_LIBS $EXPAT_LIBS $PNG_LIBS $GIF_LIBS $ZLIB_LIBS $LIBS"

AC_CONFIG_FILES([Makefile hexcave.pc:src/lib/api/hexcave.pc.in])
AC_OUTPUT

AS_IF([test "$have_png" = no], [AC_MSG_NOTICE([without libpng: no png, tmx or tmj export])])
AS_IF([test "$have_gif" = no], [AC_MSG_NOTICE([without giflib: no gif export])])
AS_IF([test -z "$OPENMP_CFLAGS"], [AC_MSG_NOTICE([without OpenMP: surveys use one core])])
AS_IF([test "$have_cmocka" = no], [AC_MSG_NOTICE([without cmocka: make check needs it])])
