"""What comes from outside: hand-in files, exports and the files of format 1."""
