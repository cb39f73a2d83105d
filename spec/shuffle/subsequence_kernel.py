"""The subsequence kernel. It is reconstructed: the appendix does not define its kernel machine."""


def subsequences(string: str) -> set[str]:
    """Every distinct subsequence, λ included: the string's features."""
    found = {""}
    for letter in string:
        found |= {word + letter for word in found}
    return found


def kernel(x: str, y: str) -> int:
    """K(x, y): the size of subsequences(x) ∩ subsequences(y), in O(|x||y|) additions.

    Let f(i, j) be K(x[1,i], y[1,j]). Where x_i last occurs in y[1,j] at q, it extends every
    common subsequence of x[1,i−1] and y[1,q−1]. Those that it extended at its previous place r
    in x are counted already.
    """
    f = [[1] * (len(y) + 1) for _ in range(len(x) + 1)]
    for i, letter in enumerate(x, start=1):
        r = x.rfind(letter, 0, i - 1) + 1
        for j in range(1, len(y) + 1):
            q = y.rfind(letter, 0, j) + 1
            extended = f[i - 1][q - 1] if q else 0
            counted = f[r - 1][q - 1] if q and r else 0
            f[i][j] = f[i - 1][j] + extended - counted
    return f[len(x)][len(y)]
