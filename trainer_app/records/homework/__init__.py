"""Homework that runs by itself: the weekly goal, the holidays and the year's plan."""
