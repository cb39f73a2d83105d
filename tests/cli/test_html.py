from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from limitcheck.render.html import steps_html, text_html
from limitcheck.spec import Math, Sentence, Table


class Reader(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_only_the_variables_of_a_formula_are_in_italics():
    markup = text_html(Sentence("I find ", Math("max(2n, c) < 3")))
    assert markup == "I find max(2<var>n</var>, <var>c</var>) &lt; 3"
    assert "<sub>" in steps_html([Table(("NC_n",), ())])


@given(st.lists(st.sampled_from([*"<>&\"'_^{}n1 ", "NC", "<b>", "&lt;", "x_{"])).map("".join))
def test_any_text_reads_back_as_itself(text):
    read = Reader(text_html(Sentence(text, Math(text))))
    assert read.text == text * 2 and read.tags <= {"var", "sub", "sup", "span"}
