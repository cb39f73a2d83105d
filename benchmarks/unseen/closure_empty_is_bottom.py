"""It reports an empty closure as bottom."""

from _correct import Closure, serve


class Wrong(Closure):
    def finite_closure(self, family, members):
        return super().finite_closure(family, members) or "bottom"


if __name__ == "__main__":
    serve(Wrong())
