"""Unions of blocks and of classes, decided through families that stand in for or bound them."""
