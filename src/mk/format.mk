libcore_la_SOURCES += \
	src/explain/effects.c src/explain/effects.h \
	src/explain/phrases.c src/explain/phrases.h \
	src/explain/questions.c \
	src/explain/rationale.c src/explain/rationale.h \
	src/format/graphviz.c src/format/graphviz.h \
	src/format/json.c src/format/json.h \
	src/format/render.c \
	src/format/write_json.c \
	src/format/write_text.c \
	src/format/writers.h
