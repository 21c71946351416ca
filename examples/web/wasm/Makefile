# One WebAssembly module for each source file here. ../run calls this, with em++ on the PATH.
ROOT := ../../..
OUT := $(ROOT)/build/web/wasm
MODULES ?= $(basename $(wildcard *.cpp))

TARGET := -msimd128 -fwasm-exceptions
# Clang's flatten goes only one call deep, so the kernels need a higher limit on inlining.
FAST := -O3 -mllvm -inline-threshold=1500
COMPILE := -std=c++20 -DNDEBUG -fno-math-errno -Wall -Wextra $(TARGET) \
  -I$(ROOT)/include -I$(ROOT)/examples -isystem $(OUT)/include
# Above -O1 the link needs a newer wasm-opt than conda-forge's Emscripten comes with.
LINK := -O1 $(TARGET) --no-entry --js-library page.js -Wl,--strip-all \
  -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sAUTO_NATIVE_LIBRARIES=0 \
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sINCOMING_MODULE_JS_API=[] \
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString \
  -sEXPORTED_FUNCTIONS=_malloc,_free,_hooke_call,_hooke_numbers,_hooke_number_count

all: $(MODULES:%=$(OUT)/%.js)

$(OUT)/%.js: $(OUT)/%.o page.js
	em++ $(filter %.o,$^) $(LINK) -o $@

$(OUT)/%.o: %.cpp Makefile
	em++ $(COMPILE) $(FAST) -MMD -MP -c $< -o $@

# The readers of files need little speed, and compile far sooner without it.
$(OUT)/systems.js $(OUT)/assembly.js: $(OUT)/builder.o
$(OUT)/recording.js: $(OUT)/unzipped.o
$(OUT)/builder.o: systems/builder.cpp Makefile
	em++ $(COMPILE) -Oz -MMD -MP -c $< -o $@
$(OUT)/unzipped.o: readers/unzipped.cpp Makefile
	em++ $(COMPILE) -Os -MMD -MP -c $< -o $@

# conda-forge's Emscripten comes without built libraries. Given the sources of its libc++, this
# compiles the parts in use as one unit, in a fraction of the time that the whole takes.
ifdef LIBCXX_SOURCES
libcxx := algorithm call_once charconv chrono condition_variable error_category exception \
  functional future hash ios ios.instantiations locale memory mutex new new_handler new_helpers \
  optional stdexcept string system_error thread typeinfo variant vector verbose_abort \
  filesystem/path ryu/d2fixed ryu/d2s ryu/f2s
# These two declare their classes anew, so they cannot join the rest.
destructors := condition_variable_destructor mutex_destructor
UNITS := $(OUT)/libcxx.o $(OUT)/destructors.o
LINK += -nostdlibxx -lc++abi -lunwind
$(MODULES:%=$(OUT)/%.js): $(UNITS)
$(UNITS): $(OUT)/%.o: Makefile
	printf '#include <%s.cpp>\n' $($*) >$(OUT)/$*.cpp
	em++ -std=c++23 -Oz -w -DNDEBUG -fwasm-exceptions -I"$(LIBCXX_SOURCES)" \
	  -D_LIBCPP_BUILDING_LIBRARY -DLIBCXX_BUILDING_LIBCXXABI -c $(OUT)/$*.cpp -o $@
endif

.SECONDARY:
.DELETE_ON_ERROR:
-include $(wildcard $(OUT)/*.d)
