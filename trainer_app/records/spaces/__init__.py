"""A server of many spaces: its directory, accounts, invitations, and passing pupils on."""
