"""It tests criticality only up to the largest example, even if its output lies beyond that."""

from _correct import Limit, serve


class Wrong(Limit):
    def conflicts(self, points, earlier):
        return super().conflicts(points, earlier) & ((1 << self.seen.bit_length()) - 1)


if __name__ == "__main__":
    serve(Wrong())
