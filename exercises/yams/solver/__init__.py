"""Perfect play for the highest mean total. Making a table needs NumPy; advising does not."""
