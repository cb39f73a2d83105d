"""It appends only the best letter, not the set of all letters that are nearly as good."""

from _correct import Learner, serve


class Wrong(Learner):
    def next_set(self, scores):
        return max(scores, key=scores.get)


if __name__ == "__main__":
    serve(Wrong())
