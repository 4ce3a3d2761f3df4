#!/usr/bin/env bash
# A bot that plays at random. Try it: inarow check connect4 scripts/bots/starter.sh

while read -r word keys; do
  case $word in
    hello) echo ready ;;
    start) [[ " $keys" =~ \ seed=([0-9]+) ]] && RANDOM=${BASH_REMATCH[1]} ;;
    turn)
      [[ " $keys" =~ \ legal=([0-9,]+) ]] && IFS=, read -ra legal <<<"${BASH_REMATCH[1]}"
      echo "move ${legal[RANDOM % ${#legal[@]}]}"
      ;;
  esac
done
