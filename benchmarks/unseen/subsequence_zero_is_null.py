"""It treats index 0 as no match, so the empty pattern is never held."""

from _correct import Subsequence, serve


class Wrong(Subsequence):
    def index(self, pattern, string):
        return super().index(pattern, string) or None


if __name__ == "__main__":
    serve(Wrong())
