"""One module for each command: its options, and nothing that is slow to import."""
