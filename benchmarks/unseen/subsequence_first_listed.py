"""It matches the first letter of a set that occurs at all, not the one that occurs earliest."""

from _correct import Subsequence, serve


class Wrong(Subsequence):
    def find(self, letters, string, start):
        positions = (string.find(letter, start) for letter in letters)
        return next((position for position in positions if position >= 0), None)


if __name__ == "__main__":
    serve(Wrong())
