"""The commands, by subject. These modules import nothing that is slow to load."""
