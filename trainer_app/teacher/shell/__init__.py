"""What surrounds every page: the frame, the menu, the chosen class and period, refreshing."""
