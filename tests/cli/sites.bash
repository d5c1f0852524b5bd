# SPDX-License-Identifier: GPL-2.0-or-later
# Holding source lines against addr2line. Both sides print, for each site, its number and
# then "FUNCTION FILE:LINE" from the outside in, with no name for the outermost; or
# nothing more if it has no line.

# choose_sites IMAGE MODULE COUNT: writes "sites", a callers file, and "addresses". They are
# spread evenly over the functions of .text, but for those that have a namesake.
choose_sites() {
	local text

	text=$(readelf -SW "$1" | sed -n 's/^ *\[ *\([0-9]*\)\] \.text .*/\1/p')
	echo "# build-id module=$2 id=$(readelf -n "$1" | sed -n 's/.*Build ID: //p')" > sites
	readelf -sW --sym-base=10 "$1" | perl -ane '
		BEGIN { ($text, $module, $count) = splice @ARGV; open ADDRESSES, ">addresses" }
		$named{$F[7]}++;
		push @all, [@F] if $F[3] eq "FUNC" && $F[6] eq $text;
		END {
			for $f (grep { $named{$_->[7]} == 1 } @all) {
				push @places, [$f, 4 * $_] for 1 .. $f->[2] / 4;
			}
			$count = @places if $count > @places;
			for $n (0 .. $count - 1) {
				($f, $offset) = @{$places[$n * @places / $count]};
				$site = sprintf "%s+0x%x%s", $f->[7], $offset, $module eq "vmlinux" ? "" : " [$module]";
				print "probe=$n target=$n count=1 sum=0 caller=$site stack=$n;$site\n";
				printf ADDRESSES "%x\n", hex($f->[1]) + $offset - 1;
			}
		}' "$text" "$2" "$3" >> sites
}

# From "whocalled report -f folded".
our_lines() {
	perl -ne '
		@frames = split /;/;
		($n) = pop(@frames) =~ /(\d+)/;
		@frames = grep { s{^(\S+).* at (?:.*/)?(.*)}{$1 $2} } @frames;
		$frames[0] =~ s/^\S+ ?//;
		print "$n @frames\n"' | sort -n
}

# From "addr2line -afi".
their_lines() {
	perl -0777 -ne '
		for (split /^0x.*\n/m) {
			next unless $_;
			@frames = ();
			unshift @frames, "$1 $2" while m{(.*)\n(?:.*/)?(\S+).*\n}g;
			$frames[0] =~ s/^\S+ //;
			@frames = () if $frames[-1] =~ /:[0?]$/ && @frames == 1;
			print $n++ + 0, " @frames\n";
		}'
}
