"""It compares each candidate with the one just before it, not with all earlier ones."""

from _correct import Limit, serve


class Wrong(Limit):
    def narrow(self, earlier, points):
        return points


if __name__ == "__main__":
    serve(Wrong())
