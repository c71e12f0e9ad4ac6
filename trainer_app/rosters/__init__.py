"""Class lists: from a school's export to pupils, keeping only first name, level and class."""
