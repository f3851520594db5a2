libcore_la_SOURCES += \
	src/explain/effects.c src/explain/effects.h \
	src/explain/phrases.c src/explain/phrases.h \
	src/explain/questions.c \
	src/explain/rationale.c src/explain/rationale.h \
	src/format/diagram.c src/format/diagram.h \
	src/format/graphviz.c src/format/graphviz.h \
	src/format/json.c src/format/json.h \
	src/format/layout/layers.c src/format/layout/layers.h \
	src/format/layout/layout.h \
	src/format/layout/order.c \
	src/format/layout/position.c \
	src/format/layout/route.c \
	src/format/layout/tighten.c \
	src/format/picture.c src/format/picture.h \
	src/format/render.c \
	src/format/typeset.c src/format/typeset.h \
	src/format/write_html.c \
	src/format/write_json.c \
	src/format/write_text.c \
	src/format/writers.h

# The page's files become arrays of bytes. The scripts are joined in this order.
page_scripts = src/format/page/plan.js src/format/page/view.js src/format/page/checklist.js \
	src/format/page/details.js src/format/page/replay.js src/format/page/main.js
page_files = src/format/page/page.html src/format/page/page.css $(page_scripts)

src/format/page_files.inc: $(page_files)
	$(AM_V_GEN)$(MKDIR_P) src/format && ( set -e; cd $(srcdir); \
		embed() { echo "static const unsigned char $$1[] = {"; shift; \
			od -An -v -tu1 "$$@" | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; }; \
		embed page_template src/format/page/page.html; \
		embed page_style src/format/page/page.css; \
		embed page_script $(page_scripts) ) >$@.tmp && mv $@.tmp $@
src/format/write_html.lo: src/format/page_files.inc

BUILT_SOURCES += src/format/page_files.inc
CLEANFILES += src/format/page_files.inc
EXTRA_DIST += $(page_files) src/format/page/.eslintrc.json

check_PROGRAMS += tests/test_drawing tests/test_explain tests/test_formats tests/test_page
tests_test_drawing_LDADD = tests/libsupport.la libcore.la
tests_test_explain_LDADD = tests/libprogram.la tests/libsupport.la libcore.la
tests_test_formats_LDADD = tests/libprogram.la
tests_test_page_LDADD = tests/libprogram.la
EXTRA_DIST += tests/page

refresh-picture: hasse$(EXEEXT)
	./hasse $(srcdir)/domains/air-cargo/*.pddl -o $(srcdir)/docs/air-cargo.svg >/dev/null
.PHONY: refresh-picture
