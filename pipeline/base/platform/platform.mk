# What the build does differently from system to system, and where the libraries are.

PKG_CONFIG ?= pkg-config
PACKAGES := yaml-0.1 libpcre2-8 gmp libxxhash libutf8proc \
            mpfr yajl expat minizip zlib libzstd

# libcsv and PicoSAT have no pkg-config file. libxlsxwriter and libmicrohttpd are loaded on demand.
LIBRARIES = -lcsv $(if $(filter yes,$(PICOSAT)),-lpicosat) $(patsubst -lyajl,$(YAJL),$(shell $(PKG_CONFIG) --libs $(PACKAGES))) -lm
YAJL := -lyajl

# As system headers, so that our warnings are not theirs. It is quiet since `make demo` may have yet
# to install them.
PLATFORM_FLAGS := -D_GNU_SOURCE -D_DARWIN_C_SOURCE $(patsubst -I%,-isystem %,\
    $(shell $(PKG_CONFIG) --cflags $(PACKAGES) xlsxwriter libmicrohttpd 2>/dev/null))

ifeq ($(shell uname -s),Darwin)
BREW := $(shell brew --prefix 2>/dev/null)
PLATFORM_FLAGS += $(if $(BREW),-isystem $(BREW)/include -DLIBRARY_FOLDER='"$(BREW)/lib"')
LIBRARIES += $(if $(BREW),-L$(BREW)/lib) -liconv
OPTIMISATION := -flto
SHA256 := shasum -a 256
else
LIBRARIES += -ldl
# A text or a number is two words. gcc would store them one by one and load them as a vector, which stalls.
OPTIMISATION := -flto=auto -fno-tree-slp-vectorize
SHA256 := sha256sum
endif

# The solvers need PicoSAT, and nothing else does. PICOSAT=no builds without it.
has_header = $(shell $(CC) $(PLATFORM_FLAGS) $(CPPFLAGS) -include $(1) -E -x c /dev/null >/dev/null 2>&1 && echo yes)
PICOSAT := $(or $(call has_header,picosat/picosat.h),$(call has_header,picosat.h),no)
PLATFORM_FLAGS += $(if $(filter yes,$(PICOSAT)),,-DDECANT_WITHOUT_PICOSAT)
