"""It maximises the intersection size and the member count separately, then combines them."""

from _correct import Dimension, serve


class Wrong(Dimension):
    def value(self, lines, noise):
        largest = max((size for size, _ in lines), default=0)
        return largest + noise * max((members for _, members in lines), default=0)


if __name__ == "__main__":
    serve(Wrong())
