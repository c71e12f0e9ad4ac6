"""Accounts, invitations and passwords: their forms, their routes, and slowing down guesses."""
