"""The board with no server: Python in the browser, its store, and building the site."""
