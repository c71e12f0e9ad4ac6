"""Pupils, class lists, assignments, challenges, settings and sign-ins."""
