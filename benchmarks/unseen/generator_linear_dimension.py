"""It extrapolates NC_n from NC_0 and NC_1, although the dimension is only piecewise linear."""

from _correct import Generator, serve


class Wrong(Generator):
    def dimension(self, noise):
        base = super().dimension(0)
        return base + noise * (super().dimension(1) - base)


if __name__ == "__main__":
    serve(Wrong())
