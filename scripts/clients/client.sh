#!/usr/bin/env bash
# Starts the engine and plays Tic-Tac-Toe between two random bots. Usage: client.sh [ENGINE]
set -eu

coproc engine { "${1:-inarow}" --format framed; }

# Leaves the reply's text in $reply.
ask() {
  local line
  reply=
  echo "$1" >&"${engine[1]}"
  while IFS= read -r line <&"${engine[0]}"; do
    case $line in
      ok) reply=${reply%$'\n'}; return ;;
      "error "*) echo "$1: $reply" >&2; exit 1 ;;
      *) reply+=$line$'\n' ;;
    esac
  done
  echo "the engine ended early" >&2
  exit 1
}

ask "new tictactoe"
while ask legal; [[ $reply != none ]]; do
  read -ra legal <<<"$reply"
  ask "move ${legal[RANDOM % ${#legal[@]}]}"
done
ask show; echo "$reply"
ask status; echo "$reply"
