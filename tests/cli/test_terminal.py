from rich.cells import cell_len

from limitcheck.render import terminal
from limitcheck.spec import Table


def test_columns_line_up_and_control_characters_are_spelt_out(capsys):
    terminal.show_table(Table(("name", "n"), (("中文", "1"), ("[b]\x1b", "22"))), indent=1)
    assert capsys.readouterr().out.splitlines() == [
        " name     n",
        " ───────────",
        " 中文     1",
        " [b]\\x1b  22",
    ]


def test_a_narrow_terminal_folds_the_wide_columns_and_loses_nothing(capsys, monkeypatch):
    monkeypatch.setattr(terminal, "columns", lambda: 30)
    terminal.show_table(Table(("n", "a", "b"), (("1", "word " * 9, "x" * 50),)))
    printed = capsys.readouterr().out
    assert max(map(cell_len, printed.splitlines())) <= 30
    assert (printed.count("word"), printed.count("x")) == (9, 50)


def test_a_narrow_table_keeps_an_id_whole(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    name = "paper/a-long-name-of-a-result"
    table = Table(("result", "says"), ((name, "so many short words that they must be folded"),))
    lines = terminal.captured(lambda: terminal.show_table(table)).splitlines()
    assert lines[2].startswith(f"{name}  so many") and max(map(len, lines)) <= 40
