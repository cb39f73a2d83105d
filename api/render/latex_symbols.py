"""How characters are written in LaTeX with no package and its default fonts."""


def _pairs(listing: str) -> dict[str, str]:
    """A table from entries that are each a character followed by its code."""
    return {entry[0]: entry[1:] for entry in listing.split()}


_OPERATORS = _pairs(r"""
    ≤\leq ≥\geq ≠\neq ≈\approx ≡\equiv ∼\sim ≪\ll ≫\gg ∝\propto
    ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ⊈\not\subseteq ⊉\not\supseteq
    ⊊\mathrel{\subset_{\neq}}
    ⊑\sqsubseteq ⊒\sqsupseteq ⋢\not\sqsubseteq ∣\mid
    →\rightarrow ←\leftarrow ↔\leftrightarrow ↦\mapsto ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow
    ⟹\Longrightarrow ⟺\Longleftrightarrow
    −- ±\pm ×\times ·\cdot ⋅\cdot ÷\div ∗\ast ∘\circ ⊕\oplus ⊗\otimes △\bigtriangleup
    ∩\cap ∪\cup ∖\setminus ∧\wedge ∨\vee
""")

SYMBOLS = _OPERATORS | _pairs(r"""
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa
    λ\lambda μ\mu µ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi
    ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega
    ∞\infty ⊥\bot ⊤\top ∅\emptyset ℓ\ell ℵ\aleph ∂\partial ∀\forall ∃\exists ¬\neg √\surd
    ∑\sum ∏\prod ⋂\bigcap ⋃\bigcup ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle ‖\|
    …\ldots ⋯\cdots ⋮\vdots ⋆\star †\dagger ½\frac{1}{2} ✓\surd ✗\times
    ℕ\mathbf{N} ℤ\mathbf{Z} ℚ\mathbf{Q} ℝ\mathbf{R} ℋ\mathcal{H} 𝒢\mathcal{G} 𝒳\mathcal{X}
""")
"""Characters that exist only in math mode."""

ASCII_MATH = _pairs(r"{\{ }\} *\ast %\mathbin{\%}") | {
    "<=": r"\leq",
    ">=": r"\geq",
    "==": "=",
    "!=": r"\neq",
}
"""Signs that math mode would misread."""

INFIX = frozenset([*_OPERATORS, *"+-*/%=<>|", "//", "<=", ">=", "==", "!="])
"""Words that tie their neighbours into one formula."""

SCRIPTS = {
    character: (level, plain)
    for level, characters, plains in [
        ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏʲᴸᶜ", "0123456789+-()nikjLc"),
        ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₙᵢₖⱼₜₐₕ", "0123456789+-()nikjtah"),
        ("^", "′″", [r"\prime", r"\prime\prime"]),
    ]
    for character, plain in zip(characters, plains, strict=True)
}
"""Raised and lowered characters, each with its level and its plain form."""

MATH_ACCENTS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\bar"}

TEXT_ACCENTS = {
    mark: f"\\{command}"
    for mark, command in zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
}

TEXT = _pairs(r"""
    #\# $\ensuremath{\mathdollar} %\% &\& _\_ {\{ }\} \\textbackslash{}
    ~\textasciitilde{} ^\textasciicircum{}
    <\textless{} >\textgreater{} |\textbar{} "\texttt{\char34} `\texttt{\char18}
    …\ldots{} –\textendash{} —\textemdash{} ‘{`} ’{'} “{``} ”{''}
    §\ensuremath{\mathsection}
    ß\ss{} æ\ae{} Æ\AE{} œ\oe{} Œ\OE{} ø\o{} Ø\O{} ł\l{} Ł\L{}
""")
"""Characters that text mode would misread, or has a command for."""
