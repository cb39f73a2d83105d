"""It keeps the noiseless test of criticality, which does not exempt the examples."""

from _correct import NoisyLimit, serve


class Wrong(NoisyLimit):
    def conflicts(self, points, earlier):
        return points & ~earlier


if __name__ == "__main__":
    serve(Wrong())
