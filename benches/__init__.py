"""Times Klaub beside its peers, from outside, on real changes."""
