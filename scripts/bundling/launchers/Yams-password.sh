#!/bin/sh
# Sets a new password for the teacher.
@SAY@

say password
"$python" -m trainer_app password "$@"
leave $?
