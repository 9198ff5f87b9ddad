# usage: zsh press_tab.zsh FOLDER LINE
# Types LINE and a tab into a zsh that has FOLDER's completions, and prints the screen. Only a terminal can ask for them.
zmodload zsh/zpty
zpty shell TERM=dumb zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload -U compinit; compinit -u -D; unsetopt list_ambiguous"
zpty -w shell 'finish() { print -r -- "$BUFFER" THE""END }; zle -N finish; bindkey "^F" finish; print RE""ADY'
zpty -r shell screen '*READY*'
zpty -w -n shell "$2"$'\t\C-F'
zpty -r shell screen '*THEEND*'
zpty -d shell
print -r -- "$screen"
