#!/bin/sh
# With no argument, runs the app. Arguments go to the yams command.
@SAY@

if [ $# -gt 0 ]; then exec "$python" -m trainer_app "$@"; fi
say starting
"$python" -m trainer_app && exit
say failed
leave 1
