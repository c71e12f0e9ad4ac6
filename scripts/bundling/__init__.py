"""The parts of a download, and the ZIP that holds them."""
