"""The written methods, laid out as in an exercise book."""
