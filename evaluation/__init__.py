"""Measures Klaub's analysis on the history of real projects: `python3 -m evaluation --help`."""
