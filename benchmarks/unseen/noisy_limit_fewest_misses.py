"""It orders the candidates by their misses, so late ones that fit the noise come first."""

from _correct import NoisyLimit, serve


class Wrong(NoisyLimit):
    def listed(self, misses):
        return sorted(super().listed(misses), key=lambda i: (misses[i], i))


if __name__ == "__main__":
    serve(Wrong())
