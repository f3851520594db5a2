#!/bin/sh
# Uses an installed hasse from an empty folder: the program, its data, and the library.
# `make installcheck` runs it, and passes the installed folders and the compiler as variables.
set -eux
: "${bindir:?}" "${libdir:?}" "${pkgdatadir:?}" "${docdir:?}" "${mandir:?}" "${completiondir:?}"
: "${pkgconfigdir:?}"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -- "$pkgdatadir/domains/spare-tire/domain.pddl" "$pkgdatadir/domains/spare-tire/problem.pddl"

"$bindir/hasse" plan "$@" -o plan.svg -o plan.html -o plan.json
"$bindir/hasse" validate "$@" plan.json
grep -q '<svg' plan.svg
test -s "$mandir/man1/hasse.1"
test -s "$completiondir/hasse"

nm -D --defined-only "$libdir/libhasse.so" >symbols
grep -q ' hasse_solve$' symbols
test "$(grep -cv ' hasse_' symbols)" = 0

flags=$(PKG_CONFIG_PATH=$pkgconfigdir ${PKG_CONFIG:-pkg-config} --cflags --libs hasse)
# shellcheck disable=SC2086 # These are lists of words.
${CC:-cc} ${CFLAGS-} -Wall -Wextra -Werror "$docdir/example.c" -o example $flags
LD_LIBRARY_PATH=$libdir ./example "$@" >waves
cat waves
grep -qx 'wave 2: put-on spare' waves
