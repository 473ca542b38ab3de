#!/bin/bash
# What shells offer after a line: completions_test.sh TSHAPE SHELL...
set -u
tshape=$1
shells=("${@:2}")
source tools/expect.sh
for shell in "${shells[@]}"; do "$tshape" completions $shell >"$TEST_TMPDIR/tshape.$shell"; done
export HOME=$TEST_TMPDIR
mkdir "$HOME/files" && cd "$HOME/files" && touch model.pb || exit

in_bash() {
  source ../tshape.bash
  read -ra COMP_WORDS <<<"$1."
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  local word=${COMP_WORDS[-1]%.}
  compopt() { compgen -f -- "$word"; }
  _tshape tshape "$word" "${COMP_WORDS[-2]}"
  for word in "${COMPREPLY[@]}"; do echo "$word"; done
}

in_fish() { fish --no-config -c 'source ../tshape.fish; complete -C $argv[1]' "$1" | cut -f1; }

# zsh completes only on a terminal. There ^A puts every match into the line.
in_zsh() {
  zsh -f -s -- "$1" <<'SCRIPT'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload -U compinit; compinit -uD; source ../tshape.zsh
zle -C all complete-word _generic; bindkey "^A" all
zstyle ":completion:all:*" completer _all_matches _complete; zstyle ":completion:all:*" insert true
tshape() { print -l -- "${@['$((${#${(z):-$1.}} - 1))',-1]}" >../matches; exit }; print $((6 * 7))'
zpty -r shell seen $'*42\r\n*'
zpty -w shell "$1"$'\C-a'
zpty -r shell >/dev/null
cat ../matches
SCRIPT
}

while IFS='|' read -r line expected; do
  for shell in "${shells[@]}"; do
    expect "$shell after '$line'" "$("in_$shell" "$line" </dev/null | LC_ALL=C sort | paste -sd ' ')" "$expected"
  done
done <<'ROWS'
tshape s|signatures sizes
tshape --v|--version
tshape infer |model.pb
tshape infer model.pb --stri|--strict
tshape infer model.pb -i 1,2 --inp|--input
tshape infer model.pb --format |html json text
tshape memory model.pb --format |csv json text
tshape infer --strict m|model.pb
tshape infer model.pb --rules |model.pb
tshape infer model.pb --input |
tshape resize model.pb -o m|model.pb
tshape check model.pb m|model.pb
tshape convert |
tshape convert 1,2 --to ml|mlir mlir-attr
tshape convert 1,2 --dtype bf|bfloat16
tshape ops --mis|--missing
tshape completions |bash fish zsh
ROWS
exit $((failures > 0))
