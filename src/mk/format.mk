libcore_la_SOURCES += \
	src/format/graphviz.c src/format/graphviz.h \
	src/format/json.c src/format/json.h \
	src/format/render.c \
	src/format/write_json.c \
	src/format/write_text.c \
	src/format/writers.h
