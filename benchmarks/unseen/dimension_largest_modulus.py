"""It takes the largest modulus as the period, in place of the least common multiple."""

from _correct import Dimension, Family, serve


class WrongFamily(Family):
    def period(self):
        return max(h.modulus for h in self.hypotheses)


class Wrong(Dimension):
    family_type = WrongFamily


if __name__ == "__main__":
    serve(Wrong())
