"""It matches whole code points, but measures the prefix in UTF-16 code units."""

from _correct import Subsequence, serve


class Wrong(Subsequence):
    def index(self, pattern, string):
        end = super().index(pattern, string)
        if end is None:
            return None
        return end + sum(ord(letter) > 0xFFFF for letter in string[:end])


if __name__ == "__main__":
    serve(Wrong())
