"""It looks only at pairs, as if every finite intersection came from two hypotheses."""

from _correct import Dimension, Family, serve


class WrongFamily(Family):
    def is_minimal(self, subfamily, finite):
        return subfamily.bit_count() == 2


class Wrong(Dimension):
    family_type = WrongFamily


if __name__ == "__main__":
    serve(Wrong())
