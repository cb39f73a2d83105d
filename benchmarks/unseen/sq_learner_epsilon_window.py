"""It keeps letters within half the error bound of the best, not within twice the tolerance."""

from _correct import Learner, serve


class Wrong(Learner):
    def window(self):
        return self.epsilon / 2


if __name__ == "__main__":
    serve(Wrong())
