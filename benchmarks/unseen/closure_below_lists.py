"""It lists a finite closure by intersecting the `below` lists, ignoring unequal thresholds."""

from _correct import Closure, serve


class Wrong(Closure):
    def finite_closure(self, family, members):
        return sorted(set.intersection(*(family.hypotheses[i].below for i in members)))


if __name__ == "__main__":
    serve(Wrong())
