"""Jobs on all the records: opening, backups, erasing, merging, checking and repairing."""
