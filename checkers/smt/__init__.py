"""The one gateway to Z3, and the encodings that go through it."""
