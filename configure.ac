AC_PREREQ([2.69])
AC_INIT([hasse], [0.1.0])
AC_CONFIG_SRCDIR([src/hasse.h])
AC_CONFIG_AUX_DIR([.aux])
AC_CONFIG_MACRO_DIRS([.aux/m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O2 -g}"
AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
LT_INIT([disable-static])

# Bitsets count bits all the time, and the baseline of x86-64 has no instruction for it.
AC_MSG_CHECKING([whether this processor runs code built with -mpopcnt])
save_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS -mpopcnt"
AC_RUN_IFELSE([AC_LANG_PROGRAM([], [[return !__builtin_cpu_supports("popcnt");]])],
  [have_popcnt=yes], [have_popcnt=no], [have_popcnt=no])
CFLAGS=$save_CFLAGS
AC_MSG_RESULT([$have_popcnt])
AS_IF([test "$have_popcnt" = yes], [AC_SUBST([POPCNT_CFLAGS], [-mpopcnt])])

PKG_INSTALLDIR
PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.74])
PKG_CHECK_MODULES([GRAPHVIZ], [libcgraph libgvc])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([EDIT], [libedit])

# Graphviz 13 added this call for HTML-like labels.
save_LIBS=$LIBS
LIBS="$GRAPHVIZ_LIBS $LIBS"
AC_CHECK_FUNCS([agsafeset_html])
LIBS=$save_LIBS

AC_ARG_WITH([cadical], [AS_HELP_STRING([--without-cadical], [build without the sat engine])])
AS_IF([test "$with_cadical" != no],
  [AC_CHECK_LIB([cadical], [ccadical_init],
     [AC_SUBST([CADICAL_LIBS], ['-lcadical -lstdc++'])
      AC_DEFINE([HAVE_CADICAL], [1], [Whether the sat engine is built.])],
     [AC_MSG_ERROR([CaDiCaL is missing: install it, or configure --without-cadical])],
     [-lstdc++ -lm])])
AM_CONDITIONAL([HAVE_CADICAL], [test "$with_cadical" != no])

AC_CONFIG_FILES([Makefile hasse.pc:src/hasse.pc.in])
AC_OUTPUT
