"""It avoids the earlier examples, but may output the example of the current round."""

from _correct import Limit, serve


class Wrong(Limit):
    def on_show(self, request):
        self.before = self.seen
        return super().on_show(request)

    def unobserved(self, points):
        return points & ~self.before


if __name__ == "__main__":
    serve(Wrong())
