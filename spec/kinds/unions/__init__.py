"""Classes that are put together: unions of two classes, and all unions of some blocks."""
