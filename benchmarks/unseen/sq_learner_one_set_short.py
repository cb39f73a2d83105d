"""It stops at one set fewer than the length, so it cannot name a pattern of full length."""

from _correct import Learner, serve


class Wrong(Learner):
    def is_full(self, pattern):
        return len(pattern) >= self.length - 1


if __name__ == "__main__":
    serve(Wrong())
