"""Finite classes: their certificates, and their presentation as eventually periodic sets."""
