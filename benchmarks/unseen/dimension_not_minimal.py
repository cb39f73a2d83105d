"""It maximises over every subfamily with a finite intersection, minimal or not."""

from _correct import Dimension, Family, serve


class WrongFamily(Family):
    def is_minimal(self, subfamily, finite):
        return True


class Wrong(Dimension):
    family_type = WrongFamily


if __name__ == "__main__":
    serve(Wrong())
