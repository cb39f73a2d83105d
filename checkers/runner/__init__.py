"""Processes, deadlines and Ctrl-C. Library calls stay in process; commands come here."""
