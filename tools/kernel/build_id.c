// SPDX-License-Identifier: GPL-2.0-or-later
#include <elf.h>
#include <string.h>

#include "kernel/build_id.h"
#include "kernel/file.h"

bool build_id_read(const char *module, char hex[BUILD_ID_SIZE])
{
	char notes[BUFSIZ];
	Elf32_Nhdr note;	/* Elf64_Nhdr has the same layout */
	int size = !strcmp(module, "vmlinux") ? file_read(notes, sizeof(notes), "/sys/kernel/notes") :
		   file_read(notes, sizeof(notes), "/sys/module/%s/notes/.note.gnu.build-id", module);

	for (s64 at = 0, name, id; at + (s64)sizeof(note) <= size; at = id + roundup((s64)note.n_descsz, 4)) {
		memcpy(&note, notes + at, sizeof(note));
		name = at + (s64)sizeof(note);
		id = name + roundup((s64)note.n_namesz, 4);
		if (id + note.n_descsz > size || note.n_type != NT_GNU_BUILD_ID ||
		    strcmp(notes + name, ELF_NOTE_GNU) || note.n_descsz > BUILD_ID_SIZE / 2)
			continue;
		for (u32 i = 0; i < note.n_descsz; i++)
			sprintf(hex + 2 * i, "%02x", (u8)notes[id + i]);
		return note.n_descsz;
	}
	return false;
}

static int print_one(void *out, char *module, char *end __maybe_unused)
{
	char hex[BUILD_ID_SIZE];

	*strchrnul(module, ' ') = '\0';
	if (build_id_read(module, hex))
		fprintf(out, "# build-id module=%s id=%s\n", module, hex);
	return 0;
}

void build_ids_print(FILE *out)
{
	print_one(out, (char []){ "vmlinux" }, NULL);
	file_each_line("/proc/modules", print_one, out);
}
