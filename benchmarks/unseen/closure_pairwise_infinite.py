"""It calls the closure infinite whenever every two hypotheses share infinitely many points."""

from itertools import combinations

from _correct import Closure, serve


class Wrong(Closure):
    def is_infinite(self, family, members):
        pairs = combinations(members, 2)
        return all(family.is_infinite(family.intersection(pair)) for pair in pairs)


if __name__ == "__main__":
    serve(Wrong())
