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
	src/format/picture.c src/format/picture.h \
	src/format/render.c \
	src/format/typeset.c src/format/typeset.h \
	src/format/write_json.c \
	src/format/write_text.c \
	src/format/writers.h
