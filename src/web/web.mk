# `make wasm` builds the npm package, hexcave-VERSION.tgz, which is also left unpacked in npm/.
# No other target needs these tools. On Debian they are in the packages
# clang, lld, wasi-libc and libclang-rt-dev-wasm32. If binaryen is installed too, its wasm-opt
# makes the module a few percent smaller, which the test of its size counts on.
WASM_CC = clang --target=wasm32-wasi --sysroot=/usr
WASM_CFLAGS = -Oz -flto -msimd128

web_code = src/web/hexcave.js src/web/world.js
EXTRA_DIST += $(web_code) src/web/README.md src/web/arguments.js src/web/fetch-libyaml \
	src/web/hexcave.d.ts src/web/module.js src/web/pack.mjs src/web/package.json.in

# Nothing asks for the version of libyaml.
yaml_defines = -DYAML_VERSION_STRING='""' -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 \
	-DYAML_VERSION_PATCH=0

# The objects are joined without -O, or clang would give the result to wasm-opt, which refuses it.
wasm-yaml.o:
	$(AM_V_at)$(srcdir)/src/web/fetch-libyaml $(YAML_SOURCE)
	$(AM_V_CC)for file in $(yaml_sources); do \
		$(WASM_CC) -Oz -w -DNDEBUG $(yaml_defines) -I$(YAML_SOURCE)/include \
			-c -o wasm-yaml-$$(basename $$file .c).o $$file || exit; \
	done
	$(AM_V_at)$(WASM_CC) -nostdlib -Wl,--relocatable -o $@ wasm-yaml-*.o && rm wasm-yaml-*.o

# The module exports only the functions that the JavaScript calls, so that the linker drops the rest.
wasm_exports = $$(cd $(srcdir) && grep -oh 'c[.]hexcave_[a-z_]*' $(web_code) | \
	sed 's/^c./-Wl,--export=/') -Wl,--export=malloc,--export=free

# It depends on libcore.a so as to be remade whenever a source or a header of that changes.
# The stack comes first in memory, so that overflowing it traps instead of overwriting data.
# Its far end is then the lowest kilobyte, which wasm-opt may take to be unused.
# LLVM's strength reduction of loops only adds code, since an engine does its own.
# The core prints no floating-point numbers, so it takes the smaller printf().
npm/hexcave.wasm: wasm-yaml.o libcore.a $(web_code)
	$(AM_V_at)$(MKDIR_P) npm
	$(AM_V_CCLD)$(WASM_CC) $(language_flags) $(WASM_CFLAGS) $(core_defines) -fvisibility=hidden \
		-D_GNU_SOURCE -DPACKAGE_VERSION='"$(VERSION)"' -I$(srcdir)/src/lib \
		-I$(YAML_SOURCE)/include -mexec-model=reactor -Wl,--stack-first,-z,stack-size=524288 \
		$(wasm_exports) -Wl,--strip-debug,--compress-relocations,-mllvm,-disable-lsr -o $@ \
		$$(for file in $(libcore_a_SOURCES); do echo $(srcdir)/$$file; done) \
		builtin_presets.c wasm-yaml.o -lc-printscan-no-floating-point
	$(AM_V_at)! command -v wasm-opt >/dev/null || \
		wasm-opt -Oz --low-memory-unused --zero-filled-memory -o $@ $@

.PHONY: wasm
wasm: npm/hexcave.wasm
	$(AM_V_at)node $(srcdir)/src/web/pack.mjs npm $(VERSION)
	$(AM_V_at)cp -f $(YAML_SOURCE)/License npm/libyaml-notice.txt
	$(AM_V_GEN)npm pack --silent ./npm

CLEANFILES += wasm-yaml.o hexcave-$(VERSION).tgz
clean-local:
	rm -rf npm
