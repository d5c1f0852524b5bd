# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Starts and stops the VM. It has two serial ports, so that the kernel's console
# never breaks into a line of results, and no network.

# Debian 12's QEMU 7.2 can keep a stale translation of code that another CPU has
# just patched, and an x86 guest then dies of a stray int3. Debian 13's is used
# instead, unpacked and started through its own loader.
QEMU_TREE=$CACHE/qemu
QEMU_LIBS=$QEMU_TREE/usr/lib/x86_64-linux-gnu

# qemu_exec ARCHITECTURE ARGUMENT...: become QEMU.
qemu_exec() {
	QEMU_MODULE_DIR=$QEMU_LIBS/qemu exec "$QEMU_LIBS/ld-linux-x86-64.so.2" \
		--library-path "$QEMU_LIBS" "$QEMU_TREE/usr/bin/qemu-system-$1" \
		-L "$QEMU_TREE/usr/share/qemu" -L "$QEMU_TREE/usr/share/seabios" "${@:2}"
}

# cpufreq_nodes: device tree source that splits the CPUs between two policies.
cpufreq_nodes() {
	local policy mhz cpu

	echo '/ {'
	for policy in 0 1; do
		echo "clock$policy: cpu-clock-$policy { compatible = \"fixed-clock\";
			#clock-cells = <0>; clock-frequency = <2000000000>; };"
		echo "opps$policy: opp-table-$policy { compatible = \"operating-points-v2\";
			opp-shared;"
		for mhz in 400 800 1200 1600 2000; do
			echo "opp-${mhz}000000 { opp-hz = /bits/ 64 <${mhz}000000>; };"
		done
		echo '};'
	done
	echo 'cpus {'
	for ((cpu = 0; cpu < CPUS; cpu++)); do
		policy=$((2 * cpu / CPUS))
		echo "cpu@$cpu { clocks = <&clock$policy>; #cooling-cells = <2>;
			operating-points-v2 = <&opps$policy>; };"
	done
	echo '}; };'
}

# results_port: the guest's name for the second serial port.
results_port() { if [[ $KERNEL_ARCH == x86 ]]; then echo /dev/ttyS1; else echo /dev/ttyS0; fi; }

# qemu_start: boot. Results come on descriptor 3, and the console goes to $CONSOLE.
qemu_start() {
	local qemu append='panic=-1 oops=panic loglevel=7 printk.time=1 log_buf_len=1M' mte=off

	# Android's kernels make no 8250 ports unless they are asked to.
	append+=' 8250.nr_uarts=4'
	cached "$QEMU_TREE" debian_root trixie amd64 qemu-system-x86 qemu-system-arm
	CPUS=${CPUS:-4}
	CONSOLE=$BUILD/logs/$(date +%m%d-%H%M%S)-$$.log
	mkdir -p "$BUILD/logs"
	: > "$CONSOLE"
	ln -sfr "$CONSOLE" "$BUILD/console.log"
	mkfifo "$RUN/results" "$RUN/monitor.in"
	ln -s /dev/null "$RUN/monitor.out"

	qemu=(-nodefaults -display none -no-reboot -smp "$CPUS" -m "${RAM:-1G}")
	[[ -z $ICOUNT ]] || qemu+=(-icount 'shift=0,sleep=off')
	case $KERNEL_ARCH in
	x86)
		# shellcheck disable=SC2046 # one word for each package
		need_packages $(words "$ROOT/tests/vm/host-packages")
		# With a thread for each CPU, the newer QEMU has that fault too, if more rarely.
		qemu=(qemu_exec x86_64 "${qemu[@]}" -accel 'tcg,thread=single' -cpu 'max,la57=off'
		      -device 'isa-serial,chardev=results,index=1' -virtfs
		      'local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap')
		# On a busy host the kernel's check of the timer interrupt is too impatient.
		append+=' console=ttyS0 no_timer_check'
		;;
	arm64)
		need_packages device-tree-compiler
		! kernel_has KASAN_HW_TAGS || mte=${MTE:-on}
		qemu=(qemu_exec aarch64 "${qemu[@]}" -accel tcg -M "virt,gic-version=3,mte=$mte"
		      -cpu 'max,pauth-impdef=on,sve=off')
		("${qemu[@]}" -M "dumpdtb=$RUN/virt.dtb") 2> /dev/null
		{ dtc -q -I dtb "$RUN/virt.dtb"; cpufreq_nodes; } | dtc -q -O dtb -o "$RUN/guest.dtb"
		qemu+=(-dtb "$RUN/guest.dtb" -device 'pci-serial,chardev=results')
		append+=' console=ttyAMA0 earlycon'
		;;
	esac
	"${qemu[@]}" -kernel "$KERNEL_DIR/image" -initrd "$RUN/initramfs" -append "$append" \
		-serial "file:$CONSOLE" -chardev file,id=results,path=/dev/stdout \
		-monitor "pipe:$RUN/monitor" < /dev/null > "$RUN/results" &
	QEMU_PID=$!
	exec 3< "$RUN/results"
}

qemu_monitor() { echo "$1" 1<> "$RUN/monitor.in"; }

qemu_stop() {
	[[ ${QEMU_PID-} ]] || return 0
	{ kill -KILL "$QEMU_PID"; wait "$QEMU_PID"; } 2> /dev/null || true
	QEMU_PID=
}
