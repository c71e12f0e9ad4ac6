"""Yams itself: dice, rules, scoring and turns. It asks no question."""
