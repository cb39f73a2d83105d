"""It generates from the first consistent hypothesis, which may be larger than the target."""

from _correct import Limit, serve


class Wrong(Limit):
    def listed(self, misses):
        return super().listed(misses)[:1]


if __name__ == "__main__":
    serve(Wrong())
