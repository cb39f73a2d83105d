"""It assumes that noise is scarce, and drops every hypothesis with more than three misses."""

from _correct import NoisyLimit, serve


class Wrong(NoisyLimit):
    def listed(self, misses):
        return [i for i in super().listed(misses) if misses[i] <= 3]


if __name__ == "__main__":
    serve(Wrong())
