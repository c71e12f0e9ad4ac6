"""One module for each entry of the menu. Each reads like its screen, top to bottom."""
