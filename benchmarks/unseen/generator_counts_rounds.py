"""It compares the dimension with the number of rounds, not of distinct examples."""

from _correct import Generator, serve


class Wrong(Generator):
    def reached(self, noise):
        return self.dimension(noise) < self.rounds


if __name__ == "__main__":
    serve(Wrong())
