"""The three ways to run the app, which decide who gets in (docs/set-ups.md)."""

from enum import StrEnum


class SetUp(StrEnum):
    HOME = "home"
    CLASSROOM = "classroom"
    HOSTED = "hosted"
