"""It takes the lowest noise level that explains the examples, not the highest one reached."""

from _correct import Generator, serve


class Wrong(Generator):
    def level(self):
        return min(self.misses)


if __name__ == "__main__":
    serve(Wrong())
