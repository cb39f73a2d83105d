"""It resumes the search at the last match, so one letter can serve several sets."""

from _correct import Subsequence, serve


class Wrong(Subsequence):
    def find(self, letters, string, start):
        return super().find(letters, string, max(start - 1, 0))


if __name__ == "__main__":
    serve(Wrong())
