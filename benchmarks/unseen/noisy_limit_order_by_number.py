"""It uses the places to select the candidates, but leaves them in order of number."""

from _correct import NoisyLimit, serve


class Wrong(NoisyLimit):
    def listed(self, misses):
        return sorted(super().listed(misses))


if __name__ == "__main__":
    serve(Wrong())
