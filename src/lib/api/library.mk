# Builds and installs libhexcave. The program links the same objects, through libcore.a.

# base/alloc.h explains the name for free().
core_defines = -DHEXCAVE_BUILDING -Dfree=alloc_free
libcore_a_CFLAGS = $(language_flags) $(core_defines) -fPIC -fvisibility=hidden

include_HEADERS = src/lib/api/hexcave.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = hexcave.pc

# The static library is one object, in which all but the public names are made local, so that they
# cannot clash with a game's own. Names with a dot are the compiler's. Apple's linker needs no help.
lib_LIBRARIES = libhexcave.a
libhexcave_a_SOURCES =
libhexcave_a_LIBADD = libhexcave.o
CLEANFILES += libhexcave.o
libhexcave.o: $(libcore_a_OBJECTS)
	$(AM_V_at)grep -qx '#define HEXCAVE_VERSION "$(VERSION)"' $(srcdir)/src/lib/api/hexcave.h || \
		{ echo 'hexcave.h must have the version of configure.ac, $(VERSION)' >&2; exit 1; }
	$(AM_V_CCLD)$(CC) -r -nostdlib -o $@ $(libcore_a_OBJECTS)
if !APPLE
	$(AM_V_at)$(OBJCOPY) --wildcard -G 'hexcave_*' -G '*.*' $@ || { rm -f $@; exit 1; }
endif

# Raise this when a change to hexcave.h breaks programs that are already compiled.
abi = 0

if WINDOWS
shared_library = libhexcave-$(abi).dll
shared_link = libhexcave.dll.a
shared_folder = $(bindir)
shared_flags = -shared -static-libgcc -Wl,--out-implib,$(shared_link)
else
shared_folder = $(libdir)
if APPLE
shared_library = libhexcave.$(abi).dylib
shared_link = libhexcave.dylib
shared_flags = -dynamiclib -install_name '$(libdir)/$(shared_library)'
else
shared_library = libhexcave.so.$(abi)
shared_link = libhexcave.so
shared_flags = -shared -Wl,-soname,$(shared_library)
endif
endif

if SHARED
all-local: $(shared_library)
CLEANFILES += $(shared_library) $(shared_link)
$(shared_library): $(libcore_a_OBJECTS)
	$(AM_V_CCLD)$(CC) $(CFLAGS) $(LDFLAGS) $(shared_flags) -o $@ $(libcore_a_OBJECTS) \
		$(YAML_LIBS) $(SYSTEM_LIBS)
if !WINDOWS
	$(AM_V_at)ln -sf $@ $(shared_link)
endif

install-exec-local: $(shared_library)
	$(MKDIR_P) '$(DESTDIR)$(shared_folder)' '$(DESTDIR)$(libdir)'
	$(INSTALL) $(shared_library) '$(DESTDIR)$(shared_folder)'
	cp -fP $(shared_link) '$(DESTDIR)$(libdir)'

uninstall-local:
	rm -f '$(DESTDIR)$(shared_folder)/$(shared_library)' '$(DESTDIR)$(libdir)/$(shared_link)'
endif

# For find_package(hexcave).
cmake_source = $(srcdir)/src/lib/api/cmake
cmakedir = $(libdir)/cmake/hexcave
cmake_DATA = hexcave-config.cmake hexcave-config-version.cmake
CLEANFILES += $(cmake_DATA)
EXTRA_DIST += src/lib/api/cmake
cmake_fill = sed -e 's|@[V]ERSION@|$(VERSION)|; s|@[L]IBS@|$(YAML_LIBS) $(SYSTEM_LIBS)|' \
	-e 's|@[l]ibdir@|$(libdir)|; s|@[i]ncludedir@|$(includedir)|; s|@shared_link@|$(shared_link)|' \
	-e 's|@shared_folder@|$(shared_folder)|; s|@shared_library@|$(shared_library)|'
hexcave-config.cmake: src/lib/api/cmake/hexcave-config.cmake.in Makefile
	$(AM_V_GEN)$(cmake_fill) $(cmake_source)/$@.in >$@
hexcave-config-version.cmake: src/lib/api/cmake/hexcave-config-version.cmake.in Makefile
	$(AM_V_GEN)$(cmake_fill) $(cmake_source)/$@.in >$@

# The SDK and the WebAssembly module contain libyaml's parser.
YAML_SOURCE = libyaml
yaml_sources = $(YAML_SOURCE)/src/api.c $(YAML_SOURCE)/src/parser.c \
	$(YAML_SOURCE)/src/reader.c $(YAML_SOURCE)/src/scanner.c
distclean-local:
	rm -rf libyaml

# `make sdk` packs the library's source for CMake's add_subdirectory().
.PHONY: sdk
CLEANFILES += hexcave-sdk-$(VERSION).tar.gz
sdk: libhexcave.a libcore.a
	$(AM_V_at)$(srcdir)/src/web/fetch-libyaml $(YAML_SOURCE)
	$(AM_V_GEN)VERSION='$(VERSION)' NM="$${NM:-nm}" $(cmake_source)/pack-sdk hexcave-sdk-$(VERSION) \
		'$(srcdir)' '$(YAML_SOURCE)' '$(yaml_sources)' '$(libcore_a_SOURCES)'
