"""It counts a missing point once for each time that the sample repeats it."""

from _correct import Closure, serve


class Wrong(Closure):
    def misses(self, hypothesis, sample):
        return sum(x not in hypothesis for x in sample)


if __name__ == "__main__":
    serve(Wrong())
