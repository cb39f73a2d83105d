"""Users' definitions: the proof that a class meets one, and the implications between them."""
