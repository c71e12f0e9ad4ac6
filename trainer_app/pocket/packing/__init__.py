"""Fetching Pyodide, and packing it and the app as bytecode."""
