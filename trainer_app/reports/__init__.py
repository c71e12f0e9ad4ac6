"""Answers in, tables out."""
