# SPDX-License-Identifier: GPL-2.0-or-later
# usage: zsh complete.zsh FOLDER LINE...
# Prints each line as a Tab leaves it, with the completion functions of FOLDER.

zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -uD"
zpty -w shell 'show() { print -r -- "<<$BUFFER>>" >> shown; BUFFER=; }; zle -N show; bindkey "^T" show'
zpty -w shell 'print RE""ADY'
zpty -r shell output '*READY*'
for line in "${@:2}"; do
	zpty -wn shell "$line"$'\t\C-t'
done
zpty -w shell 'print DO""NE'
zpty -r shell output '*DONE*'
zpty -d shell
cat shown
