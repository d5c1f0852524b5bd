# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The memory watch against the kernel's own accounts, under loads that the kernel's own code makes.

start() {
	load
	need_hook kretprobe
	probe watch memory "$@"
	before_kb=$(meminfo_kernel_kb)
}

# explained LEAST MOST: the holds come to that percentage of the growth, which the watch has right.
explained() {
	local grown_kb held

	held=$(stat_of memory held)
	grown_kb=$(($(meminfo_kernel_kb) - before_kb))
	echo "grown $grown_kb kB, of which $((held * 1000 / 1024 / grown_kb)) per mille is explained"
	between $((held * 100 / 1024 / grown_kb)) "$1" "$2"
	between $(($(stat_of memory grown) / 1024 - grown_kb)) -1500 1500
	stats_say memory 'lost=0 missed_releases=0 exact=1'
}

zram_pages() { grep -F '[zram]' "$WC/holders" | grep -Fc 'object=pages value=4096 ' || true; }

test_zram_a_tmpfs_and_sockets_are_explained() {
	kconfig KASAN && skip 'KASAN keeps freed memory in quarantine'
	start
	fill_zram 96
	same "$(zram_pages)" $(($(awk '{ print $3 }' /sys/block/zram0/mm_stat) / 4096))
	mkdir files
	mount -t tmpfs none files
	(cd files; seq 10000 | xargs touch; dd if=/dev/zero of=large bs=1M count=32 2> /dev/null)
	start_hoard sockets 24
	explained 95 102
	kill $!
	umount files
	echo 1 > /sys/block/zram0/reset
	same "$(zram_pages)" 0
}

test_page_cache_and_user_pages_are_left_out() {
	start
	mkdir files
	mount -t ramfs none files
	dd if=/dev/zero of=files/large bs=1M count=32 2> /dev/null
	start_hoard pages 32
	between "$(holders memory | total value)" 1 4000000
	kill $!
	umount files
}

test_the_system_heaps_buffer_counts_once_under_its_process() {
	[ -e /dev/dma_heap/system ] || skip 'this kernel has no system heap'
	start
	start_hoard dma-buf 99
	same "$(holders memory | grep object=dma-buf | pick value pid)" "$((99 << 20)) $! system_heap_allocate"
	explained 97 102
	kill $!
	wait || true
	same "$(memory_of object=dma-buf)" none
}

test_an_area_with_huge_pages_has_the_size_that_the_kernel_gave_it() {
	local pages

	fixture wc_leaky
	start
	run large 41000000
	pages=$(sed -n 's/.* wc_take_large.* pages=\([0-9]*\) .*/\1/p' /proc/vmallocinfo | sort -n | tail -n 1)
	holders memory | grep 'object=vmalloc.*caller=wc_take_large' | field value | sort -n > sizes
	same "$(tail -n 1 sizes)" $((pages * 4096))
	run free
}

test_coherent_memory_is_its_drivers() {
	local held

	fixture wc_leaky
	start
	grep CmaFree /proc/meminfo || true
	run coherent 1048576
	grep CmaFree /proc/meminfo || true
	held=$(memory_of caller=wc_take_coherent)
	run free_coherent 1048576
	same "$held, $(memory_of caller=wc_take_coherent)" 'pages 1048576, none'
}

test_what_a_full_table_misses_is_unexplained() {
	fixture wc_holds
	start size=100
	run leak 8000 4096
	between "$(holders memory | grep 'object=other .*unexplained=1 caller=?' | total value)" 30000000 200000000
	run free
}
