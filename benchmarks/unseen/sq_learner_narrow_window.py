"""It keeps letters within one tolerance of the best, though two answers can differ by two."""

from _correct import Learner, serve


class Wrong(Learner):
    def window(self):
        return self.tolerance


if __name__ == "__main__":
    serve(Wrong())
