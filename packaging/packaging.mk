# SPDX-License-Identifier: GPL-2.0-only
# Installs whocalled, and packs it for Debian and for a device.

# Debian packages that "make deb" needs, beyond the tool's.
DEB_PACKAGES := build-essential debhelper dh-dkms fakeroot

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share

VERSION := $(shell sed -n 's/.*WC_VERSION\s*"\(.*\)"/\1/p' trace/abi.h)
# Debian's "make kernelrelease" gives the upstream version, and not what uname says.
RELEASE = $(or $(shell cut -d '"' -f 2 $(KDIR)/include/generated/utsrelease.h), \
	$(error KDIR must name a kernel's headers))
DEPMOD = $(if $(DESTDIR),,/sbin/depmod $(RELEASE))
ZSH_FOLDER = $(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)

# modprobe looks in one place, whatever PREFIX is.
INSTALLED_MODULE = $(DESTDIR)/lib/modules/$(RELEASE)/extra/whocalled.ko
INSTALLED_TOOL = $(DESTDIR)$(BINDIR)/whocalled
INSTALLED_BASH = $(DESTDIR)$(DATADIR)/bash-completion/completions/whocalled
INSTALLED_ZSH = $(DESTDIR)$(DATADIR)/zsh/$(ZSH_FOLDER)/_whocalled
INSTALLED_MAN = $(DESTDIR)$(DATADIR)/man/man1

.PHONY: install install-module install-tools uninstall uninstall-module uninstall-tools deb dist
install: install-module install-tools
uninstall: uninstall-module uninstall-tools

install-module: module
	install -D -m 644 whocalled.ko "$(INSTALLED_MODULE)"
	$(DEPMOD)

uninstall-module:
	rm -f "$(INSTALLED_MODULE)"
	$(DEPMOD)

install-tools: tools man
	install -D build/whocalled "$(INSTALLED_TOOL)"
	install -D -m 644 tools/completion/whocalled.bash "$(INSTALLED_BASH)"
	install -D -m 644 tools/completion/_whocalled "$(INSTALLED_ZSH)"
	install -D -m 644 -t "$(INSTALLED_MAN)" $(TOOL_MAN_PAGES)

uninstall-tools:
	rm -f "$(INSTALLED_TOOL)" "$(INSTALLED_BASH)" "$(INSTALLED_ZSH)" \
		$(patsubst build/man/%,"$(INSTALLED_MAN)/%",$(TOOL_MAN_PAGES))

# dpkg-buildpackage cleans its tree and writes above it, so it gets a copy.
deb:
	rm -rf build/deb
	mkdir -p build/deb/source
	cp -r CHANGELOG.md Kbuild Makefile README.md common dkms.conf docs module packaging tools trace \
		packaging/debian build/deb/source
	cd build/deb/source && MAKEFLAGS= dpkg-buildpackage --no-sign --build=binary
	cp build/deb/whocalled_*.deb build/deb/whocalled-dkms_*.deb build

DIST_ARCH = $(if $(filter arm64 aarch64,$(or $(ARCH),$(shell uname -m))),arm64,x86)
DIST_NAME = whocalled-$(VERSION)-$(RELEASE)
DIST_STRIP = $(if $(filter arm64,$(DIST_ARCH)),aarch64,x86_64)-linux-gnu-strip

dist: module
	$(MAKE) build/static-$(DIST_ARCH)/whocalled \
		$(if $(filter arm64,$(DIST_ARCH)),SYSROOT_arm64=$(or $(SYSROOT_arm64),$$(packaging/sysroot)))
	rm -rf build/$(DIST_NAME)
	mkdir build/$(DIST_NAME)
	$(DIST_STRIP) -o build/$(DIST_NAME)/whocalled build/static-$(DIST_ARCH)/whocalled
	$(DIST_STRIP) --strip-debug -o build/$(DIST_NAME)/whocalled.ko whocalled.ko
	cp LICENSE packaging/perfetto.textproto build/$(DIST_NAME)
	sed 's/@NAME@/$(DIST_NAME)/g; s/@RELEASE@/$(RELEASE)/' packaging/device.txt \
		> build/$(DIST_NAME)/README
	tar -czf build/$(DIST_NAME).tar.gz -C build --owner=0 --group=0 $(DIST_NAME)
	@echo 'Made build/$(DIST_NAME).tar.gz'
