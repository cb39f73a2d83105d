"""It waits for more than NC_n + 1 distinct examples before it moves to level n."""

from _correct import Generator, serve


class Wrong(Generator):
    def reached(self, noise):
        return self.dimension(noise) + 1 < len(self.seen)


if __name__ == "__main__":
    serve(Wrong())
